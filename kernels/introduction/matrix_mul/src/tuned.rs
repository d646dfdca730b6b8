//! The product at nearly the speed of the arithmetic units.
//!
//! The tiled kernel reads shared memory twice for each multiplication. This one uses register tiling:
//! a thread keeps 8 × 16 sums in registers, and six 16-byte loads feed 128 multiplications. While those
//! run, it prefetches the next slices of A and B from global memory.

use simt::prelude::*;

use crate::{Shape, at};

/// The side of the tile of C that a block of [`in_registers`] computes.
pub const LARGE_TILE: u32 = 128;
/// The size of its block.
pub const LARGE_TILE_THREADS: u32 = 128;

/// The columns of A, and rows of B, in shared memory at a time.
const DEPTH: usize = 8;
/// The quads of each slice that one thread loads.
const LOADS: usize = 2;

/// The floats in a row of a slice. A's slice is stored transposed, and a quad of padding spreads those
/// stores over the banks of shared memory, to avoid bank conflicts.
const PITCH: usize = LARGE_TILE as usize + 4;

/// Four floats, which one 16-byte load fetches.
type Quad = Vec4<f32>;

/// The quads of a slice in shared memory.
const SLICE: usize = DEPTH * PITCH / 4;

/// A thread's sums: 8 rows of four quads.
type Sums = [[Quad; 4]; 8];

/// Computes the same product as [`tiled`](crate::tiled), with one block for each large tile of C.
#[kernel(max_threads = LARGE_TILE_THREADS, min_blocks = 2)]
pub fn in_registers(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    // Double buffering: one slice is filled while the other is read, so a round needs only one barrier.
    let a_slices = shared_array![[Quad; SLICE]; 2];
    let b_slices = shared_array![[Quad; SLICE]; 2];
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
            // SAFETY: the tile's rows are all in A. `depth` is a multiple of `DEPTH`, so the slice is too.
            |first, row, k| unsafe {
                a.get_unchecked(at(top + row, k / 4, depth / 4) + first as usize / 4)
            },
            // SAFETY: the tile's columns are all in B, and so are the slice's rows.
            |first, k, column| unsafe {
                b.get_unchecked(at(k, (left + column) / 4, columns / 4) + at(first, 0, columns / 4))
            },
        ),
        _ => multiply(
            depth,
            a_slices,
            b_slices,
            |first, row, k| four_or_zeros(a, top + row, first + k, rows, depth),
            |first, k, column| four_or_zeros(b, first + k, left + column, depth, columns),
        ),
    };

    let (first_row, first_column) = own_corner();
    // One float at a time. A 16-byte store would tie each sum to one bank of the register file, and
    // the conflicts with its factors' banks would slow every multiplication.
    unroll!(for y in 0..8 {
        unroll!(for x in 0..16 {
            let row = top + (4 * first_row + y / 4 * 32 + y % 4) as u32;
            let column = left + (4 * first_column + x / 4 * 16 + x % 4) as u32;
            if row < rows && column < columns {
                c.set(at(row, column, columns), sums[y][x / 4].0[x % 4]);
            }
        });
    });
}

/// The row and column at which this thread's sums start in the tile, in quads.
///
/// A thread has two quads of rows, 8 quads apart, and four quads of columns, 4 apart. So a warp's lanes
/// read neighbouring quads with no bank conflict, and each quad is broadcast to several lanes.
#[inline(always)]
fn own_corner() -> (usize, usize) {
    let warp = thread::thread_idx_x() as usize / 32 % 4;
    let lane = thread::thread_idx_x() as usize % 32;
    (warp / 2 * 16 + lane / 8 * 2 + lane % 2, warp % 2 * 16 + lane / 2 % 4)
}

/// Gives this thread's sums.
///
/// `load_a(first, row, k)` and `load_b(first, k, column)` give the quad that starts there. `row` and
/// `column` count from the tile's corner, and `k` from the slice that starts at `first`.
#[inline(always)]
fn multiply(
    depth: u32,
    a_slices: Shared<[Quad; SLICE]>,
    b_slices: Shared<[Quad; SLICE]>,
    load_a: impl Fn(u32, u32, u32) -> Quad,
    load_b: impl Fn(u32, u32, u32) -> Quad,
) -> Sums {
    let t = thread::thread_idx_x() % LARGE_TILE_THREADS;
    let (first_row, first_column) = own_corner();
    // Where this thread's first load is in a slice of A, and in a slice of B.
    let (a_row, a_k) = (t / 2, t % 2 * 4);
    let (b_k, b_quad) = (t / 32, t % 32);
    let Some(a_floats) = a_slices.cast::<[f32; 4 * SLICE]>() else { return Default::default() };

    // From global memory to registers.
    let fetch = |first: u32| {
        let mut quads = [[Quad::default(); 2]; LOADS];
        unroll!(for n in 0..LOADS {
            quads[n][0] = load_a(first, a_row + 64 * n as u32, a_k);
            quads[n][1] = load_b(first, b_k + 4 * n as u32, 4 * b_quad);
        });
        quads
    };
    // From there to one side of shared memory.
    let stage = |side: usize, quads: [[Quad; 2]; LOADS]| {
        let to_a = from(a_floats.row(side), (a_k as usize) * PITCH + a_row as usize);
        let to_b = from(b_slices.row(side), (b_k as usize) * PITCH / 4 + b_quad as usize);
        unroll!(for n in 0..LOADS {
            unroll!(for k in 0..4 {
                to_a.set(k * PITCH + 64 * n, quads[n][0].0[k]);
            });
            to_b.set(4 * n * PITCH / 4, quads[n][1]);
        });
        thread::sync_threads();
    };
    // And back to registers: this thread's rows and columns, at one `k` of the slice.
    let factors = |side: usize, k: usize| {
        let rows = from(a_slices.row(side), first_row);
        let columns = from(b_slices.row(side), first_column);
        let first = k * PITCH / 4;
        let down = [rows.get(first), rows.get(first + 8)];
        (
            down,
            [
                columns.get(first),
                columns.get(first + 4),
                columns.get(first + 8),
                columns.get(first + 12),
            ],
        )
    };

    let mut sums = Sums::default();
    let mut first = 0;
    let mut side = 0;
    stage(0, fetch(0));
    let mut next = factors(0, 0);
    while first < depth {
        first += DEPTH as u32;
        // The last round fetches its own slice again, which is cheaper than a branch.
        let fetched = fetch(if first < depth { first } else { first - DEPTH as u32 });
        unroll!(for k in 0..DEPTH {
            // Each step loads the next one's factors, also across the barrier, so none waits for its own.
            let (down, across) = next;
            if k + 1 == DEPTH {
                side = (side + 1) % 2;
                stage(side, fetched);
            }
            next = factors(side % 2, (k + 1) % DEPTH);
            add_outer_product(&mut sums, down, across);
        });
    }
    sums
}

/// The elements of a view from `first` on. Constant indices into that cost no instruction.
#[inline(always)]
fn from<T: Element>(view: Shared<T>, first: usize) -> Shared<T> {
    view.slice(first..view.len())
}

#[inline(always)]
fn add_outer_product(sums: &mut Sums, down: [Quad; 2], across: [Quad; 4]) {
    unroll!(for x in 0..16 {
        unroll!(for step in 0..8 {
            // Down one column and up the next, so that each step can reuse an operand of the last.
            let y = if x.is_multiple_of(2) { step } else { 7 - step };
            let sum = &mut sums[y][x / 4].0[x % 4];
            *sum = math::fma(down[y / 4].0[y % 4], across[x / 4].0[x % 4], *sum);
        });
    });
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
