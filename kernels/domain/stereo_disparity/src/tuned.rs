//! The same search with *running sums*.
//!
//! Neighbouring windows share all but one row or column. So a thread that has many neighbouring pixels
//! gets each sum from the last, by adding what enters and subtracting what leaves. Going down, a thread
//! has a column of the strip. Going across, it has a run of 16 pixels in one row. Shared memory turns
//! the one into the other.

use simt::ViewMut2d;
use simt::prelude::*;
use simt::simd::U8x4;
use simt::texture::Texture;

use crate::{FURTHEST, RADIUS, Search, WINDOW, fetch};

/// A block has a thread for each column of its strip and of the halo.
const THREADS: usize = 128;
const STRIP_WIDTH: usize = THREADS - 2 * RADIUS;
const ROWS: usize = 16;
const LOADED_ROWS: usize = ROWS + 2 * RADIUS;

/// The pixels that a thread has going across.
const RUN: usize = 16;

/// The disparities that one load of the right picture serves.
const BATCH: usize = 32;

/// A row of sums. With four to spare, eight rows start in different banks of shared memory.
const PITCH: usize = THREADS + 4;

/// A *key* has a cost above this many bits, and in them how far its disparity is below the largest.
/// So one `min` keeps the best cost and its disparity.
const DISPARITY_BITS: u32 = (2 * FURTHEST).ilog2() + 1;

/// The launch of [`match_strips`] for pictures of this width and height.
pub fn strips([width, height]: [usize; 2]) -> LaunchConfig {
    let grid = (width.div_ceil(STRIP_WIDTH) as u32, height.div_ceil(ROWS) as u32);
    LaunchConfig::new(grid, THREADS as u32)
}

/// As [`match_tiles`](crate::match_tiles).
#[kernel(max_threads = THREADS as u32, min_blocks = 3)]
pub fn match_strips(
    left: Texture<f32>,
    right: Texture<f32>,
    search: Search,
    disparities: ViewMut2d<i32>,
) {
    let theirs = shared_array![[U8x4; THREADS + BATCH]; LOADED_ROWS];
    // With two sets in turn, one can be filled while slower threads still read the other.
    let column_sums = shared_array![[[u32; PITCH]; ROWS]; 2];
    let t = thread::thread_idx_x() as usize % THREADS;
    let strip_left = thread::block_idx_x() as usize * STRIP_WIDTH;
    let strip_top = thread::block_idx_y() as usize * ROWS;
    let (x, top) = ((strip_left + t) as i32 - RADIUS as i32, strip_top as i32 - RADIUS as i32);
    let (run_left, run_row) = (t / ROWS * RUN, t % ROWS);

    let ours = load_column(left, x, top);
    let mut keys = [u32::MAX; RUN];
    let count = (search.max - search.min + 1) as u32;
    for tried in 0..count {
        // Each disparity is one less than the last, so it needs the columns one further right.
        let shift = tried as usize % BATCH;
        if shift == 0 {
            let first = x - search.max + tried as i32;
            for extra in (0..THREADS + BATCH - t).step_by(THREADS) {
                let column = load_column(right, first + extra as i32, top);
                unroll!(for y in 0..LOADED_ROWS {
                    theirs.row(y).set(t + extra, column[y]);
                });
            }
            thread::sync_threads();
        }

        let sums = column_sums.row(tried % 2);
        sum_down(&ours, |y| theirs.row(y).get(t + shift), |y, sum| sums.row(y).set(t, sum));
        thread::sync_threads();
        if run_left < STRIP_WIDTH {
            let covered = sums.row(run_row).slice(run_left..run_left + RUN + 2 * RADIUS);
            sum_across(covered, tried, &mut keys);
        }
    }

    // The results go back to a thread for each column, so that a warp's stores are coalesced.
    let best = column_sums.row(count % 2);
    unroll!(for k in 0..RUN {
        best.row(run_row).set(run_left + k, keys[k] % (1 << DISPARITY_BITS));
    });
    thread::sync_threads();
    unroll!(for y in 0..ROWS {
        let place = [strip_left + t, strip_top + y];
        if t < STRIP_WIDTH && disparities.contains(place) {
            disparities.set(place, search.max - best.row(y).get(t) as i32);
        }
    });
}

/// The pixels of column `x`, from row `top` down.
#[inline(always)]
fn load_column(picture: Texture<f32>, x: i32, top: i32) -> [U8x4; LOADED_ROWS] {
    let mut column = [U8x4::default(); LOADED_ROWS];
    unroll!(for y in 0..LOADED_ROWS {
        column[y] = fetch(picture, x, top + y as i32);
    });
    column
}

/// Calls `keep` with each row of the strip, and the SAD of the 17 pixels around it in this column.
#[inline(always)]
fn sum_down(ours: &[U8x4; LOADED_ROWS], theirs: impl Fn(usize) -> U8x4, keep: impl Fn(usize, u32)) {
    // `vabsdiff4` adds its result to a third operand, so the totals from the top cost nothing more.
    let mut totals = [0; LOADED_ROWS + 1];
    unroll!(for y in 0..LOADED_ROWS {
        totals[y + 1] = ours[y].sum_abs_diff(theirs(y), totals[y]);
    });
    unroll!(for y in 0..ROWS {
        keep(y, totals[y + WINDOW] - totals[y]);
    });
}

/// Slides the window along a run, over the column sums that it `covers`, and keeps the lowest keys.
#[inline(always)]
fn sum_across(covers: Shared<u32>, tried: u32, keys: &mut [u32; RUN]) {
    const QUADS: usize = (RUN + 2 * RADIUS) / 4;
    let Some(quads) = covers.cast::<Vec4<u32>>() else { return };
    let mut sums = [[0; 4]; QUADS];
    unroll!(for k in 0..QUADS {
        sums[k] = quads.get(k).0;
    });
    let sums = sums.as_flattened();

    let mut cost = 0;
    unroll!(for x in 0..{ WINDOW - 1 } {
        cost += sums[x];
    });
    unroll!(for x in 0..RUN {
        cost += sums[x + WINDOW - 1];
        keys[x] = keys[x].min((cost << DISPARITY_BITS) + tried);
        cost -= sums[x];
    });
}
