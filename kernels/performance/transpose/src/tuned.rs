//! The padded tile, with enough loads on their way to keep the memory busy.
//!
//! In the plain kernels each load has a branch before it and a store after it, so a thread waits for
//! one before it starts the next. Here a thread starts sixteen, and then waits once.

use simt::prelude::*;

use crate::{BLOCK_ROWS, THREADS, TILE, corner};

/// The side of the square that a block of [`large_tiles`] takes.
pub const LARGE_TILE: usize = 64;

const CELLS: usize = LARGE_TILE * LARGE_TILE / THREADS as usize;

/// As [`padded`](crate::padded).
#[kernel(max_threads = THREADS)]
pub fn large_tiles(input: View<f32>, width: u32, height: u32, output: ViewMut<f32>) {
    let tile = shared_array![[f32; LARGE_TILE + 1]; LARGE_TILE];
    let (width, height, (left, top)) = (width as usize, height as usize, corner(LARGE_TILE));
    if left >= width || top >= height {
        return;
    }
    let (input, output) = (input.slice(0..width * height), output.slice(0..width * height));
    // The remainders change nothing, but they show the compiler that no cell is outside the tile.
    let (own_x, own_y) =
        (thread::thread_idx_x() as usize % TILE, thread::thread_idx_y() as usize % BLOCK_ROWS);
    let cell = |k: usize| (own_x + k % 2 * TILE, own_y + k / 2 * BLOCK_ROWS);

    let mut values = [0.0; CELLS];
    unroll!(for k in 0..CELLS {
        // A cell past an edge loads the last one before it, which needs no branch, and is never stored.
        let (x, y) = cell(k);
        let i = (top + y).min(height - 1) * width + (left + x).min(width - 1);
        // SAFETY: the matrix is not empty, so that is one of its elements, all of which `slice` has found.
        values[k] = unsafe { input.get_unchecked(i) };
    });
    unroll!(for k in 0..CELLS {
        let (x, y) = cell(k);
        tile.row(y).set(x, values[k]);
    });
    thread::sync_threads();

    unroll!(for k in 0..CELLS {
        let (x, y) = cell(k);
        if top + x < height && left + y < width {
            // SAFETY: the row and the column are inside the matrix, all of which `slice` has found.
            unsafe { output.set_unchecked((left + y) * height + top + x, tile.row(x).get(y)) };
        }
    });
}
