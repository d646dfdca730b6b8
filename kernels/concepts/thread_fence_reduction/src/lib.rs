//! Sums an array in one ordinary launch: the block that finishes last adds up all the blocks' sums.
//!
//! No block waits for another, so unlike a grid sync this works with any number of them.
#![no_std]

use core::ops::Add;

use simt::prelude::*;
use simt::space::Space;

/// Writes each block's share of the sum to `sums`. A second launch, of one block, adds those up.
#[kernel(max_threads = 1024)]
pub fn sum_blocks(input: View<f32>, sums: ViewMut<f32>) {
    let scratch = shared_array![f32; 32];
    let sum = sum_over_block(input, thread::index_1d(), thread::count_1d(), scratch);
    if thread::thread_idx_x() == 0 {
        sums.set(thread::block_idx_x(), sum);
    }
}

/// Writes the sum of `input` to `total[0]`. `sums` has an element for each block. `tickets[0]` is
/// zero before the launch, and after it.
#[kernel(max_threads = 1024)]
pub fn sum_with_fence(
    input: View<f32>,
    sums: ViewMut<f32>,
    tickets: ViewMut<u32>,
    total: ViewMut<f32>,
) {
    let t = thread::thread_idx_x();
    let scratch = shared_array![f32; 32];
    let sum = sum_over_block(input, thread::index_1d(), thread::count_1d(), scratch);

    let mut is_last = false;
    if t == 0 {
        sums.set(thread::block_idx_x(), sum);
        // Other blocks may see two writes in either order. With this fence, whoever sees that the
        // ticket is taken can also see the sum.
        thread::device_fence();
        is_last = tickets.atomic_add(0, 1) == thread::grid_dim_x() - 1;
    }
    if is_last {
        // The first fence is a release, and this is the matching acquire. It makes sure that the sums
        // are read after the ticket, and not from a stale cache line.
        thread::device_fence();
    }

    // Only thread 0 knows whether this block is the last. The barrier tells the other threads, orders
    // their reads after its fence, and frees `scratch` for a second use.
    if thread::sync_threads_count(is_last) == 0 {
        return;
    }
    let sum = sum_over_block(sums, t as usize, thread::block_dim_x() as usize, scratch);
    if t == 0 {
        total.set(0, sum);
        // Every block has its ticket, so the counter can be reset. The next launch then needs no clearing.
        tickets.atomic_store(0, 0);
    }
}

/// Each thread adds up elements `i`, `i + stride` and so on, and thread 0 gets the sum of them all.
/// The block is a whole number of warps.
#[inline(always)]
fn sum_over_block(
    values: View<f32, impl Space>,
    mut i: usize,
    stride: usize,
    scratch: Shared<f32>,
) -> f32 {
    let mut sum = 0.0;
    while i < values.len() {
        sum += values.get(i);
        i += stride;
    }

    let warp = thread::thread_idx_x() / warp::SIZE;
    let lane = warp::lane_id();
    sum = warp::reduce(sum, Add::add);
    if lane == 0 {
        scratch.set(warp, sum);
    }
    // The first warp must not read the others' sums before they are written.
    thread::sync_threads();
    if warp == 0 {
        let warps = thread::block_dim_x() / warp::SIZE;
        sum = warp::reduce(if lane < warps { scratch.get(lane) } else { 0.0 }, Add::add);
    }
    sum
}
