//! A stable merge sort in which every pair has a thread.
//!
//! A CPU merges two runs one element after another. Here each pair finds its own place: its index in
//! its own run, plus the number of pairs in the other run that go before it, which a binary search gives.
#![no_std]

use core::ops::Range;

use simt::prelude::*;

/// The threads in a block, and the pairs that it puts in order.
pub const TILE: usize = 512;

/// What is sorted. The alignment lets it move in one 8-byte access.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C, align(8))]
pub struct Pair {
    /// Decides the order.
    pub key: u32,
    /// The payload, which moves with its key.
    pub value: u32,
}

/// The order of the pairs, for the library.
pub struct ByKey;

impl simt_algorithms::Compare for ByKey {
    type Item = Pair;

    fn less(a: Pair, b: Pair) -> bool {
        a.key < b.key
    }
}

simt_algorithms::declare! {
    /// The same passes, but a thread searches once and then merges 17 pairs one after another.
    pub tuned: MergeSort<ByKey>;
}

/// Each block sorts one tile in shared memory, by merging runs of 1, 2, 4 and so on.
#[kernel(max_threads = TILE as u32)]
pub fn sort_tiles(input: View<Pair>, output: ViewMut<Pair>) {
    let tile = shared_array![Pair; TILE];
    let t = thread::thread_idx_x() as usize;
    let first = thread::block_idx_x() as usize * TILE;
    let len = TILE.min(input.len() - first);
    if t >= len {
        return;
    }

    // A thread keeps the same pair throughout, and follows it from place to place.
    let pair = input.get(first + t);
    let mut place = t;
    tile.set(place, pair);
    thread::sync_threads();

    for level in 0..TILE.ilog2() {
        let run = 1 << level;
        let start = place & !(2 * run - 1);
        let runs = tile.slice(start..len.min(start + 2 * run));
        place = start + merged_place(runs, run.min(runs.len()), place - start);

        // Wait until every thread has finished its search, before any pair moves.
        thread::sync_threads();
        tile.set(place, pair);
        // Wait until every pair has moved, before the next search.
        thread::sync_threads();
    }
    output.set(first + t, tile.get(t));
}

/// Merges each two neighbouring sorted runs of `run` pairs, which is [`TILE`] times a power of two.
///
/// A block makes one tile of the output, however long the runs are. It finds the piece of each run
/// that ends up in its tile, and merges those two pieces in shared memory.
#[kernel(max_threads = TILE as u32)]
pub fn merge_runs(input: View<Pair>, run: usize, output: ViewMut<Pair>) {
    let pieces = shared_array![Pair; TILE];
    let cuts = shared_array![usize; 2];
    let t = thread::thread_idx_x() as usize;
    let first = thread::block_idx_x() as usize * TILE;
    let len = TILE.min(input.len() - first);

    let start = first & !(2 * run - 1);
    let middle = input.len().min(start + run);
    let end = input.len().min(start + 2 * run);
    let left = input.slice(start..middle);
    let right = input.slice(middle..end);
    // The number of this merge's pairs that earlier blocks write.
    let earlier = first - start;

    // These are the only searches in slow global memory: one for each end of the tile.
    if t < 2 {
        cuts.set(t, merge_path(left, right, earlier + t * len));
    }
    thread::sync_threads();
    if t >= len {
        return;
    }

    let left_start = cuts.get(0);
    let left_len = cuts.get(1) - cuts.get(0);
    let right_start = earlier - left_start;
    let pair =
        if t < left_len { left.get(left_start + t) } else { right.get(right_start + t - left_len) };
    pieces.set(t, pair);
    thread::sync_threads();

    output.set(first + merged_place(pieces.slice(0..len), left_len, t), pair);
}

/// Where the pair at `index` goes when the sorted runs on either side of `middle` are merged.
///
/// Of equal keys, those from the left run go first. That makes the sort stable, and gives no two
/// pairs the same place.
#[inline(always)]
fn merged_place(runs: Shared<Pair>, middle: usize, index: usize) -> usize {
    let key = runs.get(index).key;
    if index < middle {
        index + partition_point(middle..runs.len(), |i| runs.get(i).key < key) - middle
    } else {
        index - middle + partition_point(0..middle, |i| runs.get(i).key <= key)
    }
}

/// The merge path search: how many of the first `count` pairs of the merge come from `left`.
#[inline(always)]
fn merge_path(left: View<Pair>, right: View<Pair>, count: usize) -> usize {
    let possible = count.saturating_sub(right.len())..count.min(left.len());
    // `left[i]` is among them if it goes before the pair of `right` that would otherwise be the last.
    partition_point(possible, |i| left.get(i).key <= right.get(count - 1 - i).key)
}

/// A binary search for the first index at which `holds` is false, or else the end of the range.
#[inline(always)]
fn partition_point(mut range: Range<usize>, holds: impl Fn(usize) -> bool) -> usize {
    while range.start < range.end {
        let middle = (range.start + range.end) / 2;
        range = if holds(middle) { middle + 1..range.end } else { range.start..middle };
    }
    range.start
}
