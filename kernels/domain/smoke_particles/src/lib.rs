//! Smoke particles: an emitter gives birth to them, turbulence carries them, and a sort orders them.
//!
//! Every kernel has a thread for each particle. Time is in seconds.
#![no_std]

use simt::prelude::*;
use simt::texture::{Texture, Volume};
use simt::vector::Vec3;

simt_algorithms::declare! {
    /// Sorts the particles' indices by their depths.
    pub sort_by_depth: RadixSortPairs<f32, u32>;
}

/// How long a step lasts.
pub const TIME_STEP: f32 = 1.0 / 60.0;

/// The steps of a particle's life. After them it is born again.
pub const LIFE: u32 = 256;

/// The height of the floor.
pub const FLOOR: f32 = -1.4;

/// The share of the difference between the air's velocity and its own that a particle loses in a step.
pub const DRAG: f32 = 0.06;

/// The three sizes of eddies: how often the texture repeats in a unit of length, and its weight.
pub const OCTAVES: [(f32, f32); 3] = [(0.27, 0.7), (-0.7, 0.75), (1.6, 0.7)];

/// Where particles are born, and how fast.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Source {
    /// The centre of the ball that they start in.
    pub centre: Vec3<f32>,
    /// Its radius.
    pub radius: f32,
    /// How fast that centre moves.
    pub travel: Vec3<f32>,
    /// The velocity that all particles start with.
    pub jet: Vec3<f32>,
    /// The outward speed that is added at the ball's surface.
    pub scatter: f32,
}

/// How the air moves.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Air {
    /// Its mean velocity, which includes the rise of warm smoke.
    pub breeze: Vec3<f32>,
    /// The speed of its eddies.
    pub turbulence: f32,
    /// How far those have drifted, in the texture's coordinates.
    pub drift: Vec3<f32>,
}

/// Takes one step. A place's fourth component is the age, from 0 to 1, or below 0 before the first birth.
///
/// Each particle has a `seed`, a point in the unit ball, which says where in the source it is born.
#[kernel]
pub fn advance(
    places: ViewMut<Vec4<f32>>,
    velocities: ViewMut<Vec4<f32>>,
    seeds: View<Vec4<f32>>,
    noise: Texture<[f32; 4], Volume>,
    source: Source,
    air: Air,
) {
    let i = thread::index_1d();
    if i >= places.len() {
        return;
    }
    let old = places.get(i);
    let mut place = old.truncate();
    let mut velocity = velocities.get(i).truncate();
    let mut age = old.w + 1.0 / LIFE as f32;

    if age >= 1.0 || (old.w < 0.0 && age >= 0.0) {
        age -= math::floor(age);
        let seed = seeds.get(i).truncate();
        velocity = source.jet + seed * source.scatter;
        // It was born during the step. Without this lead, each step's particles would form a clump.
        let since_birth = age * (LIFE as f32 * TIME_STEP);
        place = source.centre + seed * source.radius + (velocity - source.travel) * since_birth;
    } else if age >= 0.0 {
        let mut wind = air.breeze;
        for (frequency, weight) in OCTAVES {
            // The texture unit wraps the coordinates, and blends the eight texels around them.
            let Vec3 { x, y, z } = place * frequency + air.drift;
            wind += Vec4(noise.sample(x, y, z)).truncate() * (weight * air.turbulence);
        }
        velocity += (wind - velocity) * DRAG;
        place += velocity * TIME_STEP;
    }
    place.y = place.y.max(FLOOR);
    places.set(i, place.extend(age));
    velocities.set(i, velocity.extend(0.0));
}

/// Writes the pairs for the sort: how far along `axis` each particle is, and its index.
#[kernel]
pub fn label_depths(
    places: View<Vec4<f32>>,
    axis: Vec3<f32>,
    depths: ViewMut<f32>,
    order: ViewMut<u32>,
) {
    let i = thread::index_1d();
    if i < places.len() {
        depths.set(i, places.get(i).truncate().dot(axis));
        order.set(i, i as u32);
    }
}

/// Copies the particles into OpenGL's buffers in the sorted order, so that a slice is a range of them.
#[kernel]
pub fn gather(
    places: View<Vec4<f32>>,
    velocities: View<Vec4<f32>>,
    order: View<u32>,
    drawn_places: ViewMut<[f32; 4]>,
    drawn_velocities: ViewMut<[f32; 4]>,
) {
    let i = thread::index_1d();
    if i < order.len() {
        let from = order.get(i);
        drawn_places.set(i, places.get(from).to_array());
        drawn_velocities.set(i, velocities.get(from).to_array());
    }
}
