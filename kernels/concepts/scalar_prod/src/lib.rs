//! Scalar products of many pairs of vectors, with a thread, a warp or a block for each pair.
//!
//! `a` and `b` each hold their vectors one after another, `len` elements apiece. `products` has an
//! element for each pair.
#![no_std]

use core::ops::Add;

use simt::prelude::*;

/// The size of every block.
pub const THREADS: u32 = 256;

const WARPS: u32 = THREADS / warp::SIZE;

/// The loop that a CPU would run. A warp's lanes read addresses a whole vector apart, so each load
/// takes 32 memory transactions. And with few pairs, most of the GPU has nothing to do.
#[kernel(max_threads = THREADS)]
pub fn thread_per_pair(a: View<f32>, b: View<f32>, len: usize, products: ViewMut<f32>) {
    let pair = thread::index_1d();
    if pair < products.len() {
        products.set(pair, partial_product(a, b, pair * len..(pair + 1) * len, 1));
    }
}

/// Neighbouring lanes read neighbouring elements, so the warp's 32 loads are *coalesced* into one request.
#[kernel(max_threads = THREADS)]
pub fn warp_per_pair(a: View<f32>, b: View<f32>, len: usize, products: ViewMut<f32>) {
    let pair = thread::index_1d() / warp::SIZE as usize;
    let lane = warp::lane_id() as usize;
    // A warp's lanes all have the same pair, so none is missing from the shuffles.
    if pair < products.len() {
        let own = partial_product(a, b, pair * len + lane..(pair + 1) * len, warp::SIZE);
        let product = warp::reduce(own, Add::add);
        if lane == 0 {
            products.set(pair, product);
        }
    }
}

/// Eight warps share a pair. That costs a barrier, and fills the GPU with an eighth as many pairs.
#[kernel(max_threads = THREADS)]
pub fn block_per_pair(a: View<f32>, b: View<f32>, len: usize, products: ViewMut<f32>) {
    let warp_sums = shared_array![f32; WARPS as usize];
    let pair = thread::block_idx_x() as usize;
    let t = thread::thread_idx_x();
    let own = partial_product(a, b, pair * len + t as usize..(pair + 1) * len, THREADS);
    let sum = warp::reduce(own, Add::add);
    if warp::lane_id() == 0 {
        warp_sums.set(t / warp::SIZE, sum);
    }

    // The first warp must not read the others' sums before they are written.
    thread::sync_threads();

    if t < warp::SIZE {
        let product = warp::reduce(if t < WARPS { warp_sums.get(t) } else { 0.0 }, Add::add);
        if t == 0 {
            products.set(pair, product);
        }
    }
}

/// Adds up `a[i] * b[i]` for every `stride`th `i` in `range`.
#[inline(always)]
fn partial_product(a: View<f32>, b: View<f32>, range: core::ops::Range<usize>, stride: u32) -> f32 {
    let mut sum = 0.0;
    let mut i = range.start;
    while i < range.end {
        // A fused multiply-add: one instruction and one rounding. Rust never fuses `a * b + sum` itself.
        sum = math::fma(a.get(i), b.get(i), sum);
        i += stride as usize;
    }
    sum
}
