//! The box, and the spheres that a run starts with.

use std::path::Path;

use anyhow::ensure;
use harness::Result;
use kernels::World;
use rand::{Rng, RngExt};
use simt::Vec4;
use simt::vector::Vec3;

/// An `f32` holds each sphere's number exactly up to here.
pub(crate) const MOST_SPHERES: usize = 1 << 24;

/// The distance between the centres of a lattice, in radii.
const SPACING: f32 = 2.2;

/// The radius of a clump that is dropped or thrown.
const CLUMP_RADIUS: f32 = 0.25;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Start {
    /// A cubic lattice, in a corner under the lid
    Grid,
    /// Anywhere above the ball
    Random,
}

/// The spheres, as [`kernels::Spheres`] has them.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) places: Vec<Vec4<f32>>,
    pub(crate) velocities: Vec<Vec4<f32>>,
}

/// How many spheres fit side by side across the box, if `count` of them are to fill about a fifth of it.
pub(crate) fn natural_side(count: usize) -> u32 {
    ((4.0 * count as f64).cbrt().ceil() as u32).max(16)
}

/// A box that is `side` spheres wide.
pub(crate) fn world(side: u32, grid: u32) -> World {
    let radius = 1.0 / side as f32;
    // After a fall through the whole box, a sphere covers about half its radius in a step.
    let gravity = 0.08 * radius * radius;
    World { grid, radius, gravity, ball: Vec3::new(0.5, -0.72, 0.0), ball_radius: 0.28 }
}

impl State {
    /// Spheres at rest, which are numbered in this order.
    pub(crate) fn at_rest(centres: impl Iterator<Item = Vec3<f32>>) -> Self {
        let places: Vec<_> = centres.enumerate().map(|(i, at)| at.extend(i as f32)).collect();
        Self { velocities: vec![Vec4::splat(0.0); places.len()], places }
    }

    /// The numbers run downwards, so that the colours lie in layers.
    pub(crate) fn generate(start: Start, count: usize, radius: f32) -> Self {
        let mut rng = harness::rng(1);
        let wall = 1.0 - 1.1 * radius;
        let row = (count as f64).cbrt().ceil() as usize;
        Self::at_rest((0..count).map(|i| match start {
            Start::Grid => {
                let [x, y, z] = lattice_point(i, row).to_array();
                let corner = Vec3::new(-wall, wall, -wall);
                corner + Vec3::new(x, -y, z) * SPACING * radius + jitter(&mut rng, 0.1 * radius)
            }
            Start::Random => {
                Vec3 { y: wall - 1.3 * i as f32 / count as f32, ..jitter(&mut rng, wall) }
            }
        }))
    }

    /// Reads four 32-bit floats for each sphere: its centre, and one that is ignored.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = harness::read_file("--file", path)?;
        let name = path.display();
        // Read as floats, digits would pass for tiny numbers.
        ensure!(
            bytes.is_empty()
                || !bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()),
            "{name} is text\n  fix: give --file raw 32-bit floats, such as NumPy's `tofile` writes"
        );
        let count = bytes.len() / size_of::<[f32; 4]>();
        ensure!(
            bytes.len() == count * size_of::<[f32; 4]>() && (1..=MOST_SPHERES).contains(&count),
            "{name} has {} bytes\n  fix: give --file 16 bytes for each of 1 to {MOST_SPHERES} spheres, as raw 32-bit floats",
            bytes.len()
        );
        let spheres: Vec<Vec4<f32>> = bytemuck::pod_collect_to_vec(&bytes);
        for (number, sphere) in spheres.iter().enumerate() {
            let centre = sphere.truncate().to_array();
            ensure!(
                centre.iter().all(|along| along.abs() <= 1.0),
                "sphere {number} of {name} is at {centre:?}, outside the box\n  fix: give --file raw little-endian 32-bit floats, with x, y and z from -1 to 1"
            );
        }
        Ok(Self::at_rest(spheres.iter().map(|sphere| sphere.truncate())))
    }

    /// Takes up to a quarter of the spheres, and makes a round clump of them as near `aim` as it fits.
    ///
    /// It takes the last ones, which after a step are the highest.
    pub(crate) fn add_clump(&mut self, aim: Vec3<f32>, velocity: Vec3<f32>, radius: f32) {
        let room = 1.0 - CLUMP_RADIUS - radius;
        let centre = aim.map(|along| along.clamp(-room, room));
        let half_row = (CLUMP_RADIUS / (SPACING * radius)) as usize;
        let row = 2 * half_row + 1;
        let offsets = (0..row.pow(3))
            .map(|i| (lattice_point(i, row) - Vec3::splat(half_row as f32)) * SPACING * radius)
            .filter(|offset| offset.length() <= CLUMP_RADIUS);

        let count = self.places.len();
        for (i, offset) in (count - count.div_ceil(4)..count).rev().zip(offsets) {
            self.places[i] = (centre + offset).extend(self.places[i].w);
            self.velocities[i] = velocity.extend(0.0);
        }
    }
}

/// Point `i` of a lattice with `row` points along x and along z.
pub(crate) fn lattice_point(i: usize, row: usize) -> Vec3<f32> {
    Vec3::new((i % row) as f32, (i / row / row) as f32, (i / row % row) as f32)
}

/// A vector whose components are from `-most` to `most`.
pub(crate) fn jitter(rng: &mut impl Rng, most: f32) -> Vec3<f32> {
    std::array::from_fn::<_, 3, _>(|_| rng.random_range(-most..most)).into()
}
