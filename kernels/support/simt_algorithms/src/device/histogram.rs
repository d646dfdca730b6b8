//! A histogram whose speed hardly depends on the data.
//!
//! Each block counts in shared memory, which has 32 banks. Lanes of a warp that use different words of
//! one bank are served one after another: a *bank conflict*. So every bin gets as many copies of its
//! counter as there is room for, side by side. With 32, each lane has a bank to itself.

use simt::prelude::*;

use super::tile::{LANES, own_lane};
use super::unordered;
use crate::Bins;

/// The size of a block.
pub const THREADS: u32 = 1024;

/// The counters in a block's shared memory. With more bins than this, it counts in global memory.
pub const COUNTERS: usize = 256 * LANES;

/// Adds to `counts`, which starts at zero. A block takes fewer than 2^32 elements.
#[inline(always)]
pub fn count<B: Bins>(input: View<B::Item>, rule: B, counts: ViewMut<u64>, own: Shared<u32>) {
    let bins = if B::IS_A_BYTE { 256 } else { counts.len() };
    let bin_of = |item| rule.bin(item, counts.len()).filter(|&bin| bin < bins);
    if bins > COUNTERS {
        return unordered::for_each(
            input,
            #[inline(always)]
            |item| {
                if let Some(bin) = bin_of(item) {
                    counts.atomic_add(bin, 1);
                }
            },
        );
    }

    let copies = (COUNTERS / bins.next_power_of_two()).min(LANES);
    // The remainder changes nothing, and lets the compiler drop a bounds check.
    let counter = |bin: usize, copy: usize| (bin * copies + (copy & (copies - 1))) % COUNTERS;
    let t = (thread::thread_idx_x() % THREADS) as usize;
    unroll!(for k in 0..{ COUNTERS / THREADS as usize } {
        own.set(k * THREADS as usize + t, 0);
    });
    thread::sync_threads();

    unordered::for_each(
        input,
        #[inline(always)]
        |item| {
            if let Some(bin) = bin_of(item) {
                own.atomic_add(counter(bin, own_lane()), 1);
            }
        },
    );
    thread::sync_threads();

    // A thread for each bin. Each starts at its own copy, to avoid bank conflicts.
    for bin in (t..bins.min(counts.len())).step_by(THREADS as usize) {
        let total: u32 = (0..copies).map(|copy| own.get(counter(bin, copy ^ own_lane()))).sum();
        if total > 0 {
            counts.atomic_add(bin, total.into());
        }
    }
}
