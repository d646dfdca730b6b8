//! A kernel whose running time is set by an argument.
#![no_std]

use simt::prelude::*;

/// Seeds the generator `x -> multiplier * x + 1` with each element's position, counted from `first`,
/// and steps it `rounds` times. With a constant multiplier, a compiler could merge the steps.
#[kernel]
pub fn generate(values: ViewMut<u32>, first: u32, multiplier: u32, rounds: u32) {
    let i = thread::index_1d();
    if i < values.len() {
        let mut x = first + i as u32;
        let step = |x: u32| x.wrapping_mul(multiplier).wrapping_add(1);
        // The loop is unrolled four times. Otherwise its counter would be a large part of the work.
        for _ in 0..rounds / 4 {
            x = step(step(step(step(x))));
        }
        for _ in 0..rounds % 4 {
            x = step(x);
        }
        values.set(i, x);
    }
}
