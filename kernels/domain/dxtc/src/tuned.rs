//! The same search, with no loop over the pixels for each split.
//!
//! A pixel's share of the start is one step for each cut that it comes before. So the sum of all pixels
//! times their shares is one step times the sums of the pixels before each cut: three *prefix sums*.
//! The rest of what least squares needs is the same for every tile, and comes with the split.
//!
//! Half a warp takes a tile, with a lane for each pixel. So no thread idles while the pixels are
//! sorted, and no warp waits for another.

use simt::View2d;
use simt::prelude::*;
use simt::simd::U8x4;

use crate::split::{Best, Fit};
use crate::{Block, Colour, PIXELS, Split, load_pixel, order};

/// The tiles that a block of threads takes.
const TILES: usize = 4;
const THREADS: u32 = (TILES * PIXELS) as u32;

/// The launch of [`fit_with_prefix_sums`] for that many tiles.
pub fn half_warp_for_each_tile(tiles: usize) -> LaunchConfig {
    LaunchConfig::covering(tiles * PIXELS, THREADS)
}

/// As [`fit_pixel_by_pixel`](crate::fit_pixel_by_pixel).
#[kernel(max_threads = THREADS)]
pub fn fit_with_prefix_sums(picture: View2d<U8x4>, splits: View<Split>, blocks: ViewMut<Block>) {
    let colours = shared_array![[Colour; PIXELS]; TILES];
    let distances = shared_array![[f32; PIXELS]; TILES];
    // 17 are used. With room for 32, a cut's five lowest bits are an index that needs no bounds check.
    let prefix_sums = shared_array![[Colour; 32]; TILES];
    let pixel = thread::thread_idx_x() as usize % PIXELS;
    let slot = thread::thread_idx_x() as usize / PIXELS % TILES;
    let colours = colours.row(slot);
    let distances = distances.row(slot);
    let prefix_sums = prefix_sums.row(slot);

    // Lanes past the last tile repeat it, since the whole warp must take part in each shuffle.
    let tile = thread::index_1d() / PIXELS;
    let colour = load_pixel(picture, tile.min(blocks.len() - 1) as u32, pixel);
    colours.set(pixel, colour);
    warp::sync_warp(warp::FULL_MASK);
    distances.set(pixel, order::principal_axis(colours).dot(colour));
    warp::sync_warp(warp::FULL_MASK);

    // The pixels are never moved. Each lane counts and adds up those that come before its own.
    let mut rank = 0;
    let mut before = Colour::splat(0.0);
    unroll!(for other in 0..PIXELS {
        let is_before = order::is_before(distances, other, pixel);
        rank += usize::from(is_before);
        before = colours.get(other).mul_add(f32::from(is_before), before);
    });
    prefix_sums.set(rank, before);
    if rank == PIXELS - 1 {
        prefix_sums.set(PIXELS, before + colour);
    }
    warp::sync_warp(warp::FULL_MASK);

    let total = prefix_sums.get(PIXELS);
    let mut best = Best::NONE;
    let mut number = pixel;
    while number < splits.len() {
        let error = fit(prefix_sums, total, splits.get(number)).error;
        best = best.or(Best { error, split: number as u32 });
        number += PIXELS;
    }
    unroll!(for step in 0..4 {
        best = best.or(warp::shuffle_down(warp::FULL_MASK, best, 1 << step, PIXELS as u32));
    });

    if pixel == 0 && tile < blocks.len() {
        let split = splits.get(best.split);
        blocks.set(tile, Block::new(colours, fit(prefix_sums, total, split), split.steps));
    }
}

#[inline(always)]
fn fit(prefix_sums: Shared<Colour>, total: Colour, split: Split) -> Fit {
    let before_cut = |cut: usize| prefix_sums.get(u32::from(split.cuts[cut]) % 32);
    let towards_start = (before_cut(0) + before_cut(1) + before_cut(2)) * split.step();
    Fit::new(split.weights, towards_start, total)
}
