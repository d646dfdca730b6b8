//! A kernel that records which process ran it.
#![no_std]

use simt::prelude::*;

/// Moves each number up by a hexadecimal digit, and writes `signature` in the place that this frees.
#[kernel]
pub fn sign(numbers: ViewMut<u64>, signature: u8) {
    for i in thread::grid_stride(numbers.len()) {
        numbers.set(i, numbers.get(i) << 4 | u64::from(signature));
    }
}
