//! The product at nearly the speed of the arithmetic units.
//!
//! The tiled kernel reads shared memory twice for each multiplication. Here a thread keeps 8 × 8 sums
//! in registers, and four 16-byte loads feed 64 multiplications. While those run, the next slices of
//! A and B are already on their way from global memory.

use simt::prelude::*;

use crate::{Shape, at};

/// The side of the square of C that a block of [`in_registers`] makes.
pub const LARGE_TILE: u32 = 128;
/// The size of its block.
pub const LARGE_TILE_THREADS: u32 = 256;

/// The columns of A, and rows of B, in shared memory at a time.
const DEPTH: usize = 16;
/// The quads of each slice that one thread loads.
const LOADS: usize = DEPTH / 8;

/// A row of a slice. A's slice is stored transposed, and a spare quad keeps those stores in different banks.
const PITCH: usize = LARGE_TILE as usize + 4;

type Quad = Vec4<f32>;

/// As [`tiled`](crate::tiled).
#[kernel(max_threads = LARGE_TILE_THREADS, min_blocks = 2)]
pub fn in_registers(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    // Two of each, so that one barrier is enough: the next is filled while this one is read.
    let a_slices = shared_array![[[f32; PITCH]; DEPTH]; 2];
    let b_slices = shared_array![[[Quad; PITCH / 4]; DEPTH]; 2];
    let Shape { rows, depth, columns } = shape;
    let (top, left) = (thread::block_idx_y() * LARGE_TILE, thread::block_idx_x() * LARGE_TILE);
    let (a, b) = (a.slice(0..at(rows, 0, depth)), b.slice(0..at(depth, 0, columns)));

    let is_regular = depth > 0
        && top + LARGE_TILE <= rows
        && left + LARGE_TILE <= columns
        && depth % DEPTH as u32 == 0
        && columns % 4 == 0;
    let sums = match (a.cast::<Quad>(), b.cast::<Quad>()) {
        (Some(a), Some(b)) if is_regular => multiply(
            depth,
            a_slices,
            b_slices,
            // SAFETY: the tile's rows are all in A, each is whole slices long, and `k` is in one.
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

/// Where this thread's sums start in the tile, in quads. They are two quads down, 4 apart, by two
/// across, 8 apart, so that a warp's lanes read neighbouring quads and share each with several others.
#[inline(always)]
fn own_corner() -> (usize, usize) {
    let (warp, lane) =
        (thread::thread_idx_x() as usize / 32 % 8, thread::thread_idx_x() as usize % 32);
    (warp / 2 * 8 + lane / 8, warp % 2 * 16 + lane % 8)
}

/// `load_a` and `load_b` give the quad at a row and column, of which one is counted within the tile.
#[inline(always)]
fn multiply(
    depth: u32,
    a_slices: Shared<[[f32; PITCH]; DEPTH]>,
    b_slices: Shared<[[Quad; PITCH / 4]; DEPTH]>,
    load_a: impl Fn(u32, u32) -> Quad,
    load_b: impl Fn(u32, u32) -> Quad,
) -> [[f32; 8]; 8] {
    let (t, (first_row, first_column)) =
        (thread::thread_idx_x() % LARGE_TILE_THREADS, own_corner());
    let ((a_row, a_k), (b_k, b_quad)) = ((t / 2, t % 2 * 4), (t / 32, t % 32));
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

    let (mut sums, mut first) = ([[0.0; 8]; 8], 0);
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

/// Four neighbours in a row, at an edge or in a matrix whose rows are not aligned.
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
