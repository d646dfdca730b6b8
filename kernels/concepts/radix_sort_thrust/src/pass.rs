//! One pass: a block sorts a tile by one digit in shared memory, and writes each digit's run to its
//! place in the output.
//!
//! That place depends on how many keys with that digit all earlier tiles have. This is decoupled
//! look-back, as in the `scan` sample: each block publishes its counts as soon as it has them, and
//! later reads those of the earlier blocks.

use simt::prelude::*;

use crate::{DIGITS, THREADS, digit};

const LANES: usize = warp::SIZE as usize;
const WARPS: usize = DIGITS / LANES;

/// The keys that a block of [`sort_keys`] takes.
pub const KEY_TILE: usize = 28 * DIGITS;
/// The pairs that a block of [`sort_pairs`] takes.
pub const PAIR_TILE: usize = 16 * DIGITS;

// A status word has two flags above a count. With `TILE_COUNT`, the count is of that tile's keys with
// the digit. With `RUN_END`, it is where the digit's run ends in the output after that tile.
const TILE_COUNT: u32 = 1 << 30;
const RUN_END: u32 = 2 << 30;

/// What a pass needs beside the data.
#[derive(Clone, Copy)]
struct Tally {
    /// Which byte is the digit.
    place: u32,
    /// How many keys in all have each digit.
    totals: View<u32>,
    /// A row for each block, which starts at zero.
    status: ViewMut<[u32; DIGITS]>,
    /// A row for each warp, and one for the block.
    counters: Shared<[u32; DIGITS]>,
}

/// Sorts `keys` by byte number `place`. `counts` comes from [`count_digits`](crate::count_digits).
#[kernel(max_threads = THREADS, min_blocks = 4)]
pub fn sort_keys(
    keys: View<u32>,
    place: u32,
    counts: View<[u32; DIGITS]>,
    status: ViewMut<[u32; DIGITS]>,
    sorted: ViewMut<u32>,
) {
    let tile = shared_array![u32; KEY_TILE];
    let tally = Tally {
        place,
        totals: counts.row(place),
        status,
        counters: shared_array![[u32; DIGITS]; WARPS + 1],
    };
    let own = load::<{ KEY_TILE / DIGITS }>(keys);
    sort_tile(own, tally, |k, rank| tile.set(rank, own[k]));
    for_each_place::<{ KEY_TILE / DIGITS }>(tile, keys.len(), tally, |_, key, place| {
        sorted.set(place, key)
    });
}

/// The same, and each key's value moves with it.
#[kernel(max_threads = THREADS, min_blocks = 4)]
pub fn sort_pairs(
    keys: View<u32>,
    values: View<u32>,
    place: u32,
    counts: View<[u32; DIGITS]>,
    status: ViewMut<[u32; DIGITS]>,
    sorted_keys: ViewMut<u32>,
    sorted_values: ViewMut<u32>,
) {
    let key_tile = shared_array![u32; PAIR_TILE];
    let value_tile = shared_array![u32; PAIR_TILE];
    let tally = Tally {
        place,
        totals: counts.row(place),
        status,
        counters: shared_array![[u32; DIGITS]; WARPS + 1],
    };
    let own_keys = load::<{ PAIR_TILE / DIGITS }>(keys);
    let own_values = load::<{ PAIR_TILE / DIGITS }>(values);
    sort_tile(own_keys, tally, |k, rank| {
        key_tile.set(rank, own_keys[k]);
        value_tile.set(rank, own_values[k]);
    });
    for_each_place::<{ PAIR_TILE / DIGITS }>(key_tile, keys.len(), tally, |rank, key, place| {
        sorted_keys.set(place, key);
        sorted_values.set(place, value_tile.get(rank));
    });
}

/// Loads this thread's keys. Each warp takes a contiguous part of the tile, and each lane every 32nd key
/// of that, so the loads are coalesced. Past the end it pads with `u32::MAX`, which sorts last.
#[inline(always)]
fn load<const N: usize>(all: View<u32>) -> [u32; N] {
    let first = thread::index_1d() / LANES * N * LANES;
    let rest = all.slice(first.min(all.len())..all.len());
    let lane = warp::lane_id() as usize;
    let mut own = [u32::MAX; N];
    if rest.len() >= N * LANES {
        unroll!(for k in 0..N {
            own[k] = rest.get(k * LANES + lane);
        });
    } else {
        unroll!(for k in 0..N {
            if k * LANES + lane < rest.len() {
                own[k] = rest.get(k * LANES + lane);
            }
        });
    }
    own
}

