//! One step of all-pairs gravity, for the kernels of the n-body samples.
//!
//! A body is a `Vec4` of its position and its mass, and the gravitational constant is 1.
#![no_std]

pub mod pairs;
pub mod tuned;

use simt::Param;
use simt::math::{Float, fast, fma};
use simt::prelude::*;
use simt::vector::Vec3;

/// `f32` or `f64`.
pub trait Real: Float + Into<f64> {
    /// The nearest value to `exact`.
    fn rounded(exact: f64) -> Self;

    /// `1 / sqrt(self)`, for a value within the normal range of `f32`.
    fn inverse_root(self) -> Self;
}

impl Real for f32 {
    #[inline(always)]
    fn rounded(exact: f64) -> Self {
        exact as f32
    }

    #[inline(always)]
    fn inverse_root(self) -> Self {
        fast::rsqrt(self)
    }
}

impl Real for f64 {
    #[inline(always)]
    fn rounded(exact: f64) -> Self {
        exact
    }

    /// One third-order step from `f32`'s estimate triples its 22 bits, with no division.
    #[inline(always)]
    fn inverse_root(self) -> Self {
        let guess = f64::from(fast::rsqrt(self as f32));
        let miss = fma(-self, guess * guess, 1.0);
        fma(guess * miss, fma(0.375, miss, 0.5), guess)
    }
}

/// How the bodies move.
#[derive(Clone, Copy, Debug, PartialEq, Element)]
#[repr(C)]
pub struct Rules {
    /// How long a step lasts.
    pub time_step: f64,
    /// A length that is added to every distance, at a right angle. It keeps close pairs from flinging
    /// each other away, and a body's pull on itself at 0.
    pub softening: f64,
    /// The part of its velocity that a body keeps in each step.
    pub damping: f64,
}

impl Rules {
    /// The square of the softening length.
    #[inline(always)]
    pub fn softening_squared<T: Real>(self) -> T {
        T::rounded(self.softening * self.softening)
    }
}

/// What a launch reads and writes. It moves a share of the bodies, so that GPUs can divide the work.
#[derive(Clone, Copy, Param)]
pub struct Step<T: Real> {
    /// All the bodies.
    pub bodies: View<Vec4<T>>,
    /// The first body of the share.
    pub first: usize,
    /// The share's bodies after the step. Other blocks still read the old ones meanwhile.
    pub moved: ViewMut<Vec4<T>>,
    /// The share's velocities.
    pub velocities: ViewMut<Vec4<T>>,
    /// How they move.
    pub rules: Rules,
}

impl<T: Real> Step<T> {
    #[inline(always)]
    fn body(self, index: usize) -> Vec4<T> {
        body_or_nothing(self.bodies, index)
    }

    /// Moves the share's body `own`, if it has one of that number.
    #[inline(always)]
    fn finish(self, own: usize, acceleration: Vec3<T>) {
        if own < self.moved.len() {
            let body = self.bodies.get(self.first + own);
            let (body, velocity) =
                integrate(body, self.velocities.get(own), acceleration, self.rules);
            self.moved.set(own, body);
            self.velocities.set(own, velocity);
        }
    }
}

/// A body or, past the last one, one with no mass, which pulls on nothing.
#[inline(always)]
fn body_or_nothing<T: Real>(bodies: View<Vec4<T>>, index: usize) -> Vec4<T> {
    if index < bodies.len() { bodies.get(index) } else { Vec4::splat(T::default()) }
}

/// One over the softened length of a vector.
#[inline(always)]
fn inverse_distance<T: Real>(Vec3 { x, y, z }: Vec3<T>, softening_squared: T) -> T {
    x.mul_add(x, y.mul_add(y, z.mul_add(z, softening_squared))).inverse_root()
}

/// Adds the pull of `source` on a body at `place` to `sum`: 12 multiplies and adds, and one root.
#[inline(always)]
pub fn pull<T: Real>(
    sum: Vec3<T>,
    place: Vec3<T>,
    source: Vec4<T>,
    softening_squared: T,
) -> Vec3<T> {
    let way = source.truncate() - place;
    let inverse = inverse_distance(way, softening_squared);
    way.mul_add((source.w * inverse) * (inverse * inverse), sum)
}

/// A body and its velocity a step later, by the symplectic Euler method: the new velocity moves it.
#[inline(always)]
pub fn integrate<T: Real>(
    body: Vec4<T>,
    velocity: Vec4<T>,
    acceleration: Vec3<T>,
    rules: Rules,
) -> (Vec4<T>, Vec4<T>) {
    let time_step = T::rounded(rules.time_step);
    let velocity = acceleration.mul_add(time_step, velocity.truncate()) * T::rounded(rules.damping);
    (velocity.mul_add(time_step, body.truncate()).extend(body.w), velocity.extend(T::default()))
}

/// Each thread moves one body. `tile` is shared memory with room for a body for each thread.
///
/// The block loads a tile of bodies together, and then every thread reads all of it. So a body comes
/// from global memory once for each block, and not once for each thread.
#[inline(always)]
pub fn step_in_tiles<T: Real>(step: Step<T>, tile: Shared<Vec4<T>>) {
    let own = thread::index_1d();
    let slot = thread::thread_idx_x() as usize;
    let place = step.body(step.first + own).truncate();
    let softening_squared = step.rules.softening_squared();

    let mut acceleration = Vec3::splat(T::default());
    for start in (0..step.bodies.len()).step_by(tile.len()) {
        tile.set(slot, step.body(start + slot));
        thread::sync_threads();
        // Each tile gets a sum of its own. One large total would round the faint pulls away.
        let mut sum = Vec3::splat(T::default());
        for source in 0..tile.len() {
            sum = pull(sum, place, tile.get(source), softening_squared);
        }
        acceleration += sum;
        // No thread may load the next tile while another still reads this one.
        thread::sync_threads();
    }
    step.finish(own, acceleration);
}

/// Each thread writes what is drawn of one body: its position, and its place in the list from 0 to 1.
#[inline(always)]
pub fn write_vertex<T: Real>(bodies: View<Vec4<T>>, vertices: ViewMut<[f32; 4]>) {
    let i = thread::index_1d();
    if i < bodies.len() {
        let [x, y, z, _] = bodies.get(i).map(|part| Into::<f64>::into(part) as f32).to_array();
        vertices.set(i, [x, y, z, i as f32 / bodies.len() as f32]);
    }
}
