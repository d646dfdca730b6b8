//! The algorithms whose segments are given by offsets.
//!
//! Blocks take tiles of the input and not segments, so the work is even whatever the segments' lengths.
//! Offsets that are out of order or too large give wrong results, and no access out of bounds.

use core::ops::Range;

use simt::prelude::*;

use super::look_back::Chain;
use super::scan::scan_tile;
use super::search::partition_point_together;
use super::tile::{Flags, Part, THREADS, own_thread, own_warp, tile_len};
use crate::{Mapped, Operator, ValueOf};

/// The words of shared memory that have a bit for each element of a tile.
pub const MARKS: usize = tile_len(8) / 32;

/// What a thread holds for an element. The search for the offsets takes registers too.
pub const fn bytes<M: Mapped>() -> usize {
    super::scan::bytes::<M>() + size_of::<u32>()
}

/// The blocks that a multiprocessor should have room for. With four, the search would spill.
pub const fn resident(bytes: usize) -> u32 {
    let usual = super::tile::resident(bytes);
    if usual < 3 { usual } else { 3 }
}

#[inline(always)]
pub fn scan<I: Element + Into<u64>, M: Mapped, const ROWS: usize>(
    offsets: View<I>,
    input: View<M::Input>,
    output: ViewMut<ValueOf<M>>,
    is_inclusive: bool,
    marks: Shared<u32>,
    chain: Chain,
) {
    let tile = chain.take_tile();
    let part = Part::<ROWS>::of_tile(tile, input.len());
    let mut values = part.load_values::<M>(input);
    chain.prefetch::<_, ROWS>(input, tile);
    let heads = Bounds::<I, ROWS>::of_tile(offsets, tile, input.len()).heads(marks);
    scan_tile::<u32, M::Operator, ROWS>(&mut values, heads, is_inclusive, chain, tile);
    part.store(output, values);
}

/// A segment's total is its inclusive scan at its last element.
#[inline(always)]
pub fn reduce<I: Element + Into<u64>, M: Mapped, const ROWS: usize>(
    offsets: View<I>,
    input: View<M::Input>,
    totals: ViewMut<ValueOf<M>>,
    stage: Shared<ValueOf<M>>,
    marks: Shared<u32>,
    chain: Chain,
) {
    let tile = chain.take_tile();
    let mut values = Part::<ROWS>::of_tile(tile, input.len()).load_values::<M>(input);
    chain.prefetch::<_, ROWS>(input, tile);
    let bounds = Bounds::<I, ROWS>::of_tile(offsets, tile, input.len());
    scan_tile::<u32, M::Operator, ROWS>(&mut values, bounds.heads(marks), true, chain, tile);
    let own_stage = Part::<ROWS>::share_of(stage);
    unroll!(for row in 0..ROWS {
        unroll!(for k in 0..4 {
            own_stage.set(Part::<ROWS>::offset(row, k), values[row][k]);
        });
    });
    thread::sync_threads();

    // A segment that ends where the tile starts belongs to the tile before, if there is one.
    let start = bounds.elements.start;
    bounds.for_each(|index, end| {
        if index > 0 && (end > start || tile == 0) {
            let is_empty = bounds.offset(index - 1) >= end;
            let total = if is_empty { M::Operator::IDENTITY } else { stage.get(end - 1 - start) };
            totals.set(index - 1, total);
        }
    });
}

/// The offsets that fall into one tile, or on one of its edges.
struct Bounds<I, const ROWS: usize> {
    offsets: View<I>,
    /// The index of the first of them.
    first: usize,
    /// The tile.
    elements: Range<usize>,
    input_len: usize,
}

impl<I: Element + Into<u64>, const ROWS: usize> Bounds<I, ROWS> {
    #[inline(always)]
    fn of_tile(offsets: View<I>, tile: usize, input_len: usize) -> Self {
        let start = tile * tile_len(ROWS);
        let is_before = |index| offsets.get(index).into() < start as u64;
        let first = partition_point_together(0..offsets.len(), warp::SIZE, is_before);
        Self { offsets, first, elements: start..input_len.min(start + tile_len(ROWS)), input_len }
    }

    #[inline(always)]
    fn offset(&self, index: usize) -> usize {
        (self.offsets.get(index).into() as usize).min(self.input_len)
    }

    /// Calls `visit` with this thread's share of them, and with their indices.
    #[inline(always)]
    fn for_each(&self, visit: impl Fn(usize, usize)) {
        let mut index = self.first + own_thread();
        while index < self.offsets.len() {
            let offset = self.offset(index);
            if offset < self.elements.start || offset > self.elements.end {
                break;
            }
            visit(index, offset);
            index += THREADS as usize;
        }
    }

    /// Flags those of this thread's elements at which a segment starts.
    #[inline(always)]
    fn heads(&self, marks: Shared<u32>) -> Flags {
        marks.set(own_thread(), 0);
        thread::sync_threads();
        self.for_each(|_, offset| {
            if offset < self.elements.end {
                let bit = offset - self.elements.start;
                marks.atomic_or(bit / 32, 1 << (bit % 32));
            }
        });
        thread::sync_threads();

        let mut heads = Flags::default();
        unroll!(for row in 0..ROWS {
            let bit = own_warp() * Part::<ROWS>::WHOLE + Part::<ROWS>::offset(row, 0);
            let quad = marks.get(bit / 32) >> (bit % 32);
            unroll!(for k in 0..4 {
                heads.set(row, k, quad >> k & 1 == 1);
            });
        });
        heads
    }
}
