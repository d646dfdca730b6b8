//! The core of JPEG: the discrete cosine transform (DCT) of each 8 × 8 block, and quantisation.
//!
//! The DCT writes a block as a sum of 64 waves. It is separable: 8 values at a time, down and then
//! across. Quantisation rounds each wave's *coefficient* to a multiple of a step. The steps are long for
//! the fine waves that the eye misses, so most of those become zero.
//!
//! The sides of every picture here are multiples of 8.
#![no_std]

mod butterflies;
mod number;
mod tuned;

use butterflies::Direction;
pub use number::{COSINE_BITS, FRACTION_BITS, Number, Step};
use simt::prelude::*;
use simt::texture::Texture;
use simt::{View2d, ViewMut2d};
pub use tuned::{Row, round_trip, thread_for_each_block};

/// The side of a block of pixels.
pub const SIDE: usize = 8;

/// What is taken from each pixel before the transform, so that mid-grey is 0.
pub const MID_GREY: u8 = 128;

/// The side of the square of pixels that a thread block of [`factorised`] takes.
const TILE: usize = 32;

simt::constant! {
    /// The matrix that [`by_matrix`] multiplies by: the DCT's, or for the inverse its transpose.
    pub static MATRIX: [[f32; SIDE]; SIDE];
}

/// The transform by its definition, `M X Mᵀ`, with 8 × 8 threads for each block `X`.
///
/// A warp's lanes read different entries of the matrix, and constant memory serves those in turn.
#[kernel(max_threads = (SIDE * SIDE) as u32)]
pub fn by_matrix(input: Texture<f32>, output: ViewMut2d<f32>) {
    let block = shared_array![[f32; SIDE]; SIDE];
    let half_done = shared_array![[f32; SIDE]; SIDE];
    let place @ [x, y] = thread::index_2d();
    let (column, row) = (x as usize % SIDE, y as usize % SIDE);

    block.row(row).set(column, input.sample(x as f32 + 0.5, y as f32 + 0.5));
    thread::sync_threads();
    half_done.row(row).set(column, times_matrix_row(row, |k| block.row(k).get(column)));
    thread::sync_threads();
    output.set(place, times_matrix_row(column, |k| half_done.row(row).get(k)));
}

#[inline(always)]
fn times_matrix_row(row: usize, value: impl Fn(usize) -> f32) -> f32 {
    let mut sum = 0.0;
    unroll!(for k in 0..SIDE {
        sum = math::fma(MATRIX.view().row(row).get(k), value(k), sum);
    });
    sum
}

/// The launch of [`factorised`] for a picture of this width and height.
pub fn thread_for_each_line([width, height]: [usize; 2]) -> LaunchConfig {
    LaunchConfig::covering_2d([width, height / SIDE], [TILE as u32, (TILE / SIDE) as u32])
}

/// The factorised transform, in `f32` or in 16-bit fixed point. A thread transforms one column of a
/// block in its registers, and then one row.
#[kernel(instances(f32, i16), max_threads = (TILE * TILE / SIDE) as u32)]
pub fn factorised<T: Number>(input: View2d<T>, is_inverse: bool, output: ViewMut2d<T>) {
    // The spare column puts the lanes in different banks when each has a row.
    let tile = shared_array![[T; TILE + 1]; TILE];
    let direction = if is_inverse { Direction::Inverse } else { Direction::Forward };
    let line = thread::thread_idx_x() as usize % TILE;
    let first = thread::thread_idx_y() as usize % (TILE / SIDE) * SIDE;
    let [x, block_row] = thread::index_2d().map(|at| at as usize);
    let top = block_row * SIDE;
    let is_inside = input.contains([x, top]);

    // A warp has 32 columns side by side, so its loads and stores are coalesced.
    let column = direction.transform(eight(|k| match is_inside {
        true => input.get([x, top + k]),
        false => T::default(),
    }));
    unroll!(for k in 0..SIDE {
        tile.row(first + k).set(line, column[k]);
    });
    thread::sync_threads();

    let row = direction.transform(eight(|k| tile.row(line).get(first + k)));
    unroll!(for k in 0..SIDE {
        tile.row(line).set(first + k, row[k]);
    });
    thread::sync_threads();

    if is_inside {
        unroll!(for k in 0..SIDE {
            output.set([x, top + k], tile.row(first + k).get(line));
        });
    }
}

/// A thread for each coefficient rounds it to a multiple of its place's step.
#[kernel(instances(f32, i16))]
pub fn quantise<T: Number>(input: View2d<T>, steps: View<[Step; SIDE]>, output: ViewMut2d<T>) {
    let place @ [x, y] = thread::index_2d();
    if input.contains(place) {
        let step = steps.row(y as usize % SIDE).get(x as usize % SIDE);
        output.set(place, input.get(place).quantise(step));
    }
}

/// `value(0)` to `value(7)`, in registers.
#[inline(always)]
fn eight<T>(value: impl Fn(usize) -> T) -> [T; SIDE] {
    [value(0), value(1), value(2), value(3), value(4), value(5), value(6), value(7)]
}
