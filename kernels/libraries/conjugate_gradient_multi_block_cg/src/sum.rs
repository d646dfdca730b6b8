//! A sum over the whole grid, of which every thread gets the very same bits.
//!
//! Floating-point sums depend on their order. Here every block adds the same numbers in the same
//! order, which also makes a run repeatable, as atomic additions would not.

use core::ops::Add;

use simt::prelude::*;

use crate::THREADS;

pub(crate) const WARPS: usize = (THREADS / warp::SIZE) as usize;

/// Adds up `value` over the grid, and is a grid sync too. `of_blocks` has an element for each block,
/// and may be used again only after another grid sync.
#[inline(always)]
pub(crate) fn grid_sum(value: f64, of_warps: Shared<f64>, of_blocks: ViewMut<f64>) -> f64 {
    let t = thread::thread_idx_x() as usize;
    let of_block = block_sum(value, of_warps);
    if t == 0 {
        of_blocks.set(thread::block_idx_x(), of_block);
    }
    grid::sync();
    let share = (t..of_blocks.len()).step_by(THREADS as usize);
    block_sum(share.fold(0.0, |sum, block| sum + of_blocks.get(block)), of_warps)
}

#[inline(always)]
fn block_sum(value: f64, of_warps: Shared<f64>) -> f64 {
    let of_warp = warp::reduce(value, Add::add);
    if warp::lane_id() == 0 {
        of_warps.set(thread::thread_idx_x() / warp::SIZE, of_warp);
    }
    thread::sync_threads();
    let sum = (0..WARPS).fold(0.0, |sum, warp| sum + of_warps.get(warp));
    // The next sum must not overwrite these before all have read them.
    thread::sync_threads();
    sum
}
