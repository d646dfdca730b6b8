//! Makes Sobol points, and counts those that fall in the quarter circle.
//!
//! A dimension has 32 *direction numbers*. A coordinate of point `i` is the XOR of those that the bits of
//! `i ^ (i >> 1)` select. That is `i`'s Gray code, which changes in one bit from a point to the next.
#![no_std]

use monte_carlo::{Number, darts};
use simt::prelude::*;

/// `directions` has a row for x, and one for y.
#[kernel(instances(f32, f64), max_threads = 1024)]
pub fn throw_darts<T: Number>(directions: View<[u32; 32]>, count: usize, hits: ViewMut<u32>) {
    let own = darts::consecutive(count);
    let mut x = Coordinate::at(directions.row(0u32), own.start as u32);
    let mut y = Coordinate::at(directions.row(1u32), own.start as u32);
    let points = own.map(|_| [T::fraction(x.step()), T::fraction(y.step())]);
    darts::count_hits(points, shared_array![u32; 32], hits);
}

/// A place in one dimension of the sequence.
struct Coordinate {
    directions: View<u32>,
    point: u32,
    bits: u32,
}

impl Coordinate {
    /// Skips ahead to `point`, with one XOR for each bit that is set in its Gray code.
    #[inline(always)]
    fn at(directions: View<u32>, point: u32) -> Self {
        let mut gray_code = point ^ (point >> 1);
        let mut bits = 0;
        while gray_code != 0 {
            bits ^= directions.get(gray_code.trailing_zeros());
            gray_code &= gray_code - 1;
        }
        Self { directions, point, bits }
    }

    /// Gives this point's coordinate as a fraction of 2^32, and goes on to the next with a single XOR.
    #[inline(always)]
    fn step(&mut self) -> u32 {
        let bits = self.bits;
        self.bits ^= self.directions.get(self.point.trailing_ones());
        self.point += 1;
        bits
    }
}
