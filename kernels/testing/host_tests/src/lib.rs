//! The kernels that `simt_host` is tested with.
#![no_std]

use simt::clock;
use simt::prelude::*;

simt::constant! {
    /// What [`apply`] adds.
    pub static OPERAND: [u32; 1];
}

/// Adds [`OPERAND`] to each value. The crate `namesake` has another kernel of this name.
#[kernel]
pub fn apply(values: ViewMut<u32>) {
    for i in thread::grid_stride(values.len()) {
        values.set(i, values.get(i) + OPERAND.view().get(0));
    }
}

/// Waits for `nanoseconds`, and then appends a decimal digit to each number. The digits show the order
/// in which launches ran.
#[kernel]
pub fn append_digit(numbers: ViewMut<u32>, digit: u32, nanoseconds: u64) {
    clock::spin(nanoseconds);
    for i in thread::grid_stride(numbers.len()) {
        numbers.set(i, 10 * numbers.get(i) + digit);
    }
}

/// Fills `to` from `from`, and panics if that is shorter.
#[kernel]
pub fn copy(from: View<u32>, to: ViewMut<u32>) {
    for i in thread::grid_stride(to.len()) {
        to.set(i, from.get(i));
    }
}

/// Every thread writes the same element, which is a race.
#[kernel]
pub fn race(value: ViewMut<u32>) {
    value.set(0, thread::thread_idx_x());
}

/// Clears the first element.
///
/// # Safety
///
/// There is one.
#[kernel]
pub unsafe fn clear_first(values: ViewMut<u32>) {
    // SAFETY: the caller's promise.
    unsafe { values.set_unchecked(0usize, 0) };
}
