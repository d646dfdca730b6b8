//! The bodies that a run starts with, and the rules that they follow.

use std::f64::consts::TAU;

use gravity::{Real, Rules};
use rand::{Rng, RngExt};
use simt::Vec4;
use simt::vector::Vec3;

/// The mass of all the bodies together, so that their number changes only the detail.
const MASS: f64 = 40.0;

/// The radius of a galaxy or a cloud.
const RADIUS: f64 = 3.0;

/// What `--preset` chooses from: how fast the bodies start, and their rules.
pub(crate) const PRESETS: [(f64, Rules); 7] = [
    (1.0, Rules { time_step: 0.016, softening: 0.1, damping: 1.0 }),
    (1.0, Rules { time_step: 0.004, softening: 0.1, damping: 1.0 }),
    (0.6, Rules { time_step: 0.016, softening: 0.2, damping: 1.0 }),
    (1.25, Rules { time_step: 0.016, softening: 0.1, damping: 1.0 }),
    (1.0, Rules { time_step: 0.016, softening: 1.0, damping: 1.0 }),
    (1.0, Rules { time_step: 0.016, softening: 0.1, damping: 0.998 }),
    (0.0, Rules { time_step: 0.008, softening: 0.2, damping: 1.0 }),
];

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Shape {
    /// Two spinning discs, on their way past each other
    Galaxies,
    /// A hollow ball that spins
    Shell,
    /// A ball of bodies that fly every way
    Random,
    /// A ball that flies apart
    Expand,
}

/// What a run starts from. Keys in the window change it.
#[derive(Clone)]
pub(crate) struct Scenario {
    pub(crate) count: usize,
    pub(crate) shape: Shape,
    /// A file's bodies, which take the shape's place.
    pub(crate) loaded: Option<State<f64>>,
    pub(crate) preset: usize,
}

impl Scenario {
    pub(crate) fn state(&self) -> State<f64> {
        let (speed, _) = PRESETS[self.preset];
        self.loaded.clone().unwrap_or_else(|| generate(self.shape, self.count, speed))
    }

    pub(crate) fn rules(&self) -> Rules {
        PRESETS[self.preset].1
    }
}

/// Each body's position and mass, and each one's velocity.
#[derive(Clone, Default)]
pub(crate) struct State<T> {
    pub(crate) bodies: Vec<Vec4<T>>,
    pub(crate) velocities: Vec<Vec4<T>>,
}

impl<T: Real> State<T> {
    /// The same in another precision.
    pub(crate) fn to<U: Real>(&self) -> State<U> {
        let convert = |vector: &Vec4<T>| vector.map(|part| U::rounded(part.into()));
        State {
            bodies: self.bodies.iter().map(convert).collect(),
            velocities: self.velocities.iter().map(convert).collect(),
        }
    }
}

impl State<f64> {
    pub(crate) fn push(&mut self, mass: f64, position: Vec3<f64>, velocity: Vec3<f64>) {
        self.bodies.push(position.extend(mass));
        self.velocities.push(velocity.extend(0.0));
    }
}

/// `count` bodies in this shape, whose velocities are multiplied by `speed`.
pub(crate) fn generate(shape: Shape, count: usize, speed: f64) -> State<f64> {
    let mut rng = harness::rng(1);
    let mut state = State::default();
    let orbital_speed = (MASS / RADIUS).sqrt();
    let mass = MASS / count as f64;
    for i in 0..count {
        let outwards = direction(&mut rng);
        let depth = ((i + 1) as f64 / count as f64).cbrt();
        let (mass, position, velocity) = match shape {
            Shape::Galaxies => star(i, count, &mut rng),
            Shape::Shell => {
                let spin = Vec3::new(0.0, orbital_speed * 0.7, 0.0).cross(outwards);
                (mass, outwards * RADIUS * (1.0 + 0.4 * depth), spin)
            }
            Shape::Random => {
                (mass, outwards * RADIUS * depth, direction(&mut rng) * orbital_speed * 0.6)
            }
            Shape::Expand => {
                (mass, outwards * RADIUS * depth / 3.0, outwards * depth * orbital_speed * 2.1)
            }
        };
        state.push(mass, position, velocity * speed);
    }
    state
}

/// The mass, position and velocity of body `i`. The first two are the galaxies' heavy cores.
fn star(i: usize, count: usize, rng: &mut impl Rng) -> (f64, Vec3<f64>, Vec3<f64>) {
    let core = 0.42 * MASS;
    let disc = 0.08 * MASS;
    let (side, tilt) = if i.is_multiple_of(2) { (1.0, 0.15f64) } else { (-1.0, -0.6) };
    let centre = Vec3::new(4.5, 0.0, 2.4) * side;
    let drift = Vec3::new(-0.88, 0.0, 0.42) * side;
    if i < 2 {
        return (core, centre, drift);
    }

    let inside = i as f64 / count as f64;
    let radius = RADIUS * (0.01 + 0.99 * inside);
    let (sin, cos) = rng.random_range(0.0..TAU).sin_cos();
    let across = Vec3::new(1.0, 0.0, 0.0);
    let along = Vec3::new(0.0, tilt.sin(), tilt.cos());
    let position = (across * cos + along * sin) * radius + direction(rng) * 0.04;
    // On a circle, the pull of all that lies inside balances the speed.
    let softened = radius.hypot(PRESETS[0].1.softening);
    let speed = radius * ((core + disc * inside) / softened.powi(3)).sqrt();
    let velocity = (along * cos - across * sin) * speed + direction(rng) * 0.05 * speed;
    (2.0 * disc / count as f64, centre + position, drift + velocity)
}

/// A unit vector. Every direction is as likely as any other.
fn direction(rng: &mut impl Rng) -> Vec3<f64> {
    let y: f64 = rng.random_range(-1.0..1.0);
    let (sin, cos) = rng.random_range(0.0..TAU).sin_cos();
    let across = (1.0 - y * y).sqrt();
    Vec3::new(across * cos, y, across * sin)
}
