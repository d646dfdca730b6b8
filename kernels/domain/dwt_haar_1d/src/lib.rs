//! The orthonormal Haar wavelet decomposition.
//!
//! A *level* turns each pair of values into their sum and their difference, both over `sqrt(2)`. The
//! differences are that level's *details*. The sums, its *approximation*, are the next level's input.
//!
//! A level with `n` details stores them at `n..2 * n` of the coefficients. Each kernel does some levels,
//! and leaves an approximation for the next launch.
#![no_std]

mod tuned;

use core::f32::consts::FRAC_1_SQRT_2;

use simt::prelude::*;
pub use tuned::{LARGE_TILE, TILE_THREADS, levels_in_registers};

/// The size of a block of the two kernels here.
pub const THREADS: u32 = 512;
/// The values that a block of [`levels_in_shared_memory`] reduces to one.
pub const TILE: usize = 2 * THREADS as usize;

/// The approximation and the detail of a pair.
#[inline(always)]
fn split(first: f32, second: f32) -> (f32, f32) {
    ((first + second) * FRAC_1_SQRT_2, (first - second) * FRAC_1_SQRT_2)
}

/// Stores a value for the next launch. The very last approximation has no next, and is coefficient 0.
#[inline(always)]
fn leave(index: usize, value: f32, approximation: ViewMut<f32>, coefficients: ViewMut<f32>) {
    let place = if approximation.len() == 1 { coefficients } else { approximation };
    place.set(index, value);
}

/// One level, with a thread for each pair.
#[kernel]
pub fn one_level(input: View<f32>, approximation: ViewMut<f32>, coefficients: ViewMut<f32>) {
    let pair = thread::index_1d();
    let pairs = input.len() / 2;
    if pair < pairs {
        let (sum, detail) = split(input.get(2 * pair), input.get(2 * pair + 1));
        leave(pair, sum, approximation, coefficients);
        coefficients.set(pairs + pair, detail);
    }
}

/// Up to ten levels, with a block for each tile and a thread for each of its pairs.
#[kernel(max_threads = THREADS)]
pub fn levels_in_shared_memory(
    input: View<f32>,
    approximation: ViewMut<f32>,
    coefficients: ViewMut<f32>,
) {
    let pyramid = shared_array![f32; TILE];
    let pair = thread::index_1d();
    let (sum, detail) = split(input.get(2 * pair), input.get(2 * pair + 1));
    coefficients.set(input.len() / 2 + pair, detail);
    finish_tile(sum, pyramid, approximation, coefficients);
}

/// The levels that take a block from a value in each thread down to one value.
///
/// An approximation of `n` values lies at `n..2 * n` of `pyramid`. So a level never overwrites its input,
/// and one barrier is enough for it.
#[inline(always)]
fn finish_tile(
    mut value: f32,
    pyramid: Shared<f32>,
    approximation: ViewMut<f32>,
    coefficients: ViewMut<f32>,
) {
    let t = thread::thread_idx_x();
    let mut width = thread::block_dim_x();
    while width > 1 {
        if t < width {
            pyramid.set(width + t, value);
        }
        thread::sync_threads();
        width /= 2;
        if t < width {
            let first = 2 * (width + t);
            let (sum, detail) = split(pyramid.get(first), pyramid.get(first + 1));
            let details = width * thread::grid_dim_x();
            coefficients.set(details + width * thread::block_idx_x() + t, detail);
            value = sum;
        }
    }
    if t == 0 {
        leave(thread::block_idx_x() as usize, value, approximation, coefficients);
    }
}
