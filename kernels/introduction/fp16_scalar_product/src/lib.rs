//! Three ways to add up products of half-precision pairs.
//!
//! Each warp takes `32 * terms` pairs of `a` and `b`, and writes their scalar product to its element
//! of `parts`. So each running sum gets `terms` products.
#![no_std]

use core::ops::Add;

use simt::float::F16x2;
use simt::prelude::*;

/// Two instructions for two products. The product is rounded to 11 bits, and then the sum is.
#[kernel]
pub fn with_operators(a: View<F16x2>, b: View<F16x2>, terms: usize, parts: ViewMut<f32>) {
    let mut sums = F16x2::default();
    for i in share(a.len(), terms) {
        sums = a.get(i) * b.get(i) + sums;
    }
    finish(sums.to_f32(), parts);
}

/// One instruction for two products, and only the sum is rounded.
#[kernel]
pub fn fused(a: View<F16x2>, b: View<F16x2>, terms: usize, parts: ViewMut<f32>) {
    let mut sums = F16x2::default();
    for i in share(a.len(), terms) {
        sums = a.get(i).fma(b.get(i), sums);
    }
    finish(sums.to_f32(), parts);
}

/// Reads just as few bytes, and keeps 24 bits of each sum. Tensor cores can work this way too.
#[kernel]
pub fn widened(a: View<F16x2>, b: View<F16x2>, terms: usize, parts: ViewMut<f32>) {
    let mut sums = [0.0; 2];
    for i in share(a.len(), terms) {
        let (a, b) = (a.get(i).to_f32(), b.get(i).to_f32());
        sums = [math::fma(a[0], b[0], sums[0]), math::fma(a[1], b[1], sums[1])];
    }
    finish(sums, parts);
}

const WARP: usize = warp::SIZE as usize;

/// The pairs of this thread. Neighbouring lanes get neighbouring pairs, so their loads coalesce.
#[inline(always)]
fn share(len: usize, terms: usize) -> impl Iterator<Item = usize> {
    let start = thread::index_1d() / WARP * WARP * terms;
    (start + warp::lane_id() as usize..len.min(start + WARP * terms)).step_by(WARP)
}

/// Joins the warp's 64 sums in `f32`, since a half ends at 65504.
#[inline(always)]
fn finish([low, high]: [f32; 2], parts: ViewMut<f32>) {
    let (part, total) = (thread::index_1d() / WARP, warp::reduce(low + high, Add::add));
    if warp::lane_id() == 0 && part < parts.len() {
        parts.set(part, total);
    }
}
