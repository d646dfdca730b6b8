//! Loops that do little but call one function. `benches/baselines/math.cu` has the same in C++.

use simt::prelude::*;

/// The calls that each thread makes.
pub const ROUNDS: u32 = 1024;

const UNROLLED: usize = 16;

/// Sums the values of `x = function(factor * x + offset)`, from `x = 0` on.
#[inline(always)]
fn iterate(offsets: View<f32>, factor: f32, sums: ViewMut<f32>, function: impl Fn(f32) -> f32) {
    let offset = offsets.get(thread::index_1d());
    let mut x = 0.0;
    let mut sum = 0.0;
    for _ in 0..ROUNDS / UNROLLED as u32 {
        unroll!(for _ in 0..UNROLLED {
            x = function(math::fma(factor, x, offset));
            sum += x;
        });
    }
    sums.set(thread::index_1d(), sum);
}

/// The loop with `exp`. All four kernels take an exponent, so that they have one type.
#[kernel]
pub fn exp(offsets: View<f32>, factor: f32, _exponent: f32, sums: ViewMut<f32>) {
    iterate(offsets, factor, sums, math::exp);
}

/// The loop with `ln`.
#[kernel]
pub fn log(offsets: View<f32>, factor: f32, _exponent: f32, sums: ViewMut<f32>) {
    iterate(offsets, factor, sums, math::ln);
}

/// The loop with `sin`.
#[kernel]
pub fn sin(offsets: View<f32>, factor: f32, _exponent: f32, sums: ViewMut<f32>) {
    iterate(offsets, factor, sums, math::sin);
}

/// The loop with `powf`.
#[kernel]
pub fn pow(offsets: View<f32>, factor: f32, exponent: f32, sums: ViewMut<f32>) {
    iterate(offsets, factor, sums, |x| math::powf(x, exponent));
}
