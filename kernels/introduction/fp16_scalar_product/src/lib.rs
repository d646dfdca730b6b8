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

/// Fused multiply-add (FMA): one instruction for two products, and only the sum is rounded.
#[kernel]
pub fn fused(a: View<F16x2>, b: View<F16x2>, terms: usize, parts: ViewMut<f32>) {
    let mut sums = F16x2::default();
    for i in share(a.len(), terms) {
        sums = a.get(i).fma(b.get(i), sums);
    }
    finish(sums.to_f32(), parts);
}

/// Mixed precision: reads halves, and accumulates in `f32`, which keeps 24 bits of each sum. Tensor
/// cores can work this way too.
#[kernel]
pub fn widened(a: View<F16x2>, b: View<F16x2>, terms: usize, parts: ViewMut<f32>) {
    let mut sums = [0.0; 2];
    for i in share(a.len(), terms) {
        let a = a.get(i).to_f32();
        let b = b.get(i).to_f32();
        sums = [math::fma(a[0], b[0], sums[0]), math::fma(a[1], b[1], sums[1])];
    }
    finish(sums, parts);
}

const WARP: usize = warp::SIZE as usize;

/// This thread's indices. Neighbouring lanes get neighbouring pairs, so their loads coalesce.
#[inline(always)]
fn share(len: usize, terms: usize) -> impl Iterator<Item = usize> {
    let start = thread::index_1d() / WARP * WARP * terms;
    (start + warp::lane_id() as usize..len.min(start + WARP * terms)).step_by(WARP)
}

/// Adds up the warp's 64 sums in `f32`, since a half overflows above 65504.
#[inline(always)]
fn finish([low, high]: [f32; 2], parts: ViewMut<f32>) {
    let part = thread::index_1d() / WARP;
    let total = warp::reduce(low + high, Add::add);
    if warp::lane_id() == 0 && part < parts.len() {
        parts.set(part, total);
    }
}
