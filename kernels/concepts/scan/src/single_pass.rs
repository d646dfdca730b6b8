//! The scan in one launch, which reads the input once: decoupled look-back (Merrill and Garland).
//!
//! A block publishes its own tile's sum at once. It then adds up its predecessors' sums, backwards,
//! until it meets one that has published a *running sum*: the sum of that tile and all before it (the
//! paper's inclusive prefix). Then it publishes its own running sum.
//!
//! CUDA does not promise that blocks start in the order of their indices. So a block takes a *ticket*
//! from a counter, and that is its tile's number. Then it waits only for blocks that are already running.

use simt::prelude::*;

use crate::tile::{self, THREADS, WARPS, scan_tile};

/// The elements that a block of [`scan_small_tiles`] takes.
pub const SMALL_TILE: usize = tile::len(1);

// A tile's status has a sum in its low half, and a flag above that says which sum it is. Zero means that
// nothing is published yet. One atomic word holds both the flag and the sum, so no fence is needed.
const TILE_SUM: u64 = 1 << 32;
const RUNNING_SUM: u64 = 2 << 32;

/// Scans a tile in each block. `status` has an element for each block. It and `tickets` start at zero.
#[kernel(max_threads = THREADS)]
pub fn scan_small_tiles(
    input: View<u32>,
    tickets: ViewMut<u32>,
    status: ViewMut<u64>,
    output: ViewMut<u32>,
) {
    let ticket = shared_array![u32; 1];
    if thread::thread_idx_x() == 0 {
        ticket.set(0, tickets.atomic_add(0, 1));
    }
    thread::sync_threads();
    let tile = ticket.get(0);
    scan_tile::<1>(input, output, tile as usize, shared_array![[u32; WARPS]; 2], |sum| {
        look_back(status, tile, sum)
    });
}

/// One warp finds the sum of all earlier tiles, looking at 32 of them at a time.
#[inline(always)]
fn look_back(status: ViewMut<u64>, tile: u32, own_sum: u32) -> u32 {
    let lane = warp::lane_id();
    if lane == 0 {
        status.atomic_store(tile, TILE_SUM | u64::from(own_sum));
    }
    // `before` is the sum of the tiles from `nearest` up to, but not including, this block's.
    let mut before = 0u32;
    let mut nearest = tile;
    loop {
        // Before the first tile, the running sum is zero.
        let seen =
            if lane < nearest { status.atomic_load(nearest - 1 - lane) } else { RUNNING_SUM };
        // Only the tiles back to the nearest running sum count. Spin until all of those have published.
        let running = warp::ballot(warp::FULL_MASK, seen >= RUNNING_SUM);
        let is_needed = lane <= running.trailing_zeros();
        if warp::any(warp::FULL_MASK, is_needed && seen < TILE_SUM) {
            continue;
        }
        before = before
            .wrapping_add(warp::reduce(if is_needed { seen as u32 } else { 0 }, u32::wrapping_add));
        if running != 0 {
            break;
        }
        nearest -= warp::SIZE;
    }
    if lane == 0 {
        status.atomic_store(tile, RUNNING_SUM | u64::from(before.wrapping_add(own_sum)));
    }
    before
}
