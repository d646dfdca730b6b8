//! The scan in one pass over the input.

use simt::prelude::*;

use super::look_back::Chain;
use super::prefix::{Count, Prefix, Uncounted};
use super::tile::{Flags, Part, Quads};
use crate::{Mapped, Operator, ValueOf};

/// The larger of what a thread holds for an element before and after it is mapped.
pub const fn bytes<M: Mapped>() -> usize {
    let input = size_of::<M::Input>();
    let value = size_of::<ValueOf<M>>();
    if input > value { input } else { value }
}

#[inline(always)]
pub fn scan<M: Mapped, const ROWS: usize>(
    input: View<M::Input>,
    output: ViewMut<ValueOf<M>>,
    is_inclusive: bool,
    chain: Chain,
) {
    chain.prefetch::<_, ROWS>(input);
    let tile = chain.take_tile();
    let part = Part::<ROWS>::of_tile(tile, input.len());
    let mut values = part.load_values::<M>(input);
    let heads = Flags::default();
    scan_tile::<Uncounted, M::Operator, ROWS>(&mut values, heads, is_inclusive, chain, tile);
    part.store(output, values);
}

/// Replaces a tile's values by their scan, which starts anew at each of the `heads`.
#[inline(always)]
pub(crate) fn scan_tile<C: Count, O: Operator, const ROWS: usize>(
    values: &mut Quads<O::Value, ROWS>,
    heads: Flags,
    is_inclusive: bool,
    chain: Chain,
    tile: usize,
) {
    // 1. Each warp scans its own quads.
    let mut of_warp = Prefix::<C, O>::EMPTY;
    let mut before_quad = [of_warp; ROWS];
    unroll!(for row in 0..ROWS {
        before_quad[row] = of_warp.add_row(|k| Prefix::of(heads.get(row, k), values[row][k]));
    });

    // 2. It learns what came before its part.
    let before_warp = chain.before_warp(tile, of_warp);

    // 3. Each thread runs through its quads.
    unroll!(for row in 0..ROWS {
        let mut running = before_warp.then(before_quad[row].widen()).value;
        unroll!(for k in 0..4 {
            let before = if heads.get(row, k) { O::IDENTITY } else { running };
            running = O::combine(before, values[row][k]);
            values[row][k] = if is_inclusive { running } else { before };
        });
    });
}
