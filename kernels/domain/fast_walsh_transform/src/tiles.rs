//! The first twelve stages, in one trip through memory.
//!
//! A block holds a *tile*: 4,096 neighbouring values, as a square. Each thread has a column of it as its
//! group, and after a transposition in shared memory it has a row. A buffer is a whole number of tiles.

use simt::prelude::*;
use simt::space::Space;

use crate::group::{GROUP, GROUP_BITS, Group, butterflies};
use crate::one_over_length;

/// The values that a block of [`transform_tiles`] or [`convolve_tiles`] holds.
pub const TILE: usize = GROUP * GROUP;
/// The size of such a block.
pub const TILE_THREADS: u32 = GROUP as u32;

/// With one more column than it needs, so that neither a row nor a column has a bank conflict.
type Square = Shared<[f32; GROUP + 1]>;

/// The first twelve of `stages`, with a block for each tile.
#[kernel(max_threads = TILE_THREADS)]
pub fn transform_tiles(values: ViewMut<f32>, stages: u32) {
    let square = shared_array![[f32; GROUP + 1]; GROUP];
    let column = own_column(values, thread::block_idx_x() as usize);
    let mut group = load(column);
    from_column_to_row(&mut group, square, stages);
    transpose(&mut group, square);
    store(column, &group);
}

/// The middle of a convolution in one launch: the first twelve stages of the signal and the filter,
/// their product, and the first twelve stages of the way back. This is *kernel fusion*.
///
/// A filter that is shorter than a tile is repeated, and its length is a power of two.
#[kernel(max_threads = TILE_THREADS, min_blocks = 6)]
pub fn convolve_tiles(values: ViewMut<f32>, filter: View<f32>, stages: u32) {
    let square = shared_array![[f32; GROUP + 1]; GROUP];
    let number = thread::block_idx_x() as usize;
    let column = own_column(values, number);
    let mut group = load(column);
    let mut factors = load(own_column(filter, number & (filter.len() / TILE - 1)));
    from_column_to_row(&mut group, square, stages);
    from_column_to_row(&mut factors, square, stages);

    let scale = one_over_length(stages);
    unroll!(for k in 0..GROUP {
        group[k] *= factors[k] * scale;
    });

    let wanted = (1 << stages) - 1;
    butterflies(&mut group, wanted);
    transpose(&mut group, square);
    butterflies(&mut group, wanted >> GROUP_BITS);
    store(column, &group);
}

/// A column's indices differ in the upper six bits of a tile's, and a row's in the lower six.
#[inline(always)]
fn from_column_to_row(group: &mut Group, square: Square, stages: u32) {
    let wanted = (1 << stages) - 1;
    butterflies(group, wanted >> GROUP_BITS);
    transpose(group, square);
    butterflies(group, wanted);
}

/// Turns the threads' columns into rows, or their rows into columns.
#[inline(always)]
fn transpose(group: &mut Group, square: Square) {
    let t = own_place();
    unroll!(for k in 0..GROUP {
        square.row(k).set(t, group[k]);
    });
    thread::sync_threads();
    unroll!(for k in 0..GROUP {
        group[k] = square.row(t).get(k);
    });
    // The next transposition overwrites what other threads have just read.
    thread::sync_threads();
}

/// This thread's column of tile `number`, from its first value to its last. One bounds check covers it all.
#[inline(always)]
fn own_column<S: Space>(values: View<f32, S>, number: usize) -> View<f32, S> {
    let first = number * TILE + own_place();
    values.slice(first..first + (TILE - GROUP + 1))
}

#[inline(always)]
fn load<S: Space>(column: View<f32, S>) -> Group {
    let mut group = [0.0; GROUP];
    unroll!(for k in 0..GROUP {
        group[k] = column.get(k * GROUP);
    });
    group
}

#[inline(always)]
fn store(column: ViewMut<f32>, group: &Group) {
    unroll!(for k in 0..GROUP {
        column.set(k * GROUP, group[k]);
    });
}

/// The remainder changes nothing. It shows the compiler that no bounds check can fail.
#[inline(always)]
fn own_place() -> usize {
    thread::thread_idx_x() as usize % GROUP
}
