//! The kernels of `nbody`. The `gravity` crate has the step itself.
#![no_std]

use gravity::{Real, Rules, Step, pairs, tuned};
use simt::Atomic;
use simt::prelude::*;

/// A thread for each body. The launch gives it shared memory for a body for each thread.
#[kernel(instances(f32, f64))]
pub fn step_plain<T: Real>(step: Step<T>) {
    gravity::step_in_tiles(step, shared::dynamic());
}

/// Four bodies for each thread, launched with [`tuned::config`].
#[kernel(instances(f32, f64), max_threads = 256)]
pub fn step_tuned<T: Real>(step: Step<T>) {
    tuned::step(step, shared_array![Vec4<T>; tuned::TILE]);
}

/// Visits each pair once, and adds both of its pulls to `sums`. It is launched with [`pairs::config`].
///
/// `min_blocks` caps its registers. Left alone, the assembler takes so many that too few warps fit.
#[kernel(instances(f32, f64), max_threads = 32, min_blocks = 64 / size_of::<T>() as u32)]
pub fn sum_pairs<T: Real + Atomic>(bodies: View<Vec4<T>>, rules: Rules, sums: ViewMut<T>) {
    pairs::sum(bodies, rules, sums, shared_array![Vec4<T>; pairs::RING]);
}

/// Ends the step that [`sum_pairs`] began, with a thread for each body.
#[kernel(instances(f32, f64))]
pub fn move_by_sums<T: Real>(step: Step<T>, sums: View<T>) {
    pairs::finish(step, sums);
}

/// Writes what OpenGL draws.
#[kernel(instances(f32, f64))]
pub fn to_vertices<T: Real>(bodies: View<Vec4<T>>, vertices: ViewMut<[f32; 4]>) {
    gravity::write_vertex(bodies, vertices);
}
