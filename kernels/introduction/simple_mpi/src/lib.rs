//! A rank's part of the work. The kernel knows nothing of MPI.
#![no_std]

use simt::prelude::*;

/// Takes the square root of each value.
#[kernel]
pub fn square_roots(values: View<f32>, roots: ViewMut<f32>) {
    let i = thread::index_1d();
    if i < roots.len() {
        roots.set(i, math::sqrt(values.get(i)));
    }
}
