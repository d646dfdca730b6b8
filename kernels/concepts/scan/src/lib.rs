//! Exclusive prefix sums: each element becomes the sum of all before it, modulo 2^32.
//!
//! A block scans one tile. The kernels differ in how it learns the sum of the tiles before its own.
//! The three in this file are *reduce-then-scan*. The one in `single_pass.rs` uses decoupled look-back,
//! and so does the library's tuned scan.
#![no_std]

mod single_pass;
mod tile;

use simt::prelude::*;
pub use single_pass::{SMALL_TILE, scan_small_tiles};
pub use tile::THREADS;
use tile::{Scratch, WARPS, load, scan_tile};

simt_algorithms::declare! {
    /// The single pass again, with tiles eight times as large, and each fetched ahead into the L2 cache.
    pub tuned: Scan<simt_algorithms::Sum<u32>>;
}

const ROWS: usize = 4;

/// The elements that a block of the three kernels here takes.
pub const TILE: usize = tile::len(ROWS);

/// The first launch: adds each tile into its element of `sums`, which starts at zero.
#[kernel(max_threads = THREADS)]
pub fn sum_tiles(input: View<u32>, sums: ViewMut<u32>) {
    let quads = load::<ROWS>(input, thread::block_idx_x() as usize);
    let mut own = 0u32;
    unroll!(for row in 0..ROWS {
        own = own.wrapping_add(tile::sum(quads[row]));
    });
    let sum = warp::reduce(own, u32::wrapping_add);
    if warp::lane_id() == 0 {
        sums.atomic_add(thread::block_idx_x(), sum);
    }
}

/// The second launch has one block. It scans those sums, a tile at a time, which gives each tile's offset.
#[kernel(max_threads = THREADS)]
pub fn scan_sums(sums: View<u32>, offsets: ViewMut<u32>) {
    let scratch: Scratch = shared_array![[u32; WARPS]; 2];
    let mut so_far = 0u32;
    for tile in 0..sums.len().div_ceil(TILE) {
        scan_tile::<ROWS>(sums, offsets, tile, scratch, |sum| {
            let before = so_far;
            so_far = so_far.wrapping_add(sum);
            before
        });
    }
}

/// The third launch reads the input a second time, and scans each tile from its offset.
#[kernel(max_threads = THREADS)]
pub fn scan_from_offsets(input: View<u32>, offsets: View<u32>, output: ViewMut<u32>) {
    let tile = thread::block_idx_x() as usize;
    scan_tile::<ROWS>(input, output, tile, shared_array![[u32; WARPS]; 2], |_| offsets.get(tile));
}
