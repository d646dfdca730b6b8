//! `C = A B`, for matrices whose rows lie end to end.
//!
//! Every element of A and B is used many times. Each step here loads it fewer times for that.
#![no_std]

mod tuned;

use simt::prelude::*;
pub use tuned::{LARGE_TILE, LARGE_TILE_THREADS, in_registers};

/// The side of a block, and of the square of C that it makes, in the plain kernels.
pub const TILE: u32 = 32;

/// A has exactly `rows × depth` elements, B `depth × columns`, and C `rows × columns`.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Shape {
    pub rows: u32,
    pub depth: u32,
    pub columns: u32,
}

#[inline(always)]
fn at(row: u32, column: u32, width: u32) -> usize {
    row as usize * width as usize + column as usize
}

/// The row and column of C that this thread makes.
#[inline(always)]
fn own_element() -> (u32, u32) {
    (
        thread::block_idx_y() * TILE + thread::thread_idx_y(),
        thread::block_idx_x() * TILE + thread::thread_idx_x(),
    )
}

/// The definition, with two loads from global memory for each multiplication.
#[kernel(max_threads = TILE * TILE)]
pub fn direct(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    let (Shape { rows, depth, columns }, (row, column)) = (shape, own_element());
    if row < rows && column < columns {
        let mut sum = 0.0;
        for k in 0..depth {
            sum = math::fma(a.get(at(row, k, depth)), b.get(at(k, column, columns)), sum);
        }
        c.set(at(row, column, columns), sum);
    }
}

/// The block's threads load a tile of each matrix together, and all use all of it. That is a 32nd of
/// the loads from global memory.
#[kernel(max_threads = TILE * TILE, min_blocks = 2)]
pub fn tiled(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    let a_tile = shared_array![[f32; TILE as usize]; TILE as usize];
    let b_tile = shared_array![[f32; TILE as usize]; TILE as usize];
    let (Shape { depth, columns, .. }, (row, column)) = (shape, own_element());
    let (x, y) = (thread::thread_idx_x() % TILE, thread::thread_idx_y() % TILE);

    // A thread outside C must stay, since others need its loads. What it adds up is never stored.
    // Zeros fill a tile past the last row, and that test doubles as the bounds check.
    let get_or_zero = |view: View<f32>, i: usize| if i < view.len() { view.get(i) } else { 0.0 };

    let (mut sum, mut first, mut in_b) = (0.0, 0, at(y, column, columns));
    while first < depth {
        let from_a =
            if first + x < depth { get_or_zero(a, at(row, first + x, depth)) } else { 0.0 };
        let from_b = get_or_zero(b, in_b);
        in_b += at(TILE, 0, columns);
        a_tile.row(y).set(x, from_a);
        b_tile.row(y).set(x, from_b);
        // Nobody may use the tiles before they are whole,
        thread::sync_threads();
        unroll!(for k in 0..{ TILE as usize } {
            sum = math::fma(a_tile.row(y).get(k), b_tile.row(k).get(x), sum);
        });
        // or overwrite them while another still does.
        thread::sync_threads();
        first += TILE;
    }
    if column < columns && at(row, column, columns) < c.len() {
        c.set(at(row, column, columns), sum);
    }
}
