//! Faults on purpose, to show that the checks find them. One thread runs each.

use simt::prelude::*;

/// The bit that [`flip`] changes.
const BIT: u32 = 21;

/// Flips one bit of the middle word.
#[kernel]
pub fn flip(words: ViewMut<u64>) {
    let middle = words.len() / 2;
    words.set(middle, words.get(middle) ^ (1 << BIT));
}

/// Flips one bit of the middle sum.
#[kernel]
pub fn flip_sum(sums: ViewMut<f32>) {
    let middle = sums.len() / 2;
    sums.set(middle, f32::from_bits(sums.get(middle).to_bits() ^ (1 << BIT)));
}

/// Holds up its stream.
#[kernel]
pub fn stall(nanoseconds: u64) {
    simt::clock::spin(nanoseconds);
}
