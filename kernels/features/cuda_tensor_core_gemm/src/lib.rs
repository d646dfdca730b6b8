//! `D = alpha × A × B + beta × C` in `F16`. The `gemm` crate says how the matrices lie in memory.
#![no_std]

pub mod hopper;

use gemm::{Product, Shape};
use simt::float::F16;
use simt::mma::{Input, Left, Right, SIDE, Sums};
use simt::prelude::*;

/// The fragments across a warp's tile in the tuned kernel.
pub const WIDE: usize = 4;

/// The warps of a block of [`plain`], each below the last.
pub const WARPS: u32 = 4;

/// Each warp computes 16 × 16 elements of D, with its fragments straight from global memory.
#[kernel(min_sm = 75)]
pub fn plain(
    a: View<F16>,
    b: View<F16>,
    c: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
    scales: [f32; 2],
) {
    let product = Product { a, b, c, d, shape, scales };
    let [a, b] = product.factors();
    // The warp is the unit here. Its 32 lanes all run these lines with the same row and column.
    let row = (thread::block_idx_y() * WARPS + thread::thread_idx_y()) as usize * SIDE;
    let column = thread::block_idx_x() as usize * SIDE;

    let mut sums = Sums::zero();
    for depth in (0..shape.depth as usize).step_by(F16::DEPTH) {
        sums.add_product(&Left::load(a, row, depth), &Right::load(b, column, depth));
    }
    product.finish(sums, row, column);
}

/// A block multiplies one slice of its factors while `cp.async` fetches the next ones.
#[kernel(min_sm = 80, max_threads = gemm::THREADS, min_blocks = 1)]
pub fn tuned(
    a: View<F16>,
    b: View<F16>,
    c: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
    scales: [f32; 2],
) {
    gemm::pipelined::<_, WIDE>(Product { a, b, c, d, shape, scales });
}
