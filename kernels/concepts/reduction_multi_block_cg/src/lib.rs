//! Sums an array in one launch.
//!
//! Without a barrier across blocks, a sum takes two launches: one for each block's share, and one
//! to add those up. `grid::sync` puts both in one kernel.
#![no_std]

mod tuned;

use core::ops::Add;

use simt::prelude::*;
use simt::space::Space;
pub use tuned::{BATCH, sum_tuned};

/// Writes the sum of `input` to `total[0]`. `partials` has an element for each block, and a block
/// is a whole number of warps.
#[kernel(max_threads = 1024)]
pub fn sum_plain(input: View<f32>, partials: ViewMut<f64>, total: ViewMut<f64>) {
    // The grid is only as large as fits on the GPU, so each thread takes many elements, in a
    // grid-stride loop. Neighbouring threads take neighbouring ones, so a warp's loads are coalesced.
    let sum = sum_strided(input, thread::index_1d(), thread::count_1d());
    sum_over_grid(sum, shared_array![f64; 32], partials, total);
}

/// Adds up elements `i`, `i + stride`, `i + 2 * stride` and so on.
#[inline(always)]
fn sum_strided<T: Element + Into<f64>>(
    values: View<T, impl Space>,
    mut i: usize,
    stride: usize,
) -> f64 {
    let mut sum = 0.0;
    while i < values.len() {
        sum += values.get(i).into();
        i += stride;
    }
    sum
}

/// Adds up every thread's `sum`.
#[inline(always)]
fn sum_over_grid(sum: f64, scratch: Shared<f64>, partials: ViewMut<f64>, total: ViewMut<f64>) {
    let rank = thread::thread_idx_x();
    let block = thread::block_idx_x();
    let sum = sum_over_block(sum, scratch);
    if rank == 0 {
        partials.set(block, sum);
    }

    // After this, every partial sum has been written and can be seen.
    grid::sync();

    if block == 0 {
        let share = sum_strided(partials, rank as usize, thread::block_dim_x() as usize);
        let sum = sum_over_block(share, scratch);
        if rank == 0 {
            total.set(0, sum);
        }
    }
}

/// Gives thread 0 the sum of the block's values.
#[inline(always)]
fn sum_over_block(value: f64, scratch: Shared<f64>) -> f64 {
    let warp = thread::thread_idx_x() / warp::SIZE;
    let lane = warp::lane_id();
    let sum = warp::reduce(value, Add::add);
    if lane == 0 {
        scratch.set(warp, sum);
    }

    // The first warp must not read the others' sums before they are written.
    thread::sync_threads();

    if warp > 0 {
        return 0.0;
    }
    let warps = thread::block_dim_x() / warp::SIZE;
    warp::reduce(if lane < warps { scratch.get(lane) } else { 0.0 }, Add::add)
}
