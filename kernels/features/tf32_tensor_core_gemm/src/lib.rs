//! `D = alpha × A × B + beta × C` in `Tf32`. The `gemm` crate says how the matrices lie in memory.
#![no_std]

pub mod hopper;

use gemm::{Product, Shape};
use simt::float::Tf32;
use simt::mma::{Input, Left, Right, SIDE, Sums};
use simt::prelude::*;

/// The fragments across a warp's tile in the tuned kernel.
pub const WIDE: usize = 4;

/// The fragments of a warp's strip in [`plain`].
pub const STRIP: usize = 4;

/// Each block is one warp, which computes a strip of D from left to right. A step is only 8 deep, so it
/// pays to use each fragment of A for the whole strip.
#[kernel(min_sm = 80)]
pub fn plain(
    a: View<Tf32>,
    b: View<Tf32>,
    c: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
    scales: [f32; 2],
) {
    let product = Product { a, b, c, d, shape, scales };
    let [a, b] = product.factors();
    let row = thread::block_idx_y() as usize * SIDE;
    let column = |place: usize| (thread::block_idx_x() as usize * STRIP + place) * SIDE;

    let mut strip = [Sums::zero(); STRIP];
    for depth in (0..shape.depth as usize).step_by(Tf32::DEPTH) {
        let rows = Left::load(a, row, depth);
        unroll!(for place in 0..STRIP {
            strip[place].add_product(&rows, &Right::load(b, column(place), depth));
        });
    }
    unroll!(for place in 0..STRIP {
        product.finish(strip[place], row, column(place));
    });
}

/// A block fetches each slice of its factors once, into shared memory.
#[kernel(min_sm = 80, max_threads = gemm::THREADS)]
pub fn staged(
    a: View<Tf32>,
    b: View<Tf32>,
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
    a: View<Tf32>,
    b: View<Tf32>,
    c: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
    scales: [f32; 2],
) {
    gemm::pipelined::<_, WIDE>(Product { a, b, c, d, shape, scales });
}
