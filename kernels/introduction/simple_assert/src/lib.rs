//! A kernel that refuses bad input.
#![no_std]

use simt::prelude::*;

/// Takes the square root of each element, and fails the launch if one is negative.
#[kernel]
pub fn square_roots(input: View<f32>, roots: ViewMut<f32>) {
    let i = thread::index_1d();
    if i < input.len() {
        let x = input.get(i);
        // A GPU prints the message only if it is plain text: with `{x}` in it, it says "panicked".
        // The driver adds the line, the block and the thread.
        assert!(x >= 0.0, "a negative number has no square root");
        roots.set(i, math::sqrt(x));
    }
}
