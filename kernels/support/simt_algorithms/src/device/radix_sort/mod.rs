//! A least-significant-digit radix sort, in the manner of Onesweep (Adinets and Merrill).
//!
//! A pass sorts by one byte and keeps the order of equal bytes, so the keys are sorted after the pass
//! for the highest byte. A byte is a *digit*, and its position in the key is its *place*. One kernel
//! first counts the digits in all places. Each pass then reads and writes every key once.

mod packed;
mod pass;

pub use pass::{Pass, Workspace, per_thread, sort_keys, sort_pairs, tile_len, tile_words};
use simt::prelude::*;

use super::tile::{LANES, THREADS, own_lane, own_thread, own_warp, take_ticket};
use super::unordered;
use crate::Key;

/// The values of a digit. A block has a thread for each.
pub const DIGITS: usize = THREADS as usize;

/// The counters in a block's shared memory. Each digit of each place has several, side by side. Lanes
/// use different ones, so their atomics conflict less often.
pub const COUNTERS: usize = DIGITS * LANES;

/// Finds where the keys with each digit start in each pass's output: `starts[place * DIGITS + digit]`.
/// That and `finished` start at zero. A block takes fewer than 2^32 keys.
#[inline(always)]
pub fn count_digits<K: Key, const PLACES: usize>(
    keys: View<K>,
    is_descending: bool,
    starts: ViewMut<u64>,
    finished: ViewMut<u64>,
    own: Shared<u32>,
    slot: Shared<u64>,
) {
    let copies = LANES / PLACES;
    let counter = |place: usize, digit: usize, copy: usize| {
        digit * copies + copy % copies + place * DIGITS * copies
    };
    let t = own_thread();
    unroll!(for k in 0..LANES {
        own.set(k * DIGITS + t, 0);
    });
    thread::sync_threads();

    unordered::for_each(
        keys,
        #[inline(always)]
        |key| {
            unroll!(for place in 0..PLACES {
                own.atomic_add(counter(place, key.digit(8 * place as u32) as usize, own_lane()), 1);
            });
        },
    );
    thread::sync_threads();

    // Thread `t` adds up the copies for digit `t`, and adds the total to the grid's count.
    unroll!(for place in 0..PLACES {
        let total: u32 =
            (0..copies).map(|copy| own.get(counter(place, t, copy + t / PLACES))).sum();
        starts.atomic_add(place * DIGITS + t, total.into());
    });

    // The block that finishes last turns the counts into starts, with a warp for each place.
    thread::device_fence();
    thread::sync_threads();
    let is_last = take_ticket(finished, slot) + 1 == thread::grid_dim_x() as usize;
    if is_last && own_warp() < PLACES {
        thread::device_fence();
        scan_counts(starts.slice(own_warp() * DIGITS..(own_warp() + 1) * DIGITS), is_descending);
    }
}

/// One warp's exclusive scan of one place's counts. This alone decides which way the sort goes.
#[inline(always)]
fn scan_counts(counts: ViewMut<u64>, is_descending: bool) {
    const PER_LANE: usize = DIGITS / LANES;
    let digit = |k| (own_lane() * PER_LANE + k) ^ if is_descending { DIGITS - 1 } else { 0 };
    let mut own = [0; PER_LANE];
    unroll!(for k in 0..PER_LANE {
        own[k] = counts.atomic_load(digit(k));
    });
    let mut start = warp::exclusive_scan(own.iter().sum(), 0, u64::wrapping_add);
    unroll!(for k in 0..PER_LANE {
        counts.atomic_store(digit(k), start);
        start += own[k];
    });
}
