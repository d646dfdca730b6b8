//! Transposes a matrix of `height` rows and `width` columns.
//!
//! Accesses are *coalesced*, and fast, when a warp's lanes use neighbouring addresses. A transpose that
//! reads along rows writes down columns, so one side is slow, unless tiles go through shared memory.
#![no_std]

mod tuned;

use simt::prelude::*;
pub use tuned::{LARGE_TILE, large_tiles};

/// The side of the square that a block takes, and a block's width.
pub const TILE: usize = 32;

/// A block's height. Each thread takes every eighth row of the tile.
pub const BLOCK_ROWS: usize = 8;

const THREADS: u32 = (TILE * BLOCK_ROWS) as u32;

/// Each lane's store goes to another row of the output, and moves 32 bytes to deliver 4.
#[kernel(max_threads = THREADS)]
pub fn direct(input: View<f32>, width: u32, height: u32, output: ViewMut<f32>) {
    let (width, height) = (width as usize, height as usize);
    let (left, top) = corner(TILE);
    for_own_cells(|x, y| {
        if left + x < width && top + y < height {
            output.set((left + x) * height + top + y, input.get((top + y) * width + left + x));
        }
    });
}

/// Loads and stores are both coalesced. But a column of the tile lies in one bank of shared memory,
/// so the lanes that read it are served one after another: a 32-way *bank conflict*.
#[kernel(max_threads = THREADS)]
pub fn tiled(input: View<f32>, width: u32, height: u32, output: ViewMut<f32>) {
    through_tile(input, width as usize, height as usize, output, shared_array![[f32; TILE]; TILE]);
}

/// One element of padding moves each row on by a bank, which spreads a column over all 32 banks.
#[kernel(max_threads = THREADS)]
pub fn padded(input: View<f32>, width: u32, height: u32, output: ViewMut<f32>) {
    through_tile(
        input,
        width as usize,
        height as usize,
        output,
        shared_array![[f32; TILE + 1]; TILE],
    );
}

#[inline(always)]
fn through_tile<const PITCH: usize>(
    input: View<f32>,
    width: usize,
    height: usize,
    output: ViewMut<f32>,
    tile: Shared<[f32; PITCH]>,
) {
    let (left, top) = corner(TILE);
    for_own_cells(|x, y| {
        if left + x < width && top + y < height {
            tile.row(y).set(x, input.get((top + y) * width + left + x));
        }
    });
    // A thread stores elements that other warps loaded.
    thread::sync_threads();
    for_own_cells(|x, y| {
        if top + x < height && left + y < width {
            output.set((left + y) * height + top + x, tile.row(x).get(y));
        }
    });
}

/// The input's column and row at which this block's tile starts.
///
/// The grid has the output's shape, so blocks that run together write side by side. Scattered
/// writes cost more than scattered reads.
#[inline(always)]
fn corner(side: usize) -> (usize, usize) {
    (thread::block_idx_y() as usize * side, thread::block_idx_x() as usize * side)
}

#[inline(always)]
fn for_own_cells(visit: impl Fn(usize, usize)) {
    unroll!(for k in 0..{ TILE / BLOCK_ROWS } {
        visit(thread::thread_idx_x() as usize, thread::thread_idx_y() as usize + k * BLOCK_ROWS);
    });
}
