//! Each element is independent, so the work can be split anywhere. A kernel runs on one device.
#![no_std]

use simt::prelude::*;

/// Finds the smallest prime factor of each number, from 2 up, by trial division.
#[kernel]
pub fn smallest_factors(numbers: View<u32>, factors: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < numbers.len() {
        let number = numbers.get(i);
        let mut candidates = (2..1 << 16).take_while(|&divisor| divisor * divisor <= number);
        let factor = candidates.find(|&divisor| number.is_multiple_of(divisor));
        factors.set(i, factor.unwrap_or(number));
    }
}
