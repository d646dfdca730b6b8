//! Uniform numbers for where there is no cuRAND, laid out as it lays out its own.

use simt::ViewMut2d;
use simt::prelude::*;
use simt::random::Philox;

/// Pseudorandom numbers. Each has a stream of Philox to itself.
#[kernel]
pub fn philox_numbers(seed: u64, numbers: ViewMut<f32>) {
    let i = thread::index_1d();
    if i < numbers.len() {
        numbers.set(i, Philox::new(seed, i as u64).uniform_f32());
    }
}

/// Sobol's sequence, with a row for each dimension.
///
/// A coordinate of point `i` is the XOR of the *direction numbers* that the bits of `i`'s Gray code
/// select. An XOR with the dimension's `shifts` as well scrambles the points, and keeps them as even.
#[kernel]
pub fn sobol_numbers(directions: View<[u32; 32]>, shifts: View<u32>, numbers: ViewMut2d<f32>) {
    let place @ [point, dimension] = thread::index_2d();
    if !numbers.contains(place) {
        return;
    }
    let mut bits = shifts.get(dimension);
    let mut gray_code = point ^ (point >> 1);
    while gray_code != 0 {
        bits ^= directions.row(dimension).get(gray_code.trailing_zeros());
        gray_code &= gray_code - 1;
    }
    // An `f32` holds 24 bits.
    numbers.set(place, (bits >> 8) as f32 / (1 << 24) as f32);
}
