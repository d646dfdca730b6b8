//! A kernel that does almost nothing but move its data.
#![no_std]

use simt::prelude::*;

/// Adds two vectors. It cannot tell device, managed and mapped memory apart: each is an address.
#[kernel]
pub fn add(a: View<f32>, b: View<f32>, sums: ViewMut<f32>) {
    let i = thread::index_1d();
    if i < sums.len() {
        sums.set(i, a.get(i) + b.get(i));
    }
}
