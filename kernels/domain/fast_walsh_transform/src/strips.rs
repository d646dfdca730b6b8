//! Up to eleven of the stages beyond a tile's, in one trip through memory.
//!
//! These stages pair values that are far apart. Seen as a matrix whose rows are that far apart, they work
//! down its columns. A block holds a *strip* of 2,048 rows and 8 columns. Eight values are a sector, the
//! least that memory delivers, so no byte is loaded in vain. A buffer is a whole number of strips.

use simt::prelude::*;

use crate::TILE;
use crate::group::{GROUP, GROUP_BITS, Group, butterflies};

/// The values that a block of [`transform_strips`] holds.
pub const STRIP: usize = COLUMNS << ROW_BITS;
/// The size of such a block.
pub const STRIP_THREADS: u32 = THREADS as u32;

const COLUMNS: usize = 8;
const ROW_BITS: u32 = 11;
const THREADS: usize = STRIP / GROUP;
/// The threads that share a column.
const TEAM: usize = THREADS / COLUMNS;

/// One launch of [`transform_strips`].
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Pass {
    /// The lowest of the eleven bits of an index that give its row.
    pub lowest_bit: u32,
    /// A mask of those of the eleven whose stages are done here.
    pub wanted: u32,
}

/// The passes that do the stages beyond a tile's.
pub fn passes(stages: u32) -> impl Iterator<Item = Pass> {
    (TILE.ilog2()..stages).step_by(ROW_BITS as usize).map(move |first| {
        let end = stages.min(first + ROW_BITS);
        // With fewer than eleven stages left, the rows also span bits whose stages are not wanted.
        let lowest_bit = end.max(STRIP.ilog2()) - ROW_BITS;
        Pass { lowest_bit, wanted: ((1 << end) - (1 << first)) >> lowest_bit }
    })
}

/// One pass, with a block for each strip. The buffer has fewer than 2^32 values.
#[kernel(max_threads = STRIP_THREADS, min_blocks = 2)]
pub fn transform_strips(values: ViewMut<f32>, pass: Pass) {
    // The padding puts the four rows that a warp reads in different banks.
    let exchange = shared_array![[f32; THREADS + COLUMNS]; TEAM];
    let t = thread::thread_idx_x() as usize % THREADS;
    let member = t / COLUMNS;
    let column = (thread::block_idx_x() as usize * COLUMNS + t % COLUMNS) as u32;
    let low_bits = column & ((1 << pass.lowest_bit) - 1);
    let top = ((column - low_bits) << ROW_BITS) + low_bits;
    // Indices and a length of 32 bits make each address and its bounds check shorter.
    let values = values.slice(0..values.len() as u32 as usize);
    let distance = 1 << pass.lowest_bit;
    let index_of = |row: usize| top + row as u32 * distance;

    let mut group = [0.0; GROUP];
    unroll!(for k in 0..GROUP {
        group[k] = values.get(index_of(k * TEAM + member));
    });
    butterflies(&mut group, pass.wanted >> (ROW_BITS - GROUP_BITS));

    // Each half of a group is transposed within its team, which gives it 32 neighbouring rows.
    transpose_half(&mut group, 0, exchange, t);
    transpose_half(&mut group, TEAM, exchange, t);
    butterflies(&mut group, pass.wanted % TEAM as u32);
    unroll!(for k in 0..GROUP {
        values.set(index_of((k / TEAM * TEAM + member) * TEAM + k % TEAM), group[k]);
    });
}

/// A whole strip would need 64 KiB of shared memory, which not every GPU gives a block.
#[inline(always)]
fn transpose_half(
    group: &mut Group,
    start: usize,
    exchange: Shared<[f32; THREADS + COLUMNS]>,
    t: usize,
) {
    unroll!(for k in 0..TEAM {
        exchange.row(k).set(t, group[start + k]);
    });
    thread::sync_threads();
    unroll!(for k in 0..TEAM {
        group[start + k] = exchange.row(t / COLUMNS).get(k * COLUMNS + t % COLUMNS);
    });
    thread::sync_threads();
}
