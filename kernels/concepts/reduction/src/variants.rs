//! Three more ways for a block to add up its threads' sums. All load as step 5 does.

use simt::prelude::*;

use crate::tuned::own_share;
use crate::{Number, Variants};

/// Variant 8: with cooperative groups. Shared memory halves the block down to 32 threads, and that
/// tile finishes with shuffles.
#[inline(always)]
pub(crate) fn tile<T: Number>(input: View<T>, tree: Shared<T>) -> T {
    let block = group::block();
    let rank = block.rank();
    let mut sum = own_share(input, |value| value);
    let mut half = block.size() / 2;
    while half >= warp::SIZE {
        if rank < 2 * half {
            tree.set(rank, sum);
        }
        block.sync();
        if rank < half {
            sum = sum + tree.get(rank + half);
        }
        half /= 2;
    }
    group::tile::<32>().reduce(sum, |a, b| a + b)
}

/// Variant 9: with tiles of several warps, here two tiles to a block. Such a tile cannot shuffle as a
/// whole, so its warps meet in shared memory. Thread 0 then adds up the tiles.
#[inline(always)]
pub(crate) fn multi_warp_tile<T: Number>(input: View<T>, scratch: Shared<T>) -> T {
    let warp = group::tile::<32>();
    let warps_in_tile = (warp.count() / 2).max(1);
    let tiles = warp.count() / warps_in_tile;
    let own_tile = warp.index() / warps_in_tile;
    let warp_sums = scratch.slice(0..warp.count() as usize);
    let tile_sums = scratch.slice(warp.count() as usize..scratch.len());

    let warp_sum = warp.reduce(own_share(input, |value| value), |a, b| a + b);
    if warp.rank() == 0 {
        warp_sums.set(warp.index(), warp_sum);
    }
    group::block().sync();

    // The first warp of each tile adds up that tile's warps.
    if warp.index().is_multiple_of(warps_in_tile) {
        let is_needed = warp.rank() < warps_in_tile;
        let part = if is_needed { warp_sums.get(warp.index() + warp.rank()) } else { T::default() };
        let tile_sum = warp.reduce(part, |a, b| a + b);
        if warp.rank() == 0 {
            tile_sums.set(own_tile, tile_sum);
        }
    }
    group::block().sync();
    (0..tiles).fold(T::default(), |sum, tile| sum + tile_sums.get(tile))
}

/// Variant 10: as step 5, but from sm_80 on, the hardware adds up a warp's integers in one instruction.
#[inline(always)]
pub(crate) fn hardware_warp_sum<T: Variants>(input: View<T>, warp_sums: Shared<T>) -> T {
    let warp = group::tile::<32>();
    let sum = T::warp_sum(own_share(input, |value| value));
    if warp.rank() == 0 {
        warp_sums.set(warp.index(), sum);
    }
    thread::sync_threads();
    T::warp_sum(if warp.rank() < warp.count() { warp_sums.get(warp.rank()) } else { T::default() })
}
