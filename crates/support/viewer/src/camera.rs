//! A camera that circles the origin.

use crate::{Button, Input};

/// How far a drag of one pixel turns the camera, in radians.
const TURN: f32 = 0.005;

/// Where a scene is seen from. The y axis is up, and the view is 60° high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// How far the scene is turned about the y axis, in radians.
    pub yaw: f32,
    /// How far the camera looks down on it, in radians.
    pub pitch: f32,
    /// How far it is from the origin.
    pub distance: f32,
}

impl Camera {
    /// One that looks at the origin from this place, such as a light's for its shadows.
    pub fn at([x, y, z]: [f32; 3]) -> Self {
        let level = x.hypot(z);
        Self { yaw: (-x).atan2(z), pitch: y.atan2(level), distance: level.hypot(y) }
    }

    /// Where it is in the scene.
    pub fn position(&self) -> [f32; 3] {
        let level = self.distance * self.pitch.cos();
        [-level * self.yaw.sin(), self.distance * self.pitch.sin(), level * self.yaw.cos()]
    }

    /// Turns it for a drag with the left button, and moves it for the wheel or any other drag.
    pub fn steer(&mut self, input: Input) {
        match input {
            Input::Drag { button: Button::Left, by: [right, down], .. } => {
                self.yaw += TURN * right;
                self.pitch += TURN * down;
            }
            Input::Drag { by: [_, down], .. } => self.distance *= 0.995f32.powf(down),
            Input::Scroll { by, .. } => self.distance *= 0.9f32.powf(by),
            Input::Key(_) => {}
        }
    }
}
