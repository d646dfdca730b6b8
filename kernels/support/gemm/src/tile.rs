//! How a block's tile of D is shared out, and how its factors lie in shared memory.
//!
//! A block has 2 × 4 warps. Each has 4 fragments down and `WIDE` across, and so uses each fragment that
//! it loads several times. `WIDE` is as large as the registers allow: 4, or 2 for `f64`.

use simt::mma::{Chunk, Input, Interleaved, Left, Right, SIDE, Sums, Swizzled};
use simt::prelude::*;
use simt::require;

use crate::{Product, Shape};

/// The threads of a block.
pub const THREADS: u32 = 256;

const TALL: usize = 4;
const ROWS: usize = 2 * TALL * SIDE;

/// The steps of the tensor cores that one line of shared memory feeds.
pub(crate) const STEPS: usize = 4;

/// The lines that the block's threads copy at once, with one chunk each.
const LINES_AT_ONCE: usize = THREADS as usize / 8;

/// The row and the column, in tiles, of tile `number` among `down` × `across`.
///
/// The numbers fill bands of 2048 rows column by column. The blocks that run together then cover a
/// square of D and not a strip, and find more of each other's A and B in the L2 cache. This is
/// known as threadblock swizzling.
#[inline(always)]
pub fn tile_at(number: u32, [down, across]: [u32; 2], tile_rows: u32) -> [usize; 2] {
    let band = 2048 / tile_rows;
    let per_band = (band * across).max(1);
    let first = number / per_band * band;
    let place = number % per_band;
    let height = band.min(down.wrapping_sub(first)).max(1);
    [(first + place % height) as usize, (place / height) as usize]
}

/// One thread's part in its block's tile.
pub(crate) struct Tile<T: Input, const WIDE: usize> {
    product: Product<T>,
    /// Where the block's tile starts in D.
    origin: [usize; 2],
    /// Where the warp's part starts in the tile.
    corner: [usize; 2],
    /// The tile's rows of A, and its columns of B.
    factors: [View<Chunk>; 2],
    sums: [[Sums<T::Sum>; WIDE]; TALL],
}

/// A warp's factors for one step.
#[derive(Clone, Copy)]
pub(crate) struct Fragments<T: Input, const WIDE: usize>([Left<T>; TALL], [Right<T>; WIDE]);

impl<T: Input, const WIDE: usize> Tile<T, WIDE> {
    const COLUMNS: usize = 4 * WIDE * SIDE;

    /// A slice of the depth takes a line for each row and then one for each column.
    pub(crate) const LINES: usize = ROWS + Self::COLUMNS;
    pub(crate) const SLICE_BYTES: usize = Self::LINES * Swizzled::<T>::CHUNKS * size_of::<Chunk>();

    /// The chunks of a slice that each thread copies.
    pub(crate) const COPIES: usize = Self::LINES / LINES_AT_ONCE;

    /// One block for each tile, with room for this many slices.
    pub(crate) fn config(shape: Shape, slices: usize) -> LaunchConfig {
        let tiles = shape.rows / ROWS as u32 * (shape.columns / Self::COLUMNS as u32);
        LaunchConfig::new(tiles, THREADS).with_shared_bytes((slices * Self::SLICE_BYTES) as u32)
    }

    #[inline(always)]
    pub(crate) fn new(product: Product<T>) -> Self {
        let Shape { rows, columns, depth } = product.shape;
        // The unchecked copies of `pipelined` rely on these checks, and on the slicing below.
        require((1..1 << 24).contains(&depth), c"the depth is not from 1 to 2^24");
        require(product.shape.padded::<T>() == product.shape, c"the shape is not padded");
        let tiles = [rows / ROWS as u32, columns / Self::COLUMNS as u32];
        let [down, across] = tile_at(thread::block_idx_x(), tiles, ROWS as u32);
        let origin = [down * ROWS, across * Self::COLUMNS];
        let warp = Self::thread() / 32;
        let lines = |matrix: View<T>, first: usize, count: usize| {
            let (before, chunks, _) =
                matrix.slice(first * depth as usize..(first + count) * depth as usize).align_to();
            require(before.is_empty(), c"a factor is not aligned to 16 bytes");
            chunks
        };
        Self {
            product,
            origin,
            corner: [warp % 2 * TALL * SIDE, warp / 2 * WIDE * SIDE],
            factors: [
                lines(product.a, origin[0], ROWS),
                lines(product.b, origin[1], Self::COLUMNS),
            ],
            sums: [[Sums::zero(); WIDE]; TALL],
        }
    }

