//! `C = A B`, for row-major matrices: each row follows the one before it in memory.
//!
//! Every element of A and B is used many times. Each kernel here loads it from global memory less
//! often than the one before.
#![no_std]

mod tuned;

use simt::prelude::*;
pub use tuned::{LARGE_TILE, LARGE_TILE_THREADS, in_registers};

/// The side of a block, and of the tile of C that it computes, in the plain kernels.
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

/// The index of an element in a row-major matrix.
#[inline(always)]
fn at(row: u32, column: u32, width: u32) -> usize {
    row as usize * width as usize + column as usize
}

/// The row and column of C that this thread computes.
#[inline(always)]
fn own_element() -> (u32, u32) {
    (
        thread::block_idx_y() * TILE + thread::thread_idx_y(),
        thread::block_idx_x() * TILE + thread::thread_idx_x(),
    )
}

/// The naive product, with two loads from global memory for each multiplication.
#[kernel(max_threads = TILE * TILE)]
pub fn direct(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    let Shape { rows, depth, columns } = shape;
    let (row, column) = own_element();
    if row < rows && column < columns {
        let mut sum = 0.0;
        for k in 0..depth {
            sum = math::fma(a.get(at(row, k, depth)), b.get(at(k, column, columns)), sum);
        }
        c.set(at(row, column, columns), sum);
    }
}

/// Tiling: a block's threads load a tile of each matrix into shared memory together, where each
/// element is used 32 times. That takes a 32nd of the loads from global memory.
#[kernel(max_threads = TILE * TILE, min_blocks = 2)]
pub fn tiled(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    let a_tile = shared_array![[f32; TILE as usize]; TILE as usize];
    let b_tile = shared_array![[f32; TILE as usize]; TILE as usize];
    let Shape { depth, columns, .. } = shape;
    let (row, column) = own_element();
    let (x, y) = (thread::thread_idx_x() % TILE, thread::thread_idx_y() % TILE);

    // A thread outside C must not return early, since others need its loads. Its sum is never stored.
    // Past a matrix's last row, a tile is padded with zeros. That test also serves as the bounds check.
    let get_or_zero = |view: View<f32>, i: usize| if i < view.len() { view.get(i) } else { 0.0 };

    let mut sum = 0.0;
    // The tiles start at this column of A, and at this row of B.
    let mut first = 0;
    // The index of the element of B that this thread loads.
    let mut in_b = at(y, column, columns);
    while first < depth {
        let from_a =
            if first + x < depth { get_or_zero(a, at(row, first + x, depth)) } else { 0.0 };
        let from_b = get_or_zero(b, in_b);
        in_b += at(TILE, 0, columns);
        a_tile.row(y).set(x, from_a);
        b_tile.row(y).set(x, from_b);
        // Wait until every thread has stored its part of the tiles.
        thread::sync_threads();
        unroll!(for k in 0..{ TILE as usize } {
            sum = math::fma(a_tile.row(y).get(k), b_tile.row(k).get(x), sum);
        });
        // Wait until every thread has read the tiles, before the next round overwrites them.
        thread::sync_threads();
        first += TILE;
    }
    if column < columns && at(row, column, columns) < c.len() {
        c.set(at(row, column, columns), sum);
    }
}
