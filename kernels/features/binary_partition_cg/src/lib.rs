//! A warp splits by the data that it holds.
#![no_std]

use core::ops::Add;

use simt::prelude::*;

/// Puts each warp's even values before its odd ones in `split`, both in their old order. Adds the
/// evens' number and sum to `totals[0]`, and the odds' to `totals[1]`.
#[kernel]
pub fn split_by_parity(input: View<u32>, split: ViewMut<u32>, totals: ViewMut<[u64; 2]>) {
    // The first partition sets aside the lanes past the end, so that nobody waits for them later.
    let i = thread::index_1d();
    let warp = group::tile::<32>();
    let present = warp.lanes().binary_partition(i < input.len());
    if i >= input.len() {
        return;
    }

    // One vote makes two groups. From here on the same code runs in both, and neither sees the other.
    let value = input.get(i);
    let is_odd = value % 2 == 1;
    let side = present.binary_partition(is_odd);

    // A group's ranks count from 0 with no gaps, whichever lanes it has, so they serve as output indices.
    let ahead = if is_odd { present.size() - side.size() } else { 0 };
    split.set(i - warp.rank() as usize + (ahead + side.rank()) as usize, value);

    // A side with no lanes has no rank 0, and so adds nothing.
    let sum = side.reduce(u64::from(value), Add::add);
    if side.rank() == 0 {
        let total = totals.row(usize::from(is_odd));
        total.atomic_add(0, side.size().into());
        total.atomic_add(1, sum);
    }
}
