//! The reduction. Each warp takes a contiguous stretch, so the values are combined in their order.

use simt::prelude::*;

use super::tile::{Part, WARPS, own_lane, own_thread, own_warp};
use crate::{Mapped, Operator, ValueOf};

/// Fewer than a scan's, so that more blocks fit on a multiprocessor.
pub const fn rows<M: Mapped>() -> usize {
    super::tile::rows(2 * size_of::<M::Input>())
}

/// Each block reduces its share of `input` to its element of `totals`.
#[inline(always)]
pub fn reduce<M: Mapped, const ROWS: usize>(
    input: View<M::Input>,
    totals: ViewMut<ValueOf<M>>,
    of_warps: Shared<ValueOf<M>>,
) {
    let combine = M::Operator::combine;
    let parts = input.len().div_ceil(Part::<ROWS>::WHOLE);
    let per_warp = parts.div_ceil((thread::grid_dim_x() as usize * WARPS).max(1));
    let first = (thread::block_idx_x() as usize * WARPS + own_warp()) * per_warp;

    let mut total = M::Operator::IDENTITY;
    for number in first..parts.min(first + per_warp) {
        let part = Part::<ROWS>::new(number, input.len());
        let elements = part.load(input);
        unroll!(for row in 0..ROWS {
            let value = |k| part.value::<M>(elements[row][k], row, k);
            let quad = combine(combine(value(0), value(1)), combine(value(2), value(3)));
            // If the order is free, each lane keeps a total of its own until the end.
            let next = if M::Operator::COMMUTES { quad } else { warp::reduce(quad, combine) };
            total = combine(total, next);
        });
    }
    if M::Operator::COMMUTES {
        total = warp::reduce(total, combine);
    }

    if own_lane() == 0 {
        of_warps.set(own_warp(), total);
    }
    thread::sync_threads();
    if own_thread() == 0 {
        let total = (1..WARPS).fold(total, |total, warp| combine(total, of_warps.get(warp)));
        totals.set(thread::block_idx_x(), total);
    }
}
