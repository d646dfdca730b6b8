//! A filter and a bucket count, each with an atomic in every thread and with one for a group.
//!
//! Atomics on one address are serialised. With warp aggregation, the lanes that want the same address
//! add up their shares first, and a leader does one atomic for them all.
#![no_std]

use simt::prelude::*;

/// Appends the multiples of 3 to `kept`, in any order. `count` starts at 0.
///
/// ptxas can see that every lane adds the same amount at the same address, and may aggregate this
/// by itself.
#[kernel]
pub fn filter_by_thread(input: View<u32>, count: ViewMut<u32>, kept: ViewMut<u32>) {
    if let Some(value) = own_value(input)
        && value.is_multiple_of(3)
    {
        kept.set(count.atomic_add(0, 1), value);
    }
}

/// The same, but one lane reserves places for all that have come into the branch with it.
#[kernel]
pub fn filter_by_group(input: View<u32>, count: ViewMut<u32>, kept: ViewMut<u32>) {
    if let Some(value) = own_value(input)
        && value.is_multiple_of(3)
    {
        // If the branch's lanes come in several groups, that costs atomics and is still right.
        let active = group::coalesced();
        let first = if active.rank() == 0 { count.atomic_add(0, active.size()) } else { 0 };
        kept.set(active.shuffle(first, 0) + active.rank(), value);
    }
}

/// Counts each value in the bucket of its remainder. The address depends on the data, so a compiler
/// cannot tell which lanes share one.
#[kernel]
pub fn count_by_thread(input: View<u32>, buckets: ViewMut<u32>) {
    if let Some(value) = own_value(input) {
        buckets.atomic_add(value % buckets.len() as u32, 1);
    }
}

/// The same, but the lanes first find those with the same bucket, which takes sm_70's `match`.
#[kernel(min_sm = 70)]
pub fn count_by_group(input: View<u32>, buckets: ViewMut<u32>) {
    if let Some(value) = own_value(input) {
        let bucket = value % buckets.len() as u32;
        let peers = group::coalesced().labeled_partition(bucket);
        if peers.rank() == 0 {
            buckets.atomic_add(bucket, peers.size());
        }
    }
}

#[inline(always)]
fn own_value(input: View<u32>) -> Option<u32> {
    let i = thread::index_1d();
    (i < input.len()).then(|| input.get(i))
}
