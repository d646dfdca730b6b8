//! Turbulence for the 3D texture: a sum of random waves.
//!
//! Each wave moves the air at a right angle to its own direction. So the sum has no divergence, like
//! *curl noise*, and smoke swirls in it without gathering anywhere.

use std::f32::consts::TAU;

use rand::{Rng, RngExt};
use simt::vector::Vec3;

const WAVES: usize = 40;

/// The most times that a wave repeats across the cube.
const MOST_REPEATS: f32 = 5.0;

/// A cube of velocities with a mean square of 1. It joins up with itself at each face.
pub(crate) struct Noise {
    pub(crate) side: usize,
    pub(crate) texels: Vec<[f32; 4]>,
}

impl Noise {
    pub(crate) fn new(side: usize) -> Self {
        let mut rng = harness::rng(3);
        let mut field = vec![Vec3::splat(0.0f32); side.pow(3)];
        for _ in 0..WAVES {
            let direction = in_unit_ball(&mut rng).normalize();
            let repeats = (direction * rng.random_range(1.0..MOST_REPEATS)).map(f32::round);
            // As in real air, the smaller eddies are the slower ones.
            let swing = repeats.cross(in_unit_ball(&mut rng)).normalize() / repeats.length().sqrt();
            let phase = rng.random_range(0.0..TAU);
            for (i, velocity) in field.iter_mut().enumerate() {
                let [x, y, z] = [i % side, i / side % side, i / side / side].map(|at| at as f32);
                let turns = (repeats.x * x + repeats.y * y + repeats.z * z) / side as f32;
                *velocity += swing * (TAU * turns + phase).sin();
            }
        }
        let total: f32 = field.iter().map(|velocity| velocity.length_squared()).sum();
        let scale = (field.len() as f32 / total).sqrt();
        let texels = field.iter().map(|&velocity| (velocity * scale).extend(0.0).to_array());
        Self { side, texels: texels.collect() }
    }
}

pub(crate) fn in_unit_ball(rng: &mut impl Rng) -> Vec3<f32> {
    loop {
        let point = Vec3::from(std::array::from_fn::<f32, 3, _>(|_| rng.random_range(-1.0..1.0)));
        if point.length_squared() <= 1.0 {
            return point;
        }
    }
}
