//! Convolves an image with a 17 × 17 filter that is the outer product of one row of weights with itself.
//!
//! Such a filter is *separable*: 17 taps (weighted pixels) down and then 17 across give the same result
//! as all 289. Pixels outside the image count as zero.
#![no_std]

mod tuned;

use simt::prelude::*;
pub use tuned::{STRIP, STRIP_THREADS, filter_strips};

/// How far the filter reaches on each side.
pub const RADIUS: usize = 8;
/// The weights in one direction.
pub const TAPS: usize = 2 * RADIUS + 1;
/// The side of a block, and of the square of pixels that it computes, in the plain kernels.
pub const TILE: usize = 32;

/// The side of a tile with its *halo*: the border of pixels around it that the filter also reads.
const SIDE: usize = TILE + 2 * RADIUS;

simt::constant! {
    /// All lanes of a warp read the same weight at the same time, which constant memory broadcasts.
    pub static WEIGHTS: [f32; TAPS];
}

/// The size of an image whose rows lie end to end.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Size {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Size {
    /// Where a pixel is, if it is inside. Coordinates below zero have wrapped round to large ones.
    #[inline(always)]
    fn index(self, x: u32, y: u32) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    #[inline(always)]
    fn pixel(self, image: View<f32>, x: u32, y: u32) -> f32 {
        self.index(x, y).map_or(0.0, |i| image.get(i))
    }
}

/// The weighted sum of `sample(0)` to `sample(16)`.
#[inline(always)]
fn weigh(sample: impl Fn(usize) -> f32) -> f32 {
    let mut sum = 0.0;
    unroll!(for tap in 0..TAPS {
        sum = math::fma(WEIGHTS.view().get(tap), sample(tap), sum);
    });
    sum
}

/// The coordinate of tap number `offset`, for the filter centred on `centre`.
#[inline(always)]
fn reach(centre: u32, offset: usize) -> u32 {
    (centre + offset as u32).wrapping_sub(RADIUS as u32)
}

/// One pass, down if `down` is 1 and across if it is 0. Each pixel is loaded 17 times, and the
/// image goes to memory and back between the passes.
#[kernel(max_threads = 1024)]
pub fn filter_one_way(input: View<f32>, size: Size, down: u32, output: ViewMut<f32>) {
    let x = thread::block_idx_x() * TILE as u32 + thread::thread_idx_x();
    let y = thread::block_idx_y() * TILE as u32 + thread::thread_idx_y();
    if let Some(i) = size.index(x, y) {
        let sum = match down {
            1 => weigh(|tap| size.pixel(input, x, reach(y, tap))),
            _ => weigh(|tap| size.pixel(input, reach(x, tap), y)),
        };
        output.set(i, sum);
    }
}

/// Both passes at once. The block loads its tile with the halo, and filters that in shared memory.
#[kernel(max_threads = 1024)]
pub fn filter_tiles(input: View<f32>, size: Size, output: ViewMut<f32>) {
    let pixels = shared_array![[f32; SIDE]; SIDE];
    let filtered = shared_array![[f32; SIDE]; TILE];
    let (left, top) = (thread::block_idx_x() * TILE as u32, thread::block_idx_y() * TILE as u32);
    let (own_x, own_y) = (thread::thread_idx_x() as usize, thread::thread_idx_y() as usize);

    // There are more pixels than threads, so some threads take up to four.
    unroll!(for k in 0..4 {
        let (x, y) = (own_x + k % 2 * TILE, own_y + k / 2 * TILE);
        if x < SIDE && y < SIDE {
            pixels.row(y).set(x, size.pixel(input, reach(left, x), reach(top, y)));
        }
    });
    thread::sync_threads();

    // Filter down. The halo's columns are included, because the pass across reads them.
    unroll!(for k in 0..2 {
        let x = own_x + k * TILE;
        if x < SIDE {
            filtered.row(own_y).set(x, weigh(|tap| pixels.row(own_y + tap).get(x)));
        }
    });
    thread::sync_threads();

    // Filter across.
    if let Some(i) = size.index(left + own_x as u32, top + own_y as u32) {
        output.set(i, weigh(|tap| filtered.row(own_y).get(own_x + tap)));
    }
}
