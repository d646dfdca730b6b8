//! One sum, for groups of three sizes.
#![no_std]

use simt::prelude::*;

/// Gives each thread the sum of `input` over its block, its tile of 16 and its tile of 4. The launch
/// provides a word of shared memory for each thread.
#[kernel]
pub fn sums(input: View<u32>, by_block: ViewMut<u32>, by_16: ViewMut<u32>, by_4: ViewMut<u32>) {
    // A thread past the end is still a member of its groups, and they wait for it.
    let i = thread::index_1d();
    let value = if i < input.len() { input.get(i) } else { 0 };

    // Each group lies inside the one before, whose last `sync` has freed its part of the scratch.
    let scratch = shared::dynamic();
    let of_block = sum(group::block(), scratch, value);
    let of_16 = sum(group::tile::<16>(), scratch, value);
    let of_4 = sum(group::tile::<4>(), scratch, value);

    if i < input.len() {
        by_block.set(i, of_block);
        by_16.set(i, of_16);
        by_4.set(i, of_4);
    }
}

/// Adds up `value` over `group`, all of whose threads must call this.
///
/// A `sync_threads` in here would be a hidden demand on the whole block. `group.sync()` is that for
/// a block, and for a tile a far cheaper wait among a few lanes.
#[inline(always)]
fn sum(group: impl Group, scratch: Shared<u32>, value: u32) -> u32 {
    let (rank, size) = (group.rank(), group.size());
    let first = (thread::thread_idx_x() - rank) as usize;
    let ours = scratch.slice(first..first + size as usize);

    ours.set(rank, value);
    group.sync();
    let mut left = size;
    while left > 1 {
        // The upper half folds onto the lower. Of an odd number, the middle one stays as it is.
        let half = left.div_ceil(2);
        if rank + half < left {
            ours.set(rank, ours.get(rank) + ours.get(rank + half));
        }
        group.sync();
        left = half;
    }
    let total = ours.get(0);
    // Nobody may reuse the scratch until all have read the total.
    group.sync();
    total
}
