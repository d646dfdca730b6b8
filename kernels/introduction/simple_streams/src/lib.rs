//! A kernel whose running time can be dialled.
#![no_std]

use simt::prelude::*;

/// The multiplier of the generator `x -> MULTIPLIER * x + INCREMENT`, modulo 2^32.
pub const MULTIPLIER: u32 = 1_664_525;
/// Its increment.
pub const INCREMENT: u32 = 1_013_904_223;

/// Seeds the generator with each element's position, counted from `first`, and steps it `rounds` times.
#[kernel]
pub fn generate(values: ViewMut<u32>, first: u32, rounds: u32) {
    let i = thread::index_1d();
    if i < values.len() {
        let mut x = first + i as u32;
        for _ in 0..rounds {
            x = x.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        }
        values.set(i, x);
    }
}
