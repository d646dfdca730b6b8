//! Block matching: finds where the window around each pixel of the left picture is in the right one.
//!
//! The *disparity* is how many pixels further left it is there. The cost of a disparity is the sum of
//! absolute differences (SAD) between the two windows. The lowest cost wins, and of equal costs the
//! largest disparity. Beyond its edges, a picture repeats its outermost pixels.
#![no_std]

mod tuned;

use simt::ViewMut2d;
use simt::prelude::*;
use simt::simd::U8x4;
use simt::texture::Texture;
pub use tuned::{match_strips, strips};

/// How far a window reaches on each side of its pixel.
pub const RADIUS: usize = 8;
/// The side of a window.
pub const WINDOW: usize = 2 * RADIUS + 1;

/// No disparity is further from 0 than this.
pub const FURTHEST: i32 = 1024;

/// The width and height of a block of [`match_tiles`], which has a thread for each pixel.
pub const TILE: [u32; 2] = [TILE_WIDTH as u32, TILE_HEIGHT as u32];

const TILE_WIDTH: usize = 32;
const TILE_HEIGHT: usize = 8;

/// The size of a tile with its *halo*: the pixels around it that its windows also cover.
const LOADED_WIDTH: usize = TILE_WIDTH + 2 * RADIUS;
const LOADED_HEIGHT: usize = TILE_HEIGHT + 2 * RADIUS;

/// The disparities to try.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Search {
    /// The first.
    pub min: i32,
    /// The last.
    pub max: i32,
}

/// A pixel as the texel of a texture, which the kernel takes apart again.
///
/// A texture of bytes would turn each into a float. One of floats, with no filter, gives back all 32
/// bits. The fourth byte makes them an ordinary number, and being the same everywhere it costs nothing.
pub fn to_texel([red, green, blue, _]: [u8; 4]) -> f32 {
    f32::from_le_bytes([red, green, blue, 0x3f])
}

/// For each disparity, a block works out the differences of its tile and halo once, in shared
/// memory. It sums them across and then down, which takes 17 + 17 additions and not 17 × 17.
#[kernel(max_threads = TILE[0] * TILE[1])]
pub fn match_tiles(
    left: Texture<f32>,
    right: Texture<f32>,
    search: Search,
    disparities: ViewMut2d<i32>,
) {
    let differences = shared_array![[u32; LOADED_WIDTH]; LOADED_HEIGHT];
    let row_sums = shared_array![[u32; TILE_WIDTH]; LOADED_HEIGHT];
    let column = thread::thread_idx_x() as usize % TILE_WIDTH;
    let row = thread::thread_idx_y() as usize % TILE_HEIGHT;
    let tile_left = (thread::block_idx_x() * TILE[0]) as i32 - RADIUS as i32;
    let tile_top = (thread::block_idx_y() * TILE[1]) as i32 - RADIUS as i32;

    let mut lowest_cost = u32::MAX;
    let mut best = 0;
    for disparity in search.min..search.max + 1 {
        // There are more pixels than threads, so a thread takes up to two in each of three rows.
        unroll!(for k in 0..6 {
            let (x, y) = (column + k % 2 * TILE_WIDTH, row + k / 2 * TILE_HEIGHT);
            if x < LOADED_WIDTH {
                let ours = fetch(left, tile_left + x as i32, tile_top + y as i32);
                let theirs = fetch(right, tile_left + x as i32 - disparity, tile_top + y as i32);
                // One instruction, `vabsdiff4`, takes the difference of each channel and adds them up.
                differences.row(y).set(x, ours.sum_abs_diff(theirs, 0));
            }
        });
        thread::sync_threads();

        unroll!(for k in 0..3 {
            let y = row + k * TILE_HEIGHT;
            row_sums.row(y).set(column, sum_window(|x| differences.row(y).get(column + x)));
        });
        thread::sync_threads();

        let cost = sum_window(|y| row_sums.row(row + y).get(column));
        if cost <= lowest_cost {
            lowest_cost = cost;
            best = disparity;
        }
    }

    if disparities.contains(thread::index_2d()) {
        disparities.set(thread::index_2d(), best);
    }
}

/// The texture's clamping does the work at the edges.
#[inline(always)]
fn fetch(picture: Texture<f32>, x: i32, y: i32) -> U8x4 {
    U8x4::from_bits(picture.sample(x as f32 + 0.5, y as f32 + 0.5).to_bits())
}

/// The sum of `term(0)` to `term(16)`.
#[inline(always)]
fn sum_window(term: impl Fn(usize) -> u32) -> u32 {
    let mut sum = 0;
    unroll!(for k in 0..WINDOW {
        sum += term(k);
    });
    sum
}
