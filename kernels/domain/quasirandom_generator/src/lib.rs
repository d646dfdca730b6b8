//! Niederreiter's sequence in base 2, and normal deviates from it.
//!
//! A coordinate is a matrix times the bits of the point's index, modulo 2: the XOR of the columns that
//! those bits select. Coordinates stay fractions of 2^32, since an `f32` has too few digits near 1.
#![no_std]

use simt::math::fma;
use simt::prelude::*;

/// The size of a block, for all kernels.
pub const THREADS: u32 = 256;
/// How many matrices there is room for.
pub const MOST_DIMENSIONS: usize = 256;

/// One dimension's generator matrix, as its columns.
pub type Matrix = [u32; 32];

simt::constant! {
    /// All lanes of a warp read the same column at the same time, which constant memory broadcasts.
    pub static MATRICES: [Matrix; MOST_DIMENSIONS];
}

/// A thread for each coordinate. A row of the output is one dimension, for the blocks with that `y`.
#[kernel]
pub fn generate_each(points: u32, fractions: ViewMut<u32>) {
    let index = thread::index_1d() as u32;
    if index < points {
        own_row(fractions, points).set(index, coordinate(index));
    }
}

/// The points that a thread of [`generate_runs`] makes.
pub const PER_THREAD: usize = 16;

/// The same with one XOR for most points. The map is linear, so point `a ^ b` is the XOR of points `a`
/// and `b`. A thread's indices differ only in four bits, which the compiler knows for each.
#[kernel]
pub fn generate_runs(points: u32, fractions: ViewMut<u32>) {
    let row = own_row(fractions, points);
    let first = thread::block_idx_x() * THREADS * PER_THREAD as u32 + thread::thread_idx_x();
    let start = coordinate(first);
    unroll!(for k in 0..PER_THREAD {
        let offset = k as u32 * THREADS;
        if first + offset < points {
            row.set(first + offset, start ^ coordinate(offset));
        }
    });
}

#[inline(always)]
fn coordinate(index: u32) -> u32 {
    let columns = MATRICES.view().row(thread::block_idx_y());
    let mut sum = 0;
    unroll!(for bit in 0..32 {
        if index >> bit & 1 == 1 {
            sum ^= columns.get(bit);
        }
    });
    sum
}

#[inline(always)]
fn own_row(fractions: ViewMut<u32>, points: u32) -> ViewMut<u32> {
    let start = thread::block_idx_y() as usize * points as usize;
    fractions.slice(start..start + points as usize)
}

/// Normal deviates by Moro's approximation to the inverse of the normal distribution function.
#[kernel]
pub fn to_normal_by_moro(fractions: View<u32>, deviates: ViewMut<f32>) {
    to_normal(fractions, deviates, moro);
}

/// The same by `simt`'s own function, which is good to the last bits of an `f32`.
#[kernel]
pub fn to_normal_accurately(fractions: View<u32>, deviates: ViewMut<f32>) {
    to_normal(fractions, deviates, math::norm_cdf_inv);
}

/// `quantile` is asked only for the lower half, where an `f32` has its finest steps. The upper half is
/// its mirror image. A fraction stands for the middle of its interval, so none gives an infinity.
#[inline(always)]
fn to_normal(fractions: View<u32>, deviates: ViewMut<f32>, quantile: impl Fn(f32) -> f32) {
    let index = thread::index_1d();
    if index < deviates.len() {
        let fraction = fractions.get(index);
        let is_upper = fraction >= 1 << 31;
        let from_the_end = if is_upper { !fraction } else { fraction };
        let lower = quantile((from_the_end as f32 + 0.5) * (1.0 / (1u64 << 32) as f32));
        deviates.set(index, if is_upper { -lower } else { lower });
    }
}

/// For a probability up to a half. The middle is Beasley and Springer's rational function, and the tail
/// is Moro's polynomial in `ln(-ln(p))`, from "The Full Monte" (1995).
#[inline(always)]
fn moro(probability: f32) -> f32 {
    const NUMERATOR: [f32; 4] = [-25.441_06, 41.391_197, -18.615, 2.506_628_3];
    const DENOMINATOR: [f32; 5] = [3.130_829, -21.062_24, 23.083_368, -8.473_511, 1.0];
    const TAIL: [f32; 9] = [
        3.960_315e-7,
        2.888_167e-7,
        3.217_679e-5,
        3.951_896_5e-4,
        3.840_573e-3,
        2.764_388e-2,
        0.160_797_97,
        0.976_169,
        0.337_475_48,
    ];
    let y = probability - 0.5;
    if y > -0.42 {
        y * polynomial(NUMERATOR, y * y) / polynomial(DENOMINATOR, y * y)
    } else {
        -polynomial(TAIL, math::ln(-math::ln(probability)))
    }
}

/// By Horner's rule, with the highest power's coefficient first.
#[inline(always)]
fn polynomial<const N: usize>(coefficients: [f32; N], x: f32) -> f32 {
    let mut sum = 0.0;
    unroll!(for k in 0..N {
        sum = fma(sum, x, coefficients[k]);
    });
    sum
}
