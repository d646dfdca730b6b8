//! A block's part of a grey picture in shared memory, from which each thread filters four pixels.
//!
//! A thread for each pixel fetches every pixel nine times. With a tile it is 1.3 times.

use simt::ViewMut2d;
use simt::prelude::*;
use simt::simd::U8x4;
use simt::texture::Texture;

use crate::grey::{self, Neighbours};

/// The pixels of one thread. They lie side by side, and fill a word.
const RUN: usize = 4;

/// The threads of a block.
const BLOCK: [u32; 2] = [32, 8];

/// A tile has a *halo*: a border of one pixel, which the block reads and does not filter.
const COLUMNS: usize = RUN * BLOCK[0] as usize + 2;

/// The rows of a tile, with its halo.
pub const ROWS: usize = BLOCK[1] as usize + 2;

/// One of them.
pub type Row = [u8; COLUMNS];

/// The launch that covers a picture of this width and height with tiles.
pub fn launch([width, height]: [usize; 2]) -> LaunchConfig {
    LaunchConfig::covering_2d([width.div_ceil(RUN), height], BLOCK)
}

/// Fills the tile, with all threads of the block. A barrier must follow.
#[inline(always)]
pub fn load(tile: Shared<Row>, picture: Texture<u8>) {
    const THREADS: usize = (BLOCK[0] * BLOCK[1]) as usize;
    let left = (thread::block_idx_x() * BLOCK[0]) as i32 * RUN as i32 - 1;
    let top = (thread::block_idx_y() * BLOCK[1]) as i32 - 1;
    let rank = thread::thread_idx_y() * BLOCK[0] + thread::thread_idx_x();
    unroll!(for turn in 0..{ (ROWS * COLUMNS).div_ceil(THREADS) } {
        let index = (turn * THREADS) as u32 + rank;
        let (column, row) = (index % COLUMNS as u32, index / COLUMNS as u32);
        if row < ROWS as u32 {
            let level = grey::fetch(picture, [left + column as i32, top + row as i32]);
            tile.row(row).set(column, level);
        }
    });
}

/// Applies `filter` to the thread's four pixels. Their neighbourhoods overlap, so 18 loads serve all.
#[inline(always)]
pub fn filter_four(tile: Shared<Row>, filter: impl Fn(Neighbours) -> u8) -> [u8; RUN] {
    let left = RUN * thread::thread_idx_x() as usize;
    let top = thread::thread_idx_y() as usize;
    let mut window = [[0; RUN + 2]; 3];
    unroll!(for k in 0..{ 3 * (RUN + 2) } {
        let (column, row) = (k % (RUN + 2), k / (RUN + 2));
        window[row][column] = tile.row(top + row).get(left + column);
    });

    let mut levels = [0; RUN];
    unroll!(for k in 0..RUN {
        let three = |row: usize| [window[row][k], window[row][k + 1], window[row][k + 2]];
        levels[k] = filter([three(0), three(1), three(2)]);
    });
    levels
}

/// Stores those of the thread's four pixels that are inside `output`.
#[inline(always)]
pub fn store_four(output: ViewMut2d<u8>, levels: [u8; RUN]) {
    let [run, y] = thread::index_2d();
    let first = RUN * run as usize;
    if !output.contains([first, y as usize]) {
        return;
    }
    // Where the width is no multiple of four, rows start and end in the middle of a word.
    let row = output.row(y);
    match row.cast::<U8x4>() {
        Some(words) if (run as usize) < words.len() => words.set(run, U8x4(levels)),
        _ => unroll!(for k in 0..RUN {
            if first + k < row.len() {
                row.set(first + k, levels[k]);
            }
        }),
    }
}