    /// How many slices the depth has. There is at least one.
    #[inline(always)]
    pub(crate) fn slices(&self) -> u32 {
        self.product.shape.depth / Swizzled::<T>::DEPTH as u32
    }

    /// This thread's chunk `number` of `slice`: its factor, and its index there.
    ///
    /// Eight neighbouring threads take one whole line, so their reads coalesce into one of 128 bytes.
    #[inline(always)]
    pub(crate) fn chunk(&self, slice: u32, number: usize) -> (View<Chunk>, u32) {
        let line = Self::thread() / 8;
        let chunk = Self::thread() % 8;
        let stride = self.slices() * 8;
        let first = number * LINES_AT_ONCE;
        let (factor, skipped) =
            if first < ROWS { (self.factors[0], first) } else { (self.factors[1], first - ROWS) };
        // In 32 bits, since a 64-bit index takes two registers, and the sums leave few.
        let index = (line as u32 * stride + chunk as u32 + slice * 8) + skipped as u32 * stride;
        (factor, index)
    }

    /// Where that chunk goes: some lines of `slice`, and its place in them.
    #[inline(always)]
    pub(crate) fn place(slice: Swizzled<T>, number: usize) -> (Shared<Chunk>, usize) {
        let lines = slice.lines(number * LINES_AT_ONCE, LINES_AT_ONCE);
        (lines.chunks(), Swizzled::<T>::place(Self::thread() / 8, Self::thread() % 8))
    }

    #[inline(always)]
    pub(crate) fn load(&self, slice: Swizzled<T>, step: usize) -> Fragments<T, WIDE> {
        let [row, column] = self.corner;
        let depth = step * T::DEPTH;
        // Each fragment is at the warp's corner of a view of its own. The views differ by constants, which
        // cost no instruction.
        let from = |first: usize| Interleaved(slice.lines(first, Self::LINES - first));
        let left = |i| Left::load(from(i * SIDE), row, depth);
        let right = |j| Right::load(from(ROWS + j * SIDE), column, depth);
        let mut fragments = Fragments([left(0); TALL], [right(0); WIDE]);
        unroll!(for i in 0..TALL {
            if i > 0 {
                fragments.0[i] = left(i);
            }
        });
        unroll!(for j in 0..WIDE {
            if j > 0 {
                fragments.1[j] = right(j);
            }
        });
        fragments
    }

    #[inline(always)]
    pub(crate) fn multiply(&mut self, Fragments(lefts, rights): &Fragments<T, WIDE>) {
        unroll!(for i in 0..TALL {
            unroll!(for j in 0..WIDE {
                self.sums[i][j].add_product(&lefts[i], &rights[j]);
            });
        });
    }

    #[inline(always)]
    pub(crate) fn finish(self) {
        let row = self.origin[0] + self.corner[0];
        let column = self.origin[1] + self.corner[1];
        unroll!(for i in 0..TALL {
            unroll!(for j in 0..WIDE {
                self.product.finish(self.sums[i][j], row + i * SIDE, column + j * SIDE);
            });
        });
    }

    /// The thread's index. The remainder tells the compiler its range, which removes most bounds checks.
    #[inline(always)]
    fn thread() -> usize {
        (thread::thread_idx_x() % THREADS) as usize
    }
}
