//! Compresses a picture to DXT1, also called BC1, by *cluster fit*.
//!
//! Each tile of 4 × 4 pixels becomes a [`Block`]: two *endpoint* colours, and for each pixel one of
//! four colours on the line between them. Cluster fit sorts the pixels along the line that fits them
//! best. Then it tries every [`Split`] of that order into clusters, and works out each one's best
//! endpoints by least squares.
#![no_std]

mod block;
mod order;
mod split;
mod tuned;

pub use block::Block;
use simt::View2d;
use simt::prelude::*;
use simt::simd::U8x4;
pub use split::Split;
use split::{Best, Fit, Weights};
pub use tuned::{fit_with_prefix_sums, half_warp_for_each_tile};

/// The side of a tile.
pub const SIDE: usize = 4;
/// The pixels in a tile.
pub const PIXELS: usize = SIDE * SIDE;

/// The size of a block of [`fit_pixel_by_pixel`].
pub const THREADS: u32 = 64;

/// Red, green and blue from 0 to 255. The fourth lane makes it one 16-byte load.
type Colour = Vec4<f32>;

/// A block of threads for each tile. Each thread tries some of the `splits`, and goes through all 16
/// pixels for each.
#[kernel(max_threads = THREADS)]
pub fn fit_pixel_by_pixel(picture: View2d<U8x4>, splits: View<Split>, blocks: ViewMut<Block>) {
    let colours = shared_array![Colour; PIXELS];
    let distances = shared_array![f32; PIXELS];
    let sorted = shared_array![Colour; PIXELS];
    let scratch = shared_array![Best; 32];
    let tile = thread::block_idx_x();
    let t = thread::thread_idx_x() as usize;

    if t < PIXELS {
        colours.set(t, load_pixel(picture, tile, t));
    }
    thread::sync_threads();
    if t < PIXELS {
        distances.set(t, order::principal_axis(colours).dot(colours.get(t)));
    }
    thread::sync_threads();
    if t < PIXELS {
        let rank = (0..PIXELS).filter(|&other| order::is_before(distances, other, t)).count();
        sorted.set(rank, colours.get(t));
    }
    thread::sync_threads();

    let total = order::sum(colours);
    let mut best = Best::NONE;
    for number in (t..splits.len()).step_by(THREADS as usize) {
        let error = fit(sorted, total, splits.get(number)).error;
        best = best.or(Best { error, split: number as u32 });
    }
    let best = simt::block::reduce(scratch, best, Best::or);

    if t == 0 {
        let split = splits.get(best.split);
        blocks.set(tile, Block::new(colours, fit(sorted, total, split), split.steps));
    }
}

/// Adds up all that least squares needs, one pixel at a time.
#[inline(always)]
fn fit(sorted: Shared<Colour>, total: Colour, split: Split) -> Fit {
    let mut weights = Weights::default();
    let mut towards_start = Colour::splat(0.0);
    unroll!(for rank in 0..PIXELS {
        let share = split.share_of_start(rank);
        weights = weights.with_pixel(share);
        towards_start = sorted.get(rank).mul_add(share, towards_start);
    });
    Fit::new(weights, towards_start, total)
}

/// One pixel of a tile. A tile that reaches past the picture's edge repeats the pixels there.
#[inline(always)]
fn load_pixel(picture: View2d<U8x4>, tile: u32, pixel: usize) -> Colour {
    let [width, height] = picture.size();
    let across = (width.div_ceil(SIDE) as u32).max(1);
    let x = (tile % across) as usize * SIDE + pixel % SIDE;
    let y = (tile / across) as usize * SIDE + pixel / SIDE;
    let U8x4([red, green, blue, _]) = picture.get([x.min(width - 1), y.min(height - 1)]);
    Colour::new(red.into(), green.into(), blue.into(), 0.0)
}
