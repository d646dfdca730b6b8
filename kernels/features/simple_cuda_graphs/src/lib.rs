//! A sum in two kernels. Each adds to its output, which a fill must have set to zero.
#![no_std]

use core::ops::Add;

use simt::prelude::*;

/// Adds each block's share of `numbers` to that block's element of `partials`.
#[kernel]
pub fn sum_blocks(numbers: View<u32>, partials: ViewMut<u64>) {
    let own = thread::grid_stride(numbers.len()).map(|i| u64::from(numbers.get(i))).sum();
    add_to(partials, thread::block_idx_x(), own);
}

/// Adds all of `partials` to `total[0]`.
#[kernel]
pub fn sum_partials(partials: View<u64>, total: ViewMut<u64>) {
    add_to(total, 0, thread::grid_stride(partials.len()).map(|i| partials.get(i)).sum());
}

/// Adds every thread's `own` to `sums[index]`, with one atomic for a whole warp.
#[inline(always)]
fn add_to(sums: ViewMut<u64>, index: u32, own: u64) {
    let tile = group::tile::<32>();
    let sum = tile.reduce(own, Add::add);
    if tile.rank() == 0 {
        sums.atomic_add(index, sum);
    }
}
