//! What the keys and the mouse do.

use kernels::World;
use simt::vector::Vec3;
use viewer::{Button, Camera, Input};

use crate::start::Start;

pub(crate) const KEYS: &str = "Drag to turn, and scroll to zoom. Drag with the right button to move the ball, and b lets it stir again.\n\
    1 and 2 start again, from a lattice or at random. 3 drops a clump, and 4 throws one.\n\
    Space pauses, and Enter then goes on by one frame. g turns gravity off and on, and p shows points.";

/// How far the ball circles in a frame, in radians.
const STIR: f32 = 0.025;

/// How far a drag of one pixel moves the ball, at a distance of 1.
const REACH: f32 = 0.002;

/// A change to the spheres themselves.
pub(crate) enum Action {
    Restart(Start),
    AddClump { aim: Vec3<f32>, velocity: Vec3<f32> },
}

pub(crate) struct Controls {
    pub(crate) world: World,
    pub(crate) camera: Camera,
    pub(crate) shows_points: bool,
    full_gravity: f32,
    is_stirring: bool,
    is_paused: bool,
    wants_one_frame: bool,
    clumps: u16,
}

impl Controls {
    pub(crate) fn new(world: World) -> Self {
        Self {
            world,
            camera: Camera { yaw: -0.45, pitch: 0.34, distance: 3.4 },
            shows_points: false,
            full_gravity: world.gravity,
            is_stirring: true,
            is_paused: false,
            wants_one_frame: false,
            clumps: 0,
        }
    }

    pub(crate) fn hear(&mut self, input: Input) -> Option<Action> {
        match input {
            Input::Key('1') => return Some(Action::Restart(Start::Grid)),
            Input::Key('2') => return Some(Action::Restart(Start::Random)),
            Input::Key('3') => return Some(self.drop_clump()),
            Input::Key('4') => {
                let aim = Vec3::from(self.camera.position()).normalize();
                return Some(Action::AddClump { aim, velocity: aim * -0.7 * self.world.radius });
            }
            Input::Key(' ') => self.is_paused = !self.is_paused,
            Input::Key('\r') => self.wants_one_frame = true,
            Input::Key('b') => self.is_stirring = !self.is_stirring,
            Input::Key('g') => self.world.gravity = self.full_gravity - self.world.gravity,
            Input::Key('p') => self.shows_points = !self.shows_points,
            Input::Drag { button: Button::Right, by, .. } => self.move_ball(by),
            other => self.camera.steer(other),
        }
        None
    }

    /// Each clump falls from another place under the lid.
    pub(crate) fn drop_clump(&mut self) -> Action {
        self.clumps = self.clumps.wrapping_add(1);
        let (sin, cos) = (2.4 * f32::from(self.clumps)).sin_cos();
        let velocity = Vec3::new(0.0, -0.3 * self.world.radius, 0.0);
        Action::AddClump { aim: Vec3::new(0.5 * cos, 1.0, 0.5 * sin), velocity }
    }

    /// Says whether the spheres move in the next frame and, if they do, lets the ball circle.
    pub(crate) fn next_frame_moves(&mut self) -> bool {
        let moves = std::mem::take(&mut self.wants_one_frame) || !self.is_paused;
        if moves && self.is_stirring {
            let Vec3 { x, y, z } = self.world.ball;
            let (sin, cos) = STIR.sin_cos();
            self.place_ball(Vec3::new(x * cos - z * sin, y, x * sin + z * cos));
        }
        moves
    }

    /// Moves it across the view.
    fn move_ball(&mut self, [right, down]: [f32; 2]) {
        let (sin, cos) = self.camera.yaw.sin_cos();
        let across = Vec3::new(cos, 0.0, sin);
        let up = Vec3::from(self.camera.position()).normalize().cross(across);
        let shift = (across * right - up * down) * REACH * self.camera.distance;
        self.place_ball(self.world.ball + shift);
        self.is_stirring = false;
    }

    fn place_ball(&mut self, centre: Vec3<f32>) {
        let room = 1.0 - self.world.ball_radius;
        self.world.ball = centre.map(|along| along.clamp(-room, room));
    }
}
