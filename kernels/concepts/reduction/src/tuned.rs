//! Steps 5 to 7 keep the memory busy. They work with a grid of any size.
//!
//! A load has a latency of hundreds of cycles, so the speed depends on how many bytes are *in flight*:
//! asked for, but not yet arrived.

use simt::prelude::*;

use crate::Number;
use crate::steps::sum_over_block;

const LANES: usize = warp::SIZE as usize;

/// Step 5: a grid-stride loop. Launch only the blocks that fit on the GPU, and let each thread loop.
/// A block loads nothing while it adds up its tree, and here it does so once for thousands of elements.
#[inline(always)]
pub(crate) fn grid_stride<T: Number>(input: View<T>, scratch: Shared<T>) -> T {
    sum_over_block(own_share(input, |value| value), scratch)
}

/// Step 6: vectorised loads, of 16 aligned bytes. Elements left over at either end are loaded singly.
#[inline(always)]
pub(crate) fn wide_loads<T: Number>(input: View<T>, scratch: Shared<T>) -> T {
    let (head, wide, tail) = input.align_to::<T::Wide>();
    let ends = own_share(head, |value| value) + own_share(tail, |value| value);
    sum_over_block(ends + own_share(wide, T::total), scratch)
}

/// Step 7: start four such loads before waiting for the first. A warp takes a tile at a time.
#[inline(always)]
pub(crate) fn batched_loads<T: Number>(input: View<T>, scratch: Shared<T>) -> T {
    let (head, tiles, tail) = input.align_to::<[T::Wide; 4 * LANES]>();
    let mut sum = own_share(head, |value| value) + own_share(tail, |value| value);

    let mut tile = thread::index_1d() / LANES;
    let lane = thread::index_1d() % LANES;
    while tile < tiles.len() {
        // A tile's size is a constant, so no bounds check stands between these loads.
        let wide = tiles.row(tile);
        unroll!(for k in 0..4 {
            sum = sum + T::total(wide.get(k * LANES + lane));
        });
        tile += thread::count_1d() / LANES;
    }
    sum_over_block(sum, scratch)
}

/// Adds up this thread's items. Neighbouring threads take neighbouring ones, a grid's width at a time.
#[inline(always)]
pub(crate) fn own_share<Item: Element, T: Number>(
    items: View<Item>,
    value: impl Fn(Item) -> T,
) -> T {
    let mut sum = T::default();
    let mut i = thread::index_1d();
    while i < items.len() {
        sum = sum + value(items.get(i));
        i += thread::count_1d();
    }
    sum
}
