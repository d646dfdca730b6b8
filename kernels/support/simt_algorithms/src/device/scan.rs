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
    let tile = chain.take_tile();
    let part = Part::<ROWS>::of_tile(tile, input.len());
    let mut values = part.load_values::<M>(input);
    chain.prefetch::<_, ROWS>(input, tile);
    let heads = Flags::default();
    scan_tile::<Uncounted, M::Operator, ROWS>(&mut values, heads, is_inclusive, chain, tile);
    // Found anew, the part takes no registers during the scan.
    Part::<ROWS>::of_tile(tile, output.len()).store(output, values);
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
    // 1. Each warp scans its own part. An element is open if no head in the part cuts it off.
    let mut of_warp = Prefix::<C, O>::EMPTY;
    let mut open = Flags::default();
    unroll!(for row in 0..ROWS {
        let quad = values[row];
        let element = |k| Prefix::of(heads.get(row, k), quad[k]);
        let mut through = of_warp.add_row(element);
        unroll!(for k in 0..4 {
            let before = if heads.get(row, k) { O::IDENTITY } else { through.value };
            through = through.then(element(k));
            values[row][k] = if is_inclusive { through.value } else { before };
            open.set(row, k, through.count.get() == 0);
        });
    });

    // 2. It learns what came before its part, and puts that before each open element.
    let before_warp = chain.before_warp(tile, of_warp).value;
    unroll!(for row in 0..ROWS {
        unroll!(for k in 0..4 {
            if open.get(row, k) {
                values[row][k] = O::combine(before_warp, values[row][k]);
            }
        });
    });
}