/// Calls `put` with each key's index in `keys` and its *rank*, which is its position in the sorted tile.
///
/// It leaves an offset for each digit in the block's row of counters. A key's rank plus its digit's
/// offset is its position in the output.
#[inline(always)]
fn sort_tile<const N: usize>(keys: [u32; N], tally: Tally, put: impl Fn(usize, u32)) {
    let Tally { place, totals, status, counters } = tally;
    let t = thread::thread_idx_x() as usize % DIGITS;
    let lane = warp::lane_id();
    let own_counters = counters.row(t / LANES);
    let block_row = counters.row(WARPS);

    // Each warp counts its digits.
    unroll!(for k in 0..{ DIGITS / LANES } {
        own_counters.set(k * LANES + lane as usize, 0);
    });
    warp::sync_warp(warp::FULL_MASK);
    unroll!(for k in 0..N {
        own_counters.atomic_add(digit(keys[k], place), 1);
    });
    thread::sync_threads();

    // Thread `t` handles digit `t`. It publishes the tile's count, and then a prefix sum turns each
    // warp's count into the rank of that warp's first key with the digit.
    let mut count = 0;
    unroll!(for warp in 0..WARPS {
        count += counters.row(warp).get(t);
    });
    let tile = thread::block_idx_x();
    status.row(tile).atomic_store(t, TILE_COUNT | count);
    let [first_rank, first_place] = sum_before([count, totals.get(t)], block_row);
    let mut rank = first_rank;
    unroll!(for warp in 0..WARPS {
        let next = rank + counters.row(warp).get(t);
        counters.row(warp).set(t, rank);
        rank = next;
    });
    thread::sync_threads();

    // The compiler would keep every digit from the counting above, and run out of registers. It cannot
    // see through a shuffle, so it works them out again.
    let place = warp::shuffle_idx(warp::FULL_MASK, place, 0, warp::SIZE);
    // Lanes with the same digit take the next ranks in lane order, which is what keeps the sort stable.
    unroll!(for k in 0..N {
        let digit = digit(keys[k], place);
        let peers = warp::match_byte(digit as u8);
        // `peers` has a bit for each lane with this digit. The highest of them reserves ranks for all.
        let leader = 31 - peers.leading_zeros();
        let mut first = 0;
        // The number of peers up to and including this lane.
        let through_own = (peers << (31 - lane)).count_ones();
        if lane == leader {
            first = own_counters.atomic_add(digit, through_own);
        }
        let rank = warp::shuffle_idx(warp::FULL_MASK, first, leader, warp::SIZE) + through_own - 1;
        // The rank is always in range. The `min` proves that to the compiler, which drops a bounds check.
        put(k, rank.min(N as u32 * THREADS - 1));
    });

    // By now the earlier tiles have had time to publish.
    let start = look_back(status, t, first_place);
    status.row(tile).atomic_store(t, RUN_END | (start + count));
    block_row.set(t, start.wrapping_sub(first_rank));
    thread::sync_threads();
}

/// An exclusive scan of two values at once: their sums over all earlier threads of the block.
#[inline(always)]
fn sum_before(own: [u32; 2], scratch: Shared<u32>) -> [u32; 2] {
    let add = |[a, b]: [u32; 2], [c, d]: [u32; 2]| [a + c, b + d];
    let warp = thread::thread_idx_x() as usize / LANES % WARPS;
    let through = warp::inclusive_scan(own, add);
    if warp::lane_id() == warp::SIZE - 1 {
        scratch.set(2 * warp, through[0]);
        scratch.set(2 * warp + 1, through[1]);
    }
    thread::sync_threads();
    let mut before = [through[0] - own[0], through[1] - own[1]];
    unroll!(for earlier in 0..WARPS {
        if earlier < warp {
            before = add(before, [scratch.get(2 * earlier), scratch.get(2 * earlier + 1)]);
        }
    });
    before
}

/// Where this tile's run of `digit` starts in the output, given where the first tile's does.
#[inline(always)]
fn look_back(status: ViewMut<[u32; DIGITS]>, digit: usize, first_place: u32) -> u32 {
    let mut tile = thread::block_idx_x();
    let mut before = 0;
    while tile > 0 {
        let seen = status.row(tile - 1).atomic_load(digit);
        before += seen % TILE_COUNT;
        if seen >= RUN_END {
            return before;
        }
        // Go back one tile, unless this one has published nothing yet. Then spin until it has.
        tile -= u32::from(seen >= TILE_COUNT);
    }
    first_place + before
}

/// Calls `write` with the rank, key and place of this thread's share of the sorted tile. Neighbouring
/// ranks mostly have neighbouring places, so the stores are coalesced.
#[inline(always)]
fn for_each_place<const N: usize>(
    tile: Shared<u32>,
    len: usize,
    tally: Tally,
    write: impl Fn(u32, u32, u32),
) {
    let real_keys = (len - thread::block_idx_x() as usize * N * DIGITS) as u32;
    unroll!(for k in 0..N {
        let rank = k as u32 * THREADS + thread::thread_idx_x() % THREADS;
        let key = tile.get(rank);
        let place = tally.counters.row(WARPS).get(digit(key, tally.place)).wrapping_add(rank);
        if rank < real_keys {
            write(rank, key, place);
        }
    });
}
