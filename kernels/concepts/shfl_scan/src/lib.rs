//! Inclusive prefix sums, built on shuffles: each element becomes the sum of itself and all before it.
//!
//! All sums wrap at 2^32. The difference of two is still right if it fits, and differences are what
//! prefix sums are mostly for.
#![no_std]

use simt::prelude::*;

/// The size of a block, in all kernels but [`scan_columns`].
pub const THREADS: u32 = 256;

/// The side of a block of [`scan_columns`], and the number of columns that it takes.
pub const TILE: u32 = warp::SIZE;

const WARPS: u32 = THREADS / warp::SIZE;
const LAST_LANE: u32 = warp::SIZE - 1;

/// Cuts `input` into rows of `width`, of which the last may be short. Each block scans one, and
/// writes its total to `totals`.
#[kernel(max_threads = THREADS)]
pub fn scan_rows(input: View<u32>, width: usize, output: ViewMut<u32>, totals: ViewMut<u32>) {
    let total = scan_row(input, width, output, shared_array![u32; WARPS as usize]);
    if thread::thread_idx_x() == 0 {
        totals.set(thread::block_idx_x(), total);
    }
}

/// Joins scanned rows into one scan: block `b` adds to row `b` the sum of all rows before it, which
/// it finds in the scan of their totals.
#[kernel(max_threads = THREADS)]
pub fn join_rows(scanned_totals: View<u32>, width: usize, sums: ViewMut<u32>) {
    let row = thread::block_idx_x() as usize;
    if row == 0 {
        return;
    }
    let before = scanned_totals.get(row - 1);
    let end = sums.len().min((row + 1) * width);
    let mut i = row * width + thread::thread_idx_x() as usize;
    while i < end {
        sums.set(i, sums.get(i).wrapping_add(before));
        i += THREADS as usize;
    }
}

/// The first half of an integral image: each block scans one row of pixels.
#[kernel(max_threads = THREADS)]
pub fn scan_pixel_rows(pixels: View<u8>, width: usize, sums: ViewMut<u32>) {
    scan_row(pixels, width, sums, shared_array![u32; WARPS as usize]);
}

/// The second half: each block goes down a strip of columns, a square tile at a time.
///
/// Coalesced loads need a warp's lanes along a row, but the shuffles need them down a column. So each
/// tile is transposed in shared memory.
#[kernel(max_threads = TILE * TILE)]
pub fn scan_columns(sums: ViewMut<u32>, width: usize, height: usize) {
    // One element of padding puts a column's 32 values in different banks, which avoids bank conflicts.
    let tile = shared_array![[u32; TILE as usize + 1]; TILE as usize];
    let (x, y) = (thread::thread_idx_x(), thread::thread_idx_y());
    let column = thread::block_idx_x() as usize * TILE as usize + x as usize;

    let mut top = 0;
    // The sum of this warp's column in all the tiles above.
    let mut above = 0u32;
    while top < height {
        let row = top + y as usize;
        let i = row * width + column;
        let is_inside = column < width && row < height;
        tile.row(y).set(x, if is_inside { sums.get(i) } else { 0 });

        // Between the barriers, warp `y` has column `y`, which all the warps wrote and will read.
        thread::sync_threads();
        let sum = above.wrapping_add(scan_warp(tile.row(x).get(y)));
        tile.row(x).set(y, sum);
        above = warp::shuffle_idx(warp::FULL_MASK, sum, LAST_LANE, warp::SIZE);
        thread::sync_threads();

        if is_inside {
            sums.set(i, tile.row(y).get(x));
        }
        top += TILE as usize;
    }
}

/// Scans this block's row, a block's width at a time, and gives its total.
#[inline(always)]
fn scan_row<T: Element + Into<u32>>(
    input: View<T>,
    width: usize,
    output: ViewMut<u32>,
    scratch: Shared<u32>,
) -> u32 {
    let mut start = thread::block_idx_x() as usize * width;
    let end = input.len().min(start + width);
    let mut before = 0u32;
    while start < end {
        // A thread past the end takes part with a zero, because the shuffles and barriers need every thread.
        let i = start + thread::thread_idx_x() as usize;
        let (sum, total) = scan_block(if i < end { input.get(i).into() } else { 0 }, scratch);
        if i < end {
            output.set(i, before.wrapping_add(sum));
        }
        before = before.wrapping_add(total);
        start += THREADS as usize;
    }
    before
}

/// Gives each thread the sum of the block's values up to its own, and the sum of them all.
#[inline(always)]
fn scan_block(value: u32, warp_totals: Shared<u32>) -> (u32, u32) {
    let warp = thread::thread_idx_x() / warp::SIZE;
    let lane = warp::lane_id();
    let sum = scan_warp(value);
    if lane == LAST_LANE {
        warp_totals.set(warp, sum);
    }

    // Shuffles do not reach across warps. The totals are read after all are written, and before the
    // next call writes them again.
    thread::sync_threads();
    let total = if lane < WARPS { warp_totals.get(lane) } else { 0 };
    thread::sync_threads();

    // Every warp scans them for itself, which saves waiting for one to do it.
    let through = scan_warp(total);
    let before = warp::shuffle_idx(warp::FULL_MASK, through.wrapping_sub(total), warp, warp::SIZE);
    let sum = before.wrapping_add(sum);
    let block_total = warp::shuffle_idx(warp::FULL_MASK, through, LAST_LANE, warp::SIZE);
    (sum, block_total)
}

/// Gives each lane the sum of the warp's values up to its own. Each step doubles how far back that
/// sum reaches, with no memory and no barrier.
#[inline(always)]
fn scan_warp(mut sum: u32) -> u32 {
    unroll!(for step in 0..5 {
        // The lowest lanes have no lane that far below. They must still shuffle, as others read from them.
        let below = warp::shuffle_up(warp::FULL_MASK, sum, 1 << step, warp::SIZE);
        if warp::lane_id() >= 1 << step {
            sum = sum.wrapping_add(below);
        }
    });
    sum
}
