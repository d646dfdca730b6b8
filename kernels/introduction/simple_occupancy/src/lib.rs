//! A kernel that is bound by memory latency.
#![no_std]

use simt::prelude::*;

/// Turns each number into its Gray code. Any grid covers any length.
///
/// A thread has one load under way at a time, and waits hundreds of cycles for it. Only other warps
/// can use that time, so the kernel's speed follows the number of them that are resident.
#[kernel]
pub fn gray_codes(numbers: View<u32>, codes: ViewMut<u32>) {
    for i in thread::grid_stride(numbers.len()) {
        let number = numbers.get(i);
        codes.set(i, number ^ number >> 1);
    }
}
