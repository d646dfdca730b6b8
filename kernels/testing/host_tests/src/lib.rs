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

/// Replaces each index by the sum of its entries in two tables. The parameters between them are of one
/// part and of two, which shifts the tables' places.
#[kernel]
pub fn look_up(
    #[grid_constant] first: &[u8; 5],
    indices: ViewMut<u32>,
    doubles: bool,
    #[grid_constant] second: &[u32; 900],
) {
    for i in thread::grid_stride(indices.len()) {
        let index = indices.get(i) as usize;
        let sum = u32::from(first[index % 5]) + second[index];
        indices.set(i, if doubles { 2 * sum } else { sum });
    }
}
