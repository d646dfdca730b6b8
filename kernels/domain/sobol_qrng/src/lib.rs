//! The Sobol sequence: points that fill a cube more evenly than random ones do.
//!
//! Each dimension has 32 *direction numbers*. A coordinate of point `i` is the XOR of those that the bits
//! of `i`'s Gray code select. A row of the output holds one dimension of all points, and belongs to the
//! blocks with that `y`.
#![no_std]

mod tuned;

use simt::prelude::*;
pub use tuned::{TILE, generate_quads};

/// The size of a block, for all kernels. It is a power of two.
pub const THREADS: u32 = 128;

/// One dimension's direction numbers, as fractions of 2^32.
pub type Directions = [u32; 32];

/// Neighbouring numbers have Gray codes that differ in one bit.
#[inline(always)]
fn gray_code(index: u32) -> u32 {
    index ^ (index >> 1)
}

/// A coordinate of point `index`. `direction` gives the direction number of a bit.
#[inline(always)]
fn coordinate(index: u32, direction: impl Fn(u32) -> u32) -> u32 {
    let mut bits = gray_code(index);
    let mut sum = 0;
    while bits != 0 {
        sum ^= direction(bits.trailing_zeros());
        bits &= bits - 1;
    }
    sum
}

/// Drops the bits that an `f32` cannot hold, since rounding them could give 1.
#[inline(always)]
fn to_float(fraction: u32) -> f32 {
    (fraction >> 8) as f32 * (1.0 / (1 << 24) as f32)
}

/// The row of this block's dimension.
#[inline(always)]
fn own_row(output: ViewMut<f32>, points: u32) -> ViewMut<f32> {
    let start = thread::block_idx_y() as usize * points as usize;
    output.slice(start..start + points as usize)
}

/// A thread for each value, which it works out from the bits of its index.
#[kernel]
pub fn generate_each(table: View<Directions>, points: u32, output: ViewMut<f32>) {
    let directions = table.row(thread::block_idx_y());
    let index = thread::index_1d() as u32;
    if index < points {
        own_row(output, points).set(index, to_float(coordinate(index, |bit| directions.get(bit))));
    }
}

/// A thread jumps to its first point, and then strides on by the number of threads in its row.
///
/// That must be a power of two. A stride then flips two bits of the Gray code: the one just below the
/// stride, and the one where the addition's carry stops.
#[kernel]
pub fn generate_by_strides(table: View<Directions>, points: u32, output: ViewMut<f32>) {
    // Every thread reads these many times, at places that differ.
    let directions = shared_array![u32; 32];
    let t = thread::thread_idx_x();
    if t < 32 {
        directions.set(t, table.row(thread::block_idx_y()).get(t));
    }
    thread::sync_threads();

    let row = own_row(output, points);
    let stride = thread::count_1d() as u32;
    let below_stride = directions.get(stride.trailing_zeros() - 1);
    let mut index = thread::index_1d() as u32;
    let mut value = coordinate(index, |bit| directions.get(bit));
    while index < points {
        row.set(index, to_float(value));
        value ^= below_stride ^ directions.get((index | (stride - 1)).trailing_ones());
        index += stride;
    }
}
