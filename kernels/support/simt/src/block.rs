//! Reductions and scans across a whole block, of any element and with any operator.
//!
//! Every thread of the block makes the same call, as for [`sync_threads`]. The block can have any
//! size and shape. Values are combined in the order of the threads, x first, so `combine` must be
//! associative and need not be commutative. Float sums are the same on every run.
//!
//! `scratch` needs an element for each warp, so 32 always do. It is free again after the call.
//!
//! ```
//! use simt::block;
//! use simt::prelude::*;
//!
//! /// Divides each block's values by the largest of them.
//! #[kernel]
//! fn normalise(values: ViewMut<f32>) {
//!     let scratch = shared_array![f32; 32];
//!     let value = values.get(thread::index_1d());
//!     let largest = block::reduce(scratch, value, f32::max);
//!     values.set(thread::index_1d(), value / largest);
//! }
//! ```

use crate::failure::fail;
use crate::thread::{self, sync_threads};
use crate::{Element, Shared, warp};

/// Combines the values of all threads, and gives every thread the result.
#[inline(always)]
#[track_caller]
pub fn reduce<T: Element>(scratch: Shared<T>, value: T, combine: impl Fn(T, T) -> T) -> T {
    scan_each_warp(scratch, value, &combine);
    let total = fold_warps(scratch, thread_count().div_ceil(warp::SIZE), &combine);
    sync_threads();
    total
}

/// Gives each thread the values of all threads up to and including itself, combined.
#[inline(always)]
#[track_caller]
pub fn inclusive_scan<T: Element>(scratch: Shared<T>, value: T, combine: impl Fn(T, T) -> T) -> T {
    let within_warp = scan_each_warp(scratch, value, &combine);
    after_earlier_warps(scratch, within_warp, combine)
}

/// Gives each thread the values of all threads before it, combined. The first gets `identity`, which
/// must change nothing that it is combined with.
#[inline(always)]
#[track_caller]
pub fn exclusive_scan<T: Element>(
    scratch: Shared<T>,
    value: T,
    identity: T,
    combine: impl Fn(T, T) -> T,
) -> T {
    let inclusive = scan_each_warp(scratch, value, &combine);
    after_earlier_warps(scratch, warp::previous_lane(inclusive, identity), combine)
}

/// An inclusive scan within each warp. Afterwards `scratch` holds each warp's total.
#[inline(always)]
#[track_caller]
fn scan_each_warp<T: Element>(scratch: Shared<T>, value: T, combine: impl Fn(T, T) -> T) -> T {
    let warps = thread_count().div_ceil(warp::SIZE);
    if scratch.len() < warps as usize {
        fail!(
            c"the scratch needs an element for each warp",
            "the scratch has {} elements, and needs one for each of {warps} warps",
            scratch.len()
        );
    }
    let scanned = warp::inclusive_scan(value, combine);
    if warp::lane_id() == warp::SIZE - 1 || rank() == thread_count() - 1 {
        scratch.set(rank() / warp::SIZE, scanned);
    }
    sync_threads();
    scanned
}

#[inline(always)]
#[track_caller]
fn after_earlier_warps<T: Element>(scratch: Shared<T>, own: T, combine: impl Fn(T, T) -> T) -> T {
    let result = match rank() / warp::SIZE {
        0 => own,
        earlier => combine(fold_warps(scratch, earlier, &combine), own),
    };
    sync_threads();
    result
}

/// The totals of the first `warps`, combined. All lanes read the same one, which is a broadcast.
#[inline(always)]
#[track_caller]
fn fold_warps<T: Element>(scratch: Shared<T>, warps: u32, combine: impl Fn(T, T) -> T) -> T {
    let mut total = scratch.get(0);
    for warp in 1..warps {
        total = combine(total, scratch.get(warp));
    }
    total
}

#[inline(always)]
fn rank() -> u32 {
    let index = thread::thread_idx();
    let size = thread::block_dim();
    (index.z * size.y + index.y) * size.x + index.x
}

#[inline(always)]
fn thread_count() -> u32 {
    let size = thread::block_dim();
    size.x * size.y * size.z
}
