//! `D = alpha × A × B + beta × C` in `Bf16`. The `gemm` crate says how the matrices lie in memory.
#![no_std]

pub mod hopper;

use gemm::{Product, Shape};
use simt::float::Bf16;
use simt::mma::{Input, Left, Right, SIDE, Sums};
use simt::prelude::*;

/// The fragments across a warp's tile in the tuned kernel.
pub const WIDE: usize = 4;

/// The side of a warp's square in [`plain`].
pub const SQUARE: u32 = 32;

/// Each block is one warp, which computes 2 × 2 fragments of D. It does four steps for four loads,
/// where one fragment would take two loads for each step.
#[kernel(min_sm = 80)]
pub fn plain(
    a: View<Bf16>,
    b: View<Bf16>,
    c: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
    scales: [f32; 2],
) {
    let product = Product { a, b, c, d, shape, scales };
    let [a, b] = product.factors();
    let top = (thread::block_idx_y() * SQUARE) as usize;
    let left = (thread::block_idx_x() * SQUARE) as usize;

    let mut sums = [Sums::zero(); 4];
    for depth in (0..shape.depth as usize).step_by(Bf16::DEPTH) {
        let rows = [Left::load(a, top, depth), Left::load(a, top + SIDE, depth)];
        let columns = [Right::load(b, left, depth), Right::load(b, left + SIDE, depth)];
        unroll!(for i in 0..4 {
            sums[i].add_product(&rows[i / 2], &columns[i % 2]);
        });
    }
    unroll!(for i in 0..4 {
        product.finish(sums[i], top + i / 2 * SIDE, left + i % 2 * SIDE);
    });
}

/// A block fetches each slice of its factors once, into shared memory.
#[kernel(min_sm = 80, max_threads = gemm::THREADS)]
pub fn staged(
    a: View<Bf16>,
    b: View<Bf16>,
    c: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
    scales: [f32; 2],
) {
    gemm::staged::<_, WIDE>(Product { a, b, c, d, shape, scales });
}

/// A block multiplies one slice of its factors while `cp.async` fetches the next ones.
#[kernel(min_sm = 80, max_threads = gemm::THREADS, min_blocks = 1)]
pub fn tuned(
    a: View<Bf16>,
    b: View<Bf16>,
    c: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
    scales: [f32; 2],
) {
    gemm::pipelined::<_, WIDE>(Product { a, b, c, d, shape, scales });
}
