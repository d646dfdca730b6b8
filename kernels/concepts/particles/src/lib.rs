//! Spheres that collide in a box from -1 to 1, which a uniform grid divides into cells.
//!
//! A step first sorts the spheres by cell (`sort.rs`). Then each looks for contacts in the 27 cells
//! around it (`collide.rs`). Time is counted in steps, and each sphere has a mass of 1.
#![no_std]

mod collide;
mod sort;

pub use collide::*;
use simt::Param;
use simt::prelude::*;
use simt::vector::Vec3;
pub use sort::*;

/// The threads of a block, for every kernel here.
pub const THREADS: u32 = 128;

/// What is the same for all spheres.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct World {
    /// The cells along each side of the box. A cell is at least as wide as a sphere.
    pub grid: u32,
    /// The radius of a sphere.
    pub radius: f32,
    /// The speed that a falling sphere gains in a step.
    pub gravity: f32,
    /// The centre of a large ball that the spheres cannot move.
    pub ball: Vec3<f32>,
    /// Its radius.
    pub ball_radius: f32,
}

impl World {
    /// The cell that a place is in, along each axis.
    #[inline(always)]
    fn cell_at(self, place: Vec3<f32>) -> Vec3<u32> {
        place.map(|along| (((along + 1.0) * (0.5 * self.grid as f32)) as u32).min(self.grid - 1))
    }

    /// Cells are numbered along x, then z, and then upwards.
    #[inline(always)]
    fn number(self, Vec3 { x, y, z }: Vec3<u32>) -> u32 {
        (y * self.grid + z) * self.grid + x
    }
}

/// All the spheres, to read.
#[derive(Clone, Copy, Param)]
pub struct Spheres {
    /// Each one's centre and, since the sort moves them about, the number that it started with.
    pub places: View<Vec4<f32>>,
    /// Each one's velocity. The fourth component is 0, and lets it move in one 16-byte access.
    pub velocities: View<Vec4<f32>>,
}

/// The same, to write.
#[derive(Clone, Copy, Param)]
pub struct SpheresMut {
    /// Each one's centre and number.
    pub places: ViewMut<Vec4<f32>>,
    /// Each one's velocity.
    pub velocities: ViewMut<Vec4<f32>>,
}

/// Writes what OpenGL draws, with a thread for each vertex: the spheres by number, and then the ball.
#[kernel]
pub fn to_vertices(places: View<Vec4<f32>>, world: World, vertices: ViewMut<[f32; 4]>) {
    let i = thread::index_1d();
    if i < places.len() {
        let place = places.get(i);
        vertices.set(place.w as usize, place.truncate().extend(world.radius).to_array());
    } else if i == places.len() {
        vertices.set(i, world.ball.extend(world.ball_radius).to_array());
    }
}
