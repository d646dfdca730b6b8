//! The arithmetic on scalars that the host would do between the libraries' calls.
//!
//! Each kernel is a single thread, which is a waste of a GPU. It is still cheaper than having the host
//! wait for a number, and unlike that it can be a node of a graph.
#![no_std]

use simt::prelude::*;

/// Puts the length of the next step, `rr / pap`, into `steps`, and then its negative.
#[kernel]
pub fn step_length(rr: View<f32>, pap: View<f32>, steps: ViewMut<f32>) {
    let alpha = rr.get(0) / pap.get(0);
    steps.set(0, alpha);
    steps.set(1, -alpha);
}

/// Works out how much of the old direction the new one keeps, and makes `next_rr` the current `rr`.
#[kernel]
pub fn turn(next_rr: View<f32>, rr: ViewMut<f32>, beta: ViewMut<f32>) {
    beta.set(0, next_rr.get(0) / rr.get(0));
    rr.set(0, next_rr.get(0));
}
