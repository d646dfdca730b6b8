//! A kernel and a constant with the names and the types of those in `host_tests_kernels`.
#![no_std]

use simt::prelude::*;

simt::constant! {
    /// What [`apply`] multiplies by.
    pub static OPERAND: [u32; 1];
}

/// Multiplies each value by [`OPERAND`].
#[kernel]
pub fn apply(values: ViewMut<u32>) {
    for i in thread::grid_stride(values.len()) {
        values.set(i, values.get(i) * OPERAND.view().get(0));
    }
}
