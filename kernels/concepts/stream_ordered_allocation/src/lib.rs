//! The two halves of a step that needs a temporary buffer between them.
#![no_std]

use simt::prelude::*;

/// Fills `scratch` with multiples of `input`.
#[kernel]
pub fn scale(input: View<u32>, factor: u32, scratch: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < scratch.len() {
        scratch.set(i, input.get(i).wrapping_mul(factor));
    }
}

/// Adds `scratch`, back to front, to `totals`. A thread reads what another block wrote, so this has
/// to be a launch of its own.
#[kernel]
pub fn add_reversed(scratch: View<u32>, totals: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < totals.len() {
        totals.set(i, totals.get(i).wrapping_add(scratch.get(totals.len() - 1 - i)));
    }
}
