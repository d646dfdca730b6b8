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

    // All three sums can use the same scratch memory. Each group lies inside the one before, whose
    // last `sync` ensures that its part is free.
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
/// With `sync_threads` in here, the whole block would have to call it, and the signature would not say
/// so. `group.sync()` is `sync_threads` for a block, and a far cheaper warp-level sync for a tile.
#[inline(always)]
fn sum(group: impl Group, scratch: Shared<u32>, value: u32) -> u32 {
    let rank = group.rank();
    let size = group.size();
    let first = (thread::thread_idx_x() - rank) as usize;
    let ours = scratch.slice(first..first + size as usize);

    ours.set(rank, value);
    group.sync();
    let mut remaining = size;
    while remaining > 1 {
        // A tree reduction: add the upper half to the lower. With an odd count, the middle value stays.
        let half = remaining.div_ceil(2);
        if rank + half < remaining {
            ours.set(rank, ours.get(rank) + ours.get(rank + half));
        }
        group.sync();
        remaining = half;
    }
    let total = ours.get(0);
    // Nobody may reuse the scratch until all have read the total.
    group.sync();
    total
}
