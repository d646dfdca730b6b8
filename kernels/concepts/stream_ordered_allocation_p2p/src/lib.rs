//! A kernel whose input lies on another device.
#![no_std]

use simt::prelude::*;

/// Doubles each number. Nothing here says where `input` is: its addresses do.
#[kernel]
pub fn double(input: View<i32>, output: ViewMut<i32>) {
    let i = thread::index_1d();
    if i < output.len() {
        output.set(i, input.get(i).wrapping_mul(2));
    }
}
