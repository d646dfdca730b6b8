//! A kernel that cannot work in place, so that running it twice takes a temporary buffer.
#![no_std]

use simt::prelude::*;

/// Gives each element its difference from the next. After the last comes the first.
#[kernel]
pub fn differences(values: View<u32>, output: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < values.len() {
        let next = if i + 1 == values.len() { 0 } else { i + 1 };
        output.set(i, values.get(next).wrapping_sub(values.get(i)));
    }
}
