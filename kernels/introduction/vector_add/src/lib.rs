//! The code that runs on the GPU. There is no operating system there, and so no `std`.
#![no_std]

use simt::prelude::*;

/// Adds `a` and `b`, element by element.
///
/// There is no loop. Thousands of threads run this function at once, and each does one element.
/// A `View` is the kernel's slice of GPU memory, and a `ViewMut` is one that it may write.
#[kernel]
pub fn add(a: View<f32>, b: View<f32>, sums: ViewMut<f32>) {
    // All threads get the same arguments. Only this number tells them apart.
    let i = thread::index_1d();

    // Threads come in whole blocks, so the last few may have no element.
    if i < sums.len() {
        sums.set(i, a.get(i) + b.get(i));
    }
}
