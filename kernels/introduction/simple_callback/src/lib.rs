//! A small job for each stream.
#![no_std]

use simt::prelude::*;

/// Adds `amount` to every value.
#[kernel]
pub fn add(values: ViewMut<i32>, amount: i32) {
    let i = thread::index_1d();
    if i < values.len() {
        values.set(i, values.get(i) + amount);
    }
}
