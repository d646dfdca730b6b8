//! Steps 0 to 4 make the tree of additions cheaper. Each gives thread 0 the sum of its block's share.

use simt::prelude::*;

use crate::Number;

/// Step 0: every second thread adds its neighbour's element, then every fourth, and so on.
///
/// The threads that work are spread over all the warps, and a warp takes as long for one lane as
/// for 32. This is *warp divergence*.
#[inline(always)]
pub(crate) fn divergent<T: Number>(input: View<T>, tree: Shared<T>) -> T {
    let t = thread::thread_idx_x();
    let threads = thread::block_dim_x();
    tree.set(t, get_or_zero(input, thread::index_1d()));
    let mut gap = 1;
    while gap < threads {
        // Each level reads what other threads wrote in the level before.
        thread::sync_threads();
        if t.is_multiple_of(2 * gap) {
            tree.set(t, tree.get(t) + tree.get(t + gap));
        }
        gap *= 2;
    }
    tree.get(t)
}

/// Step 1: the same additions, done by the first threads, so that whole warps can skip a level.
///
/// But neighbouring lanes are now `2 * gap` elements apart. Shared memory has 32 banks, and lanes
/// that use different words of one bank are served one after another. This is a *bank conflict*.
#[inline(always)]
pub(crate) fn strided<T: Number>(input: View<T>, tree: Shared<T>) -> T {
    let t = thread::thread_idx_x();
    let threads = thread::block_dim_x();
    tree.set(t, get_or_zero(input, thread::index_1d()));
    let mut gap = 1;
    while gap < threads {
        thread::sync_threads();
        let i = 2 * gap * t;
        if i < threads {
            tree.set(i, tree.get(i) + tree.get(i + gap));
        }
        gap *= 2;
    }
    tree.get(t)
}

/// Step 2: sequential addressing. Add the upper half onto the lower, so that neighbouring lanes use
/// neighbouring banks and there are no conflicts.
#[inline(always)]
pub(crate) fn sequential<T: Number>(input: View<T>, tree: Shared<T>) -> T {
    fold_in_halves(get_or_zero(input, thread::index_1d()), tree)
}

/// Step 3: half of step 2's threads only loaded. Launch half as many, and let each load two.
#[inline(always)]
pub(crate) fn add_on_load<T: Number>(input: View<T>, tree: Shared<T>) -> T {
    fold_in_halves(sum_of_two(input), tree)
}

/// Step 4: with shuffles, a warp's lanes read each other's registers. The block needs only one barrier.
#[inline(always)]
pub(crate) fn shuffles<T: Number>(input: View<T>, scratch: Shared<T>) -> T {
    sum_over_block(sum_of_two(input), scratch)
}

/// The last block may reach past the end. Its spare threads add nothing.
#[inline(always)]
fn get_or_zero<T: Number>(input: View<T>, i: usize) -> T {
    if i < input.len() { input.get(i) } else { T::default() }
}

/// Adds two elements that are a block's width apart, so that both loads are coalesced.
#[inline(always)]
fn sum_of_two<T: Number>(input: View<T>) -> T {
    let threads = thread::block_dim_x() as usize;
    let i = 2 * threads * thread::block_idx_x() as usize + thread::thread_idx_x() as usize;
    get_or_zero(input, i) + get_or_zero(input, i + threads)
}

#[inline(always)]
fn fold_in_halves<T: Number>(mut sum: T, tree: Shared<T>) -> T {
    let t = thread::thread_idx_x();
    tree.set(t, sum);
    let mut half = thread::block_dim_x() / 2;
    while half > 0 {
        thread::sync_threads();
        if t < half {
            sum = sum + tree.get(t + half);
            tree.set(t, sum);
        }
        half /= 2;
    }
    sum
}

/// Gives thread 0 the block's sum. Each warp sums its own values, and the first warp sums the results.
#[inline(always)]
pub(crate) fn sum_over_block<T: Number>(value: T, scratch: Shared<T>) -> T {
    let warp = thread::thread_idx_x() / warp::SIZE;
    let lane = warp::lane_id();
    let sum = sum_over_warp(value);
    if lane == 0 {
        scratch.set(warp, sum);
    }

    // The first warp must not read the others' sums before they are written.
    thread::sync_threads();

    if warp > 0 {
        return sum;
    }
    let warps = thread::block_dim_x() / warp::SIZE;
    sum_over_warp(if lane < warps { scratch.get(lane) } else { T::default() })
}

#[inline(always)]
fn sum_over_warp<T: Number>(mut value: T) -> T {
    unroll!(for step in 0..5 {
        value = value + warp::shuffle_down(warp::FULL_MASK, value, 16 >> step, warp::SIZE);
    });
    value
}
