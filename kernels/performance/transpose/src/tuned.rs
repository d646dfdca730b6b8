//! The padded tile, with enough loads in flight to keep the memory busy.
//!
//! In the plain kernels each load has a branch before it and a store after it, so a thread waits for
//! one before it starts the next. Here a thread starts sixteen, and then waits once.

use simt::prelude::*;

use crate::{BLOCK_ROWS, THREADS, TILE, corner};

/// The side of the square that a block of [`large_tiles`] takes.
pub const LARGE_TILE: usize = 64;

const CELLS: usize = LARGE_TILE * LARGE_TILE / THREADS as usize;

type Tile = Shared<[f32; LARGE_TILE + 1]>;

/// As [`padded`](crate::padded).
#[kernel(max_threads = THREADS)]
pub fn large_tiles(input: View<f32>, width: u32, height: u32, output: ViewMut<f32>) {
    let tile = shared_array![[f32; LARGE_TILE + 1]; LARGE_TILE];
    let (width, height) = (width as usize, height as usize);
    let (left, top) = corner(LARGE_TILE);
    let input = input.slice(0..width * height);
    let output = output.slice(0..width * height);
    // The remainders change nothing, but they show the compiler that no cell is outside the tile.
    let own_x = thread::thread_idx_x() as usize % TILE;
    let own_y = thread::thread_idx_y() as usize % BLOCK_ROWS;

    // All threads of a block agree on this, so they all reach the same barrier.
    if left + LARGE_TILE > width || top + LARGE_TILE > height {
        return edge_tile(input, [width, height], output, tile);
    }

    let first = (top + own_y) * width + left + own_x;
    let mut values = [0.0; CELLS];
    unroll!(for k in 0..CELLS {
        let (right, down) = step(k);
        // SAFETY: the whole tile is inside the matrix, whose length `slice` has checked.
        values[k] = unsafe { input.get_unchecked(first + down * width + right) };
    });
    unroll!(for k in 0..CELLS {
        let (right, down) = step(k);
        tile.row(own_y + down).set(own_x + right, values[k]);
    });
    thread::sync_threads();

    let first = (left + own_y) * height + top + own_x;
    unroll!(for k in 0..CELLS {
        let (right, down) = step(k);
        let value = tile.row(own_x + right).get(own_y + down);
        // SAFETY: the transposed tile is inside the output, whose length `slice` has checked.
        unsafe { output.set_unchecked(first + down * height + right, value) };
    });
}

/// How far right and down a thread's cell `k` is from its first.
#[inline(always)]
fn step(k: usize) -> (usize, usize) {
    (k % 2 * TILE, k / 2 * BLOCK_ROWS)
}

/// A tile that reaches past an edge tests each cell. There are few such tiles, so their speed matters little.
#[inline(always)]
fn edge_tile(input: View<f32>, [width, height]: [usize; 2], output: ViewMut<f32>, tile: Tile) {
    let (left, top) = corner(LARGE_TILE);
    let own_x = thread::thread_idx_x() as usize;
    let own_y = thread::thread_idx_y() as usize;
    let cells = || (0..CELLS).map(step).map(|(right, down)| (own_x + right, own_y + down));

    for (x, y) in cells().filter(|(x, y)| left + x < width && top + y < height) {
        tile.row(y).set(x, input.get((top + y) * width + left + x));
    }
    thread::sync_threads();
    for (x, y) in cells().filter(|(x, y)| top + x < height && left + y < width) {
        output.set((left + y) * height + top + x, tile.row(x).get(y));
    }
}
