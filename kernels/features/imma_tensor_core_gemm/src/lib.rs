//! `D = alpha × A × B + beta × C` in `i8`. The `gemm` crate says how the matrices lie in memory.
#![no_std]

pub mod hopper;

use gemm::{Product, Shape};
use simt::mma::{Input, Left, Right, SIDE, Sums};
use simt::prelude::*;

/// The fragments across a warp's tile in the tuned kernel.
pub const WIDE: usize = 4;

/// Each warp of a one-dimensional grid computes 16 × 16 elements of D, 32 products of bytes at a step.
///
/// The sums are 32-bit integers and nothing is rounded, so every order of adding gives the same result.
#[kernel(min_sm = 75)]
pub fn plain(
    a: View<i8>,
    b: View<i8>,
    c: View<i32>,
    d: ViewMut<i32>,
    shape: Shape,
    scales: [i32; 2],
) {
    let product = Product { a, b, c, d, shape, scales };
    let [a, b] = product.factors();
    let warp = thread::index_1d() / warp::SIZE as usize;
    let across = shape.columns as usize / SIDE;
    let (row, column) = (warp / across * SIDE, warp % across * SIDE);

    let mut sums = Sums::zero();
    for step in 0..shape.depth as usize / i8::DEPTH {
        let depth = step * i8::DEPTH;
        sums.add_product(&Left::load(a, row, depth), &Right::load(b, column, depth));
    }
    product.finish(sums, row, column);
}

/// A block multiplies one slice of its factors while `cp.async` fetches the next ones.
#[kernel(min_sm = 80, max_threads = gemm::THREADS, min_blocks = 1)]
pub fn tuned(
    a: View<i8>,
    b: View<i8>,
    c: View<i32>,
    d: ViewMut<i32>,
    shape: Shape,
    scales: [i32; 2],
) {
    gemm::pipelined::<_, WIDE>(Product { a, b, c, d, shape, scales });
}
