//! One block scans one tile, in registers.
//!
//! Each warp takes `ROWS` consecutive rows of 128 elements. Each lane takes a *quad*, four neighbouring
//! elements, of every row. So a row is one coalesced load of 16 bytes for each lane, and all of a
//! thread's loads are in flight at once.

use simt::prelude::*;
use simt::space::Space;

/// The size of every block.
pub const THREADS: u32 = 256;

const LANES: usize = warp::SIZE as usize;
pub(crate) const WARPS: usize = THREADS as usize / LANES;

type Row = [Vec4<u32>; LANES];

/// Each warp's sum, and the sum of all before each warp.
pub(crate) type Scratch = Shared<[u32; WARPS]>;

/// The elements of a tile.
pub(crate) const fn len(rows: usize) -> usize {
    4 * rows * THREADS as usize
}

/// Scans tile number `tile`. The first warp calls `sum_before` with the tile's sum, to learn that
/// of all earlier tiles.
#[inline(always)]
pub(crate) fn scan_tile<const ROWS: usize>(
    input: View<u32>,
    output: ViewMut<u32>,
    tile: usize,
    scratch: Scratch,
    sum_before: impl FnOnce(u32) -> u32,
) {
    let warp = thread::thread_idx_x() as usize / LANES;
    let lane = warp::lane_id() as usize;
    let warp_sums = scratch.row(0);
    let warp_offsets = scratch.row(1);

    // 1. Each warp scans its own rows. `through` is a row's sum up to and including this lane's quad.
    let mut quads = load::<ROWS>(input, tile);
    let mut warp_sum = 0u32;
    unroll!(for row in 0..ROWS {
        let through = warp::inclusive_scan(sum(quads[row]), u32::wrapping_add);
        let mut running = warp_sum.wrapping_add(through).wrapping_sub(sum(quads[row]));
        unroll!(for k in 0..4 {
            let element = quads[row].0[k];
            quads[row].0[k] = running;
            running = running.wrapping_add(element);
        });
        warp_sum = warp_sum.wrapping_add(last_lanes(through));
    });
    if lane == 0 {
        warp_sums.set(warp, warp_sum);
    }
    thread::sync_threads();

    // 2. The first warp scans the warps' sums, and adds the sum of all earlier tiles.
    if warp == 0 {
        let own = if lane < WARPS { warp_sums.get(lane) } else { 0 };
        let through = warp::inclusive_scan(own, u32::wrapping_add);
        let offset = sum_before(last_lanes(through)).wrapping_add(through).wrapping_sub(own);
        if lane < WARPS {
            warp_offsets.set(lane, offset);
        }
    }
    thread::sync_threads();

    // 3. Each thread adds its warp's offset to its elements, and stores them.
    let offset = warp_offsets.get(warp);
    store(output, tile, quads.map(|Vec4(quad)| Vec4(quad.map(|sum| sum.wrapping_add(offset)))));
}

#[inline(always)]
pub(crate) fn sum(Vec4([a, b, c, d]): Vec4<u32>) -> u32 {
    a.wrapping_add(b).wrapping_add(c).wrapping_add(d)
}

/// Gives every lane the last lane's `value`.
#[inline(always)]
fn last_lanes(value: u32) -> u32 {
    warp::shuffle_idx(warp::FULL_MASK, value, warp::SIZE - 1, warp::SIZE)
}

/// This thread's elements. Those past the end are zero.
#[inline(always)]
pub(crate) fn load<const ROWS: usize>(input: View<u32>, tile: usize) -> [Vec4<u32>; ROWS] {
    let mut quads = [Vec4([0; 4]); ROWS];
    let lane = warp::lane_id() as usize;
    match run::<ROWS, _>(input, tile) {
        Ok(rows) => unroll!(for row in 0..ROWS {
            quads[row] = rows.row(row).get(lane);
        }),
        Err(rest) => unroll!(for row in 0..ROWS {
            unroll!(for k in 0..4 {
                let i = 4 * (row * LANES + lane) + k;
                quads[row].0[k] = if i < rest.len() { rest.get(i) } else { 0 };
            });
        }),
    }
    quads
}

#[inline(always)]
fn store<const ROWS: usize>(output: ViewMut<u32>, tile: usize, quads: [Vec4<u32>; ROWS]) {
    let lane = warp::lane_id() as usize;
    match run::<ROWS, _>(output, tile) {
        Ok(rows) => unroll!(for row in 0..ROWS {
            rows.row(row).set(lane, quads[row]);
        }),
        Err(rest) => unroll!(for row in 0..ROWS {
            unroll!(for k in 0..4 {
                let i = 4 * (row * LANES + lane) + k;
                if i < rest.len() {
                    rest.set(i, quads[row].0[k]);
                }
            });
        }),
    }
}

/// This warp's rows, if they are complete and aligned for 16-byte accesses. If not, the `Err` has the
/// elements from where the rows would start, to be accessed singly.
#[inline(always)]
fn run<const ROWS: usize, S: Space>(
    all: View<u32, S>,
    tile: usize,
) -> Result<View<Row, S>, View<u32, S>> {
    let first = (tile * WARPS + thread::thread_idx_x() as usize / LANES) * ROWS * 4 * LANES;
    let rest = all.slice(first.min(all.len())..all.len());
    rest.cast().filter(|rows| rows.len() >= ROWS).ok_or(rest)
}
