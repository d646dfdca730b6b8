//! The kernels of `nbody`. The `gravity` crate has the step itself.
#![no_std]

use gravity::{Real, Step, tuned};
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

/// Writes what OpenGL draws: each body's position, and its place in the list from 0 to 1.
#[kernel(instances(f32, f64))]
pub fn to_vertices<T: Real>(bodies: View<Vec4<T>>, vertices: ViewMut<[f32; 4]>) {
    let i = thread::index_1d();
    if i < bodies.len() {
        let [x, y, z, _] = bodies.get(i).map(|part| Into::<f64>::into(part) as f32).to_array();
        vertices.set(i, [x, y, z, i as f32 / bodies.len() as f32]);
    }
}
