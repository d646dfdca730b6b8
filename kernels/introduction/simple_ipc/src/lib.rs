//! A kernel that leaves a record of who ran it, and in what order.
#![no_std]

use simt::prelude::*;

/// Writes a decimal digit at the end of each number.
#[kernel]
pub fn append_digit(numbers: ViewMut<u64>, digit: u32) {
    let i = thread::index_1d();
    if i < numbers.len() {
        numbers.set(i, numbers.get(i).wrapping_mul(10).wrapping_add(digit.into()));
    }
}
