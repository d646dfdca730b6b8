//! `D = alpha × A × B + beta × C` in `f64`. The `gemm` crate says how the matrices lie in memory.
#![no_std]

use gemm::{Product, Shape};
use simt::mma::{Input, Left, Right, SIDE, Sums};
use simt::prelude::*;

/// The fragments across a warp's tile in the tuned kernel.
pub const WIDE: usize = 2;

/// Each block is one warp, which computes 16 × 16 elements of D.
///
/// A step is only 4 deep and must wait for the step before it. So the warp keeps two sets of sums, for
/// the even steps and the odd ones, and the tensor core works on one while the other finishes.
#[kernel(min_sm = 80)]
pub fn plain(
    a: View<f64>,
    b: View<f64>,
    c: View<f64>,
    d: ViewMut<f64>,
    shape: Shape,
    scales: [f64; 2],
) {
    let product = Product { a, b, c, d, shape, scales };
    let [a, b] = product.factors();
    let row = thread::block_idx_y() as usize * SIDE;
    let column = thread::block_idx_x() as usize * SIDE;

    let mut even = Sums::zero();
    let mut odd = Sums::zero();
    for depth in (0..shape.depth as usize).step_by(2 * f64::DEPTH) {
        let next = depth + f64::DEPTH;
        even.add_product(&Left::load(a, row, depth), &Right::load(b, column, depth));
        odd.add_product(&Left::load(a, row, next), &Right::load(b, column, next));
    }
    product.finish(even.zip_with(odd, |even, odd| even + odd), row, column);
}

/// A block fetches each slice of its factors once, into shared memory.
#[kernel(min_sm = 80, max_threads = gemm::THREADS)]
pub fn staged(
    a: View<f64>,
    b: View<f64>,
    c: View<f64>,
    d: ViewMut<f64>,
    shape: Shape,
    scales: [f64; 2],
) {
    gemm::staged::<_, WIDE>(Product { a, b, c, d, shape, scales });
}

/// A block multiplies one slice of its factors while `cp.async` fetches the next ones.
#[kernel(min_sm = 80, max_threads = gemm::THREADS, min_blocks = 1)]
pub fn tuned(
    a: View<f64>,
    b: View<f64>,
    c: View<f64>,
    d: ViewMut<f64>,
    shape: Shape,
    scales: [f64; 2],
) {
    gemm::pipelined::<_, WIDE>(Product { a, b, c, d, shape, scales });
}
