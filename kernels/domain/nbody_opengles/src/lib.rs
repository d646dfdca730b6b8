//! The kernels of `nbody_opengles`. The `gravity` crate has the step itself.
#![no_std]

use gravity::{Real, Step};
use simt::prelude::*;

/// A thread for each body. The launch gives it shared memory for a body for each thread.
#[kernel(instances(f32, f64))]
pub fn take_step<T: Real>(step: Step<T>) {
    gravity::step_in_tiles(step, shared::dynamic());
}

/// Writes what OpenGL ES draws.
#[kernel(instances(f32, f64))]
pub fn to_vertices<T: Real>(bodies: View<Vec4<T>>, vertices: ViewMut<[f32; 4]>) {
    gravity::write_vertex(bodies, vertices);
}
