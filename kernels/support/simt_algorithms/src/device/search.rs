//! Binary search.

use core::ops::Range;

use simt::prelude::*;

use super::tile::own_lane;
use crate::Compare;

/// A thread for each of the `wanted`.
#[inline(always)]
pub fn bounds<C: Compare>(
    sorted: View<C::Item>,
    wanted: View<C::Item>,
    positions: ViewMut<usize>,
    is_upper: bool,
) {
    for i in thread::grid_stride(wanted.len()) {
        let item = wanted.get(i);
        let mut low = 0;
        let mut high = sorted.len();
        while low < high {
            let middle = low + (high - low) / 2;
            let probe = sorted.get(middle);
            let is_before = if is_upper { !C::less(item, probe) } else { C::less(probe, item) };
            if is_before { low = middle + 1 } else { high = middle }
        }
        positions.set(i, low);
    }
}

/// The first index of `range` at which `is_before` is false, or its end. A whole warp calls it.
///
/// Each group of `lanes`, a power of two, has a search of its own. They probe that many places at once,
/// which takes more loads than a binary search and fewer waits for one.
#[inline(always)]
pub(crate) fn partition_point_together(
    Range { start: mut low, end: mut high }: Range<usize>,
    lanes: u32,
    is_before: impl Fn(usize) -> bool,
) -> usize {
    let member = own_lane() as u32 & (lanes - 1);
    let leader = own_lane() as u32 - member;
    while warp::any(warp::FULL_MASK, low < high) {
        let step = (high - low) / (lanes as usize + 1) + 1;
        let probe = |member: u32| low + (member as usize + 1) * step - 1;
        let votes = warp::ballot(warp::FULL_MASK, probe(member) < high && is_before(probe(member)));
        let passed = (votes >> leader).trailing_ones().min(lanes);
        if passed < lanes {
            high = high.min(probe(passed));
        }
        low += passed as usize * step;
    }
    low
}
