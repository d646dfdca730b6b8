//! The kernel cannot tell how its memory was put together.
#![no_std]

use simt::prelude::*;

/// Adds two vectors. One warp's elements can lie in two stripes, and so on two devices.
#[kernel]
pub fn add(a: View<f32>, b: View<f32>, sums: ViewMut<f32>) {
    for i in thread::grid_stride(sums.len()) {
        sums.set(i, a.get(i) + b.get(i));
    }
}
