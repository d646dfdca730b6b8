//! Six stages at a time in a thread's registers, and twelve in a block.
//!
//! A thread holds a *group* of 64 values whose indices differ in six bits, and needs no other thread for
//! the stages of those bits. A block holds a *tile* of 64 groups. One transposition in shared memory
//! regroups it by the other six bits. So 23 stages take three trips through memory.
//!
//! The buffers' lengths are multiples of [`TILE`].

use simt::prelude::*;
use simt::space::Space;

use crate::{THREADS, one_over_length};

/// The values that a thread holds.
pub const GROUP: usize = 1 << GROUP_BITS;
/// The values that a block of [`transform_tiles`] or [`convolve_tiles`] holds.
pub const TILE: usize = GROUP * GROUP;
/// The size of such a block.
pub const TILE_THREADS: u32 = GROUP as u32;

const GROUP_BITS: u32 = 6;
const TILE_BITS: u32 = 2 * GROUP_BITS;

type Group = [f32; GROUP];

/// With one more column than it needs, so that neither a row nor a column has a bank conflict.
type Square = Shared<[f32; GROUP + 1]>;

/// One launch of [`transform_across_tiles`].
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Pass {
    /// The lowest of the six bits in which a group's indices differ.
    lowest_bit: u32,
    /// Those of the six whose stages are done here.
    wanted: u32,
}

/// The passes that do the stages beyond a tile's. The last may have fewer than six left to do.
pub fn passes(stages: u32) -> impl Iterator<Item = Pass> {
    (TILE_BITS..stages).step_by(GROUP_BITS as usize).map(move |first| {
        let lowest_bit = first.min(stages - GROUP_BITS);
        Pass { lowest_bit, wanted: u32::MAX << (first - lowest_bit) }
    })
}

/// Up to six stages, with a thread for each group. Neighbouring threads take neighbouring values, so
/// every access is coalesced.
#[kernel(max_threads = THREADS)]
pub fn transform_across_tiles(values: ViewMut<f32>, pass: Pass) {
    let number = thread::index_1d();
    if number >= values.len() / GROUP {
        return;
    }
    let distance = 1 << pass.lowest_bit;
    let low_bits = number & (distance - 1);
    let first = (number - low_bits) * GROUP + low_bits;

    let mut group = [0.0; GROUP];
    unroll!(for k in 0..GROUP {
        group[k] = values.get(first + k * distance);
    });
    butterflies(&mut group, pass.wanted);
    unroll!(for k in 0..GROUP {
        values.set(first + k * distance, group[k]);
    });
}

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
/// A filter that is shorter than a tile is repeated to fill one.
#[kernel(max_threads = TILE_THREADS)]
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

/// The stages of those of a group's six bits that are set in `wanted`.
#[inline(always)]
fn butterflies(group: &mut Group, wanted: u32) {
    unroll!(for bit in 0..{ GROUP_BITS as usize } {
        let distance = 1 << bit;
        if wanted >> bit & 1 == 1 {
            unroll!(for pair in 0..{ GROUP / 2 } {
                let first = 2 * pair - pair % distance;
                let (a, b) = (group[first], group[first + distance]);
                group[first] = a + b;
                group[first + distance] = a - b;
            });
        }
    });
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
