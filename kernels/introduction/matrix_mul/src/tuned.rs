//! The product at nearly the speed of the arithmetic units.
//!
//! The tiled kernel reads shared memory twice for each multiplication. This one uses register tiling:
//! a thread keeps 8 × 8 sums in registers, and four 16-byte loads feed 64 multiplications. While those
//! run, it prefetches the next slices of A and B from global memory.

use simt::prelude::*;

use crate::{Shape, at};

/// The side of the tile of C that a block of [`in_registers`] computes.
pub const LARGE_TILE: u32 = 128;
/// The size of its block.
pub const LARGE_TILE_THREADS: u32 = 256;

/// The columns of A, and rows of B, in shared memory at a time.
const DEPTH: usize = 16;
/// The quads of each slice that one thread loads.
const LOADS: usize = DEPTH / 8;

/// The floats in a row of a slice. A's slice is stored transposed, and a quad of padding spreads those
/// stores over the banks of shared memory, to avoid bank conflicts.
const PITCH: usize = LARGE_TILE as usize + 4;

/// Four floats, which one 16-byte load fetches.
type Quad = Vec4<f32>;

/// Computes the same product as [`tiled`](crate::tiled), with one block for each large tile of C.
#[kernel(max_threads = LARGE_TILE_THREADS, min_blocks = 2)]
pub fn in_registers(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    // Double buffering: one slice is filled while the other is read, so a round needs only one barrier.
    let a_slices = shared_array![[[f32; PITCH]; DEPTH]; 2];
    let b_slices = shared_array![[[Quad; PITCH / 4]; DEPTH]; 2];
    let Shape { rows, depth, columns } = shape;
    let (top, left) = (thread::block_idx_y() * LARGE_TILE, thread::block_idx_x() * LARGE_TILE);
    // These two panic if a matrix is smaller than `shape` says. The unchecked loads rely on that.
    let a = a.slice(0..at(rows, 0, depth));
    let b = b.slice(0..at(depth, 0, columns));

    // The fast path needs a tile that lies wholly inside C. This subtracts, because in a huge grid
    // `left + LARGE_TILE` could wrap around to zero.
    let is_regular = depth > 0
        && top + LARGE_TILE <= rows
        && columns.saturating_sub(left) >= LARGE_TILE
        && depth % DEPTH as u32 == 0
        && columns % 4 == 0;
    let sums = match (a.cast::<Quad>(), b.cast::<Quad>()) {
        (Some(a), Some(b)) if is_regular => multiply(
            depth,
            a_slices,
            b_slices,
            // SAFETY: the tile's rows are all in A. `depth` is a multiple of `DEPTH`, so `k < depth`.
            |row, k| unsafe { a.get_unchecked(at(top + row, k / 4, depth / 4)) },
            // SAFETY: the tile's columns are all in B, and so is row `k`.
            |k, column| unsafe { b.get_unchecked(at(k, (left + column) / 4, columns / 4)) },
        ),
        _ => multiply(
            depth,
            a_slices,
            b_slices,
            |row, k| four_or_zeros(a, top + row, k, rows, depth),
            |k, column| four_or_zeros(b, k, left + column, depth, columns),
        ),
    };

    let (first_row, first_column) = own_corner();
    unroll!(for y in 0..8 {
        unroll!(for x in 0..8 {
            let row = top + (4 * first_row + y / 4 * 16 + y % 4) as u32;
            let column = left + (4 * first_column + x / 4 * 32 + x % 4) as u32;
            if row < rows && column < columns {
                c.set(at(row, column, columns), sums[y][x]);
            }
        });
    });
}

/// The row and column at which this thread's sums start in the tile, in quads.
///
/// A thread has two quads of rows, 4 quads apart, and two quads of columns, 8 apart. So a warp's lanes
/// read neighbouring quads with no bank conflict, and each quad is broadcast to several lanes.
#[inline(always)]
fn own_corner() -> (usize, usize) {
    let warp = thread::thread_idx_x() as usize / 32 % 8;
    let lane = thread::thread_idx_x() as usize % 32;
    (warp / 2 * 8 + lane / 8, warp % 2 * 16 + lane % 8)
}

/// Gives this thread's 8 × 8 sums.
///
/// `load_a(row, k)` and `load_b(k, column)` give the quad that starts there. `row` and `column` count
/// from the tile's corner, and `k` from the matrix's edge.
#[inline(always)]
fn multiply(
    depth: u32,
    a_slices: Shared<[[f32; PITCH]; DEPTH]>,
    b_slices: Shared<[[Quad; PITCH / 4]; DEPTH]>,
    load_a: impl Fn(u32, u32) -> Quad,
    load_b: impl Fn(u32, u32) -> Quad,
) -> [[f32; 8]; 8] {
    let t = thread::thread_idx_x() % LARGE_TILE_THREADS;
    let (first_row, first_column) = own_corner();
    // Where this thread's first load is in a slice of A, and in a slice of B.
    let (a_row, a_k) = (t / 2, t % 2 * 4);
    let (b_k, b_quad) = (t / 32, t % 32);
    let fetch = |first: u32| {
        let mut quads = [[Quad::default(); 2]; LOADS];
        unroll!(for n in 0..LOADS {
            let k = first + 8 * n as u32;
            quads[n] = [load_a(a_row, k + a_k), load_b(k + b_k, 4 * b_quad)];
        });
        quads
    };
    let Some(a_quads) = a_slices.cast::<[[Quad; PITCH / 4]; DEPTH]>() else {
        return Default::default();
    };

    let mut sums = [[0.0; 8]; 8];
    let mut first = 0;
    let mut fetched = fetch(0);
    while first < depth {
        let side = first as usize / DEPTH % 2;
        unroll!(for n in 0..LOADS {
            let [Vec4(from_a), from_b] = fetched[n];
            unroll!(for k in 0..4 {
                a_slices.row(side).row(8 * n + a_k as usize + k).set(a_row, from_a[k]);
            });
            b_slices.row(side).row(8 * n + b_k as usize).set(b_quad, from_b);
        });
        thread::sync_threads();

        first += DEPTH as u32;
        // The last round fetches its own slice again, which is cheaper than a branch.
        fetched = fetch(if first < depth { first } else { first - DEPTH as u32 });
        unroll!(for k in 0..DEPTH {
            let down = [0, 4].map(|gap| a_quads.row(side).row(k).get(first_row + gap).0);
            let across = [0, 8].map(|gap| b_slices.row(side).row(k).get(first_column + gap).0);
            unroll!(for n in 0..64 {
                // Down one column and up the next, so that each step can reuse an operand of the last.
                let (x, y) = (n / 8, if n % 16 < 8 { n % 8 } else { 7 - n % 8 });
                sums[y][x] = math::fma(down[y / 4][y % 4], across[x / 4][x % 4], sums[y][x]);
            });
        });
    }
    sums
}

/// Loads a quad one float at a time, with zeros outside the matrix. This is the slow path, for tiles
/// at an edge and for matrices whose rows are not aligned.
#[inline(always)]
fn four_or_zeros(matrix: View<f32>, row: u32, column: u32, height: u32, width: u32) -> Quad {
    Vec4([0, 1, 2, 3].map(|k| {
        if row < height && column + k < width {
            // SAFETY: the kernel has checked that the view holds `height` rows of `width`.
            unsafe { matrix.get_unchecked(at(row, column + k, width)) }
        } else {
            0.0
        }
    }))
}
