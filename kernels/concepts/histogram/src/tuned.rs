//! A histogram whose speed does not depend on the data.
//!
//! Shared memory has 32 banks. Lanes of a warp that use different words of one bank are served one after
//! another: a *bank conflict*. Here every bin has 32 counters, one in each bank, and a lane uses only
//! the one in its own bank. So there are no bank conflicts, whatever the bytes are.

use simt::prelude::*;

use crate::{BINS, THREADS, count_own_share};

const LANES: usize = warp::SIZE as usize;

/// The 16-byte loads that a thread starts before it counts the first.
const IN_FLIGHT: usize = 4;

/// As [`count_in_shared`](crate::count_in_shared).
#[kernel(max_threads = THREADS)]
pub fn count_in_columns(bytes: View<u8>, counts: ViewMut<u32>) {
    let own = shared_array![[u32; LANES]; BINS];
    let warp = thread::thread_idx_x() as usize / LANES;
    let lane = warp::lane_id() as usize;
    const WARPS: usize = THREADS as usize / LANES;
    unroll!(for k in 0..{ BINS / WARPS } {
        own.row(k * WARPS + warp).set(lane, 0);
    });
    thread::sync_threads();

    let (head, tiles, tail) = bytes.align_to::<[Vec4<u32>; IN_FLIGHT * LANES]>();
    let mut tile = thread::index_1d() / LANES;
    while tile < tiles.len() {
        let mut quads = [Vec4([0; 4]); IN_FLIGHT];
        unroll!(for k in 0..IN_FLIGHT {
            quads[k] = tiles.row(tile).get(k * LANES + lane);
        });
        // A byte is below 256 and a lane below 32, so the compiler drops both bounds checks.
        unroll!(for k in 0..{ 16 * IN_FLIGHT } {
            let byte = quads[k / 16].0[k / 4 % 4] >> (k % 4 * 8) & 0xff;
            own.row(byte).atomic_add(lane, 1);
        });
        tile += thread::count_1d() / LANES;
    }
    // The bytes before and after the aligned tiles are under 2 KiB each, so global atomics will do.
    count_own_share(head, counts);
    count_own_share(tail, counts);
    thread::sync_threads();

    // A thread for each bin. Each starts at its own column, to avoid bank conflicts.
    let bin = thread::thread_idx_x() as usize;
    if bin < BINS {
        let mut total = 0;
        unroll!(for k in 0..LANES {
            total += own.row(bin).get(lane ^ k);
        });
        counts.atomic_add(bin, total);
    }
}
