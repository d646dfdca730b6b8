//! A stable merge sort. Blocks first sort tiles, and each later pass doubles the sorted runs.
//!
//! A merge is shared out along its *merge path*: for any number of first outputs, a binary search finds
//! how many come from the left run. That splits a merge among blocks, and a block's among its threads,
//! each of which then merges a few elements one after another.

use core::ops::Range;

use simt::prelude::*;

use super::search::partition_point_together;
use super::tile::{THREADS, onwards, own_thread, padding};
use crate::Compare;

/// The elements that a thread takes. It is odd, so that the threads start in different banks.
pub const fn per_thread<T>() -> usize {
    assert!(
        size_of::<T>() <= 128,
        "a merge sort takes up to 128 bytes for each element: sort indices instead"
    );
    let fitting = 136 / size_of::<T>();
    if fitting >= 17 { 17 } else { (fitting - 1) | 1 }
}

pub const fn tile_len<T>() -> usize {
    per_thread::<T>() * THREADS as usize
}

/// Each block sorts one tile.
#[inline(always)]
pub fn sort_tiles<C: Compare, const N: usize>(
    input: View<C::Item>,
    output: ViewMut<C::Item>,
    memory: Shared<C::Item>,
) {
    let first = thread::block_idx_x() as usize * memory.len();
    let tile = Tile::<C::Item, N>::new(memory, input.len() - first);
    tile.fill(input.slice(first..input.len()), input.slice(0..0));

    // Each thread sorts its own elements by odd-even transposition, which swaps only neighbours.
    let own_first = (own_thread() * N) as u32;
    let mut own = [padding(); N];
    unroll!(for k in 0..N {
        own[k] = tile.get(own_first + k as u32);
    });
    let own_len = tile.len.saturating_sub(own_first);
    for _ in 0..N.div_ceil(2) {
        unroll!(for parity in 0..2 {
            unroll!(for k in 0..N {
                if k % 2 == parity && k + 1 < N {
                    let (a, b) = (own[k], own[k + 1]);
                    let swaps = (k as u32 + 1) < own_len && C::less(b, a);
                    own[k] = if swaps { b } else { a };
                    own[k + 1] = if swaps { a } else { b };
                }
            });
        });
    }

    // Then ever larger groups of threads merge two runs.
    for round in 0..THREADS.ilog2() {
        tile.replace(own);
        let run = (N as u32) << round;
        let start = (own_thread() as u32 >> (round + 1)) * 2 * run;
        let [start, middle, end] = [start, start + run, start + 2 * run].map(|i| i.min(tile.len));
        own = tile.merge::<C>(start..middle, middle..end, own_first.min(end) - start);
    }
    tile.replace(own);
    tile.write_to(output, first);
}

/// For each tile of a pass's output: how many elements of its left run go before it. `lanes` threads
/// find each.
#[inline(always)]
pub fn split<C: Compare>(
    input: View<C::Item>,
    run_tiles: usize,
    lanes: u32,
    splits: ViewMut<usize>,
) {
    let tile = thread::index_1d() >> lanes.trailing_zeros();
    let Merge { left, right, done } =
        Merge::of::<C::Item>(tile.min(splits.len() - 1), run_tiles, input.len());
    let candidates = done.saturating_sub(right.len())..done.min(left.len());
    let from_left = partition_point_together(candidates, lanes, |i| {
        !C::less(input.get(right.start + done - 1 - i), input.get(left.start + i))
    });
    if tile < splits.len() && thread::thread_idx_x() & (lanes - 1) == 0 {
        splits.set(tile, from_left);
    }
}

/// Each block makes one tile of the merge of two runs of `run_tiles` tiles.
#[inline(always)]
pub fn merge<C: Compare, const N: usize>(
    input: View<C::Item>,
    run_tiles: usize,
    splits: View<usize>,
    output: ViewMut<C::Item>,
    memory: Shared<C::Item>,
) {
    let number = thread::block_idx_x() as usize;
    let first = number * memory.len();
    let tile = Tile::<C::Item, N>::new(memory, input.len() - first);
    let len = tile.len as usize;

    let Merge { left, right, done } = Merge::of::<C::Item>(number, run_tiles, input.len());
    let split = splits.get(number);
    let next_split = if first + len == right.end { left.len() } else { splits.get(number + 1) };
    let left = left.start + split..left.end;
    let right = right.start + (done - split)..right.end;
    // The limits matter only if the order is inconsistent. They keep each piece inside its run.
    let fewest = len.saturating_sub(right.len());
    let from_left = next_split.saturating_sub(split).min(len).max(fewest) as u32;

    tile.fill(input.slice(left.start..left.start + from_left as usize), input.slice(right));
    let own_first = tile.len.min((own_thread() * N) as u32);
    tile.replace(tile.merge::<C>(0..from_left, from_left..tile.len, own_first));
    tile.write_to(output, first);
}

/// The two runs that a tile of the output comes from.
struct Merge {
    left: Range<usize>,
    right: Range<usize>,
    /// How many of their elements go before the tile.
    done: usize,
}

impl Merge {
    /// `run_tiles` is a power of two.
    #[inline(always)]
    fn of<T>(tile: usize, run_tiles: usize, len: usize) -> Self {
        let first_tile = tile & !(2 * run_tiles - 1);
        let [start, middle, end] =
            [0, 1, 2].map(|runs| len.min((first_tile + runs * run_tiles) * tile_len::<T>()));
        Self {
            left: start..middle,
            right: middle..end,
            done: (tile - first_tile) * tile_len::<T>(),
        }
    }
}

/// A tile in shared memory, with `N` elements for each thread.
#[derive(Clone, Copy)]
struct Tile<T, const N: usize> {
    memory: Shared<T>,
    /// At least 1, and less than the memory's only in the last tile.
    len: u32,
}

impl<T: Element, const N: usize> Tile<T, N> {
    #[inline(always)]
    fn new(memory: Shared<T>, remaining: usize) -> Self {
        Self { memory, len: remaining.clamp(1, memory.len()) as u32 }
    }

    /// Past the end it gives the last element, so that a merge can read ahead with no branch.
    #[inline(always)]
    fn get(self, index: u32) -> T {
        // SAFETY: `len` is from 1 to the memory's length.
        unsafe { self.memory.get_unchecked(index.min(self.len - 1)) }
    }

    /// Fills it with `first` and then `second`. All of a thread's loads are in flight at once.
    #[inline(always)]
    fn fill(self, first: View<T>, second: View<T>) {
        let index = |k| k * THREADS as usize;
        let first_len = first.len().min(self.memory.len()) as u32;
        let second_len = second.len().min(self.memory.len()) as u32;
        let first = onwards(first.slice(0..first_len as usize), own_thread());
        let second = second.slice(0..second_len as usize);
        let mut loaded = [padding(); N];
        unroll!(for k in 0..N {
            let in_second =
                (own_thread() as u32).wrapping_sub(first_len).wrapping_add(index(k) as u32);
            if index(k) < first.len() {
                loaded[k] = first.get(index(k));
            }
            if in_second < second_len {
                loaded[k] = second.get(in_second);
            }
        });
        let own = onwards(self.memory, own_thread());
        unroll!(for k in 0..N {
            own.set(index(k), loaded[k]);
        });
        thread::sync_threads();
    }

    /// Once all threads have finished reading, puts each one's elements in its own place.
    #[inline(always)]
    fn replace(self, own: [T; N]) {
        thread::sync_threads();
        unroll!(for k in 0..N {
            self.memory.set(own_thread() * N + k, own[k]);
        });
        thread::sync_threads();
    }

    #[inline(always)]
    fn write_to(self, output: ViewMut<T>, first: usize) {
        let from = onwards(self.memory, own_thread());
        let to = onwards(output.slice(first..first + self.len as usize), own_thread());
        unroll!(for k in 0..N {
            let index = k * THREADS as usize;
            let element = from.get(index);
            if index < to.len() {
                to.set(index, element);
            }
        });
    }

    /// The `N` elements that follow the first `done` in the merge of two runs. Of equal ones, the left
    /// run's go first, which keeps the sort stable.
    #[inline(always)]
    fn merge<C: Compare<Item = T>>(self, left: Range<u32>, right: Range<u32>, done: u32) -> [T; N] {
        let mut low = done.saturating_sub(right.end - right.start);
        let mut high = done.min(left.end - left.start);
        while low < high {
            let middle = (low + high) / 2;
            let from_right = self.get(right.start + done - 1 - middle);
            if C::less(from_right, self.get(left.start + middle)) {
                high = middle
            } else {
                low = middle + 1
            }
        }

        let mut in_left = left.start + low;
        let mut in_right = right.start + done - low;
        let mut next_left = self.get(in_left);
        let mut next_right = self.get(in_right);
        let mut merged = [padding(); N];
        unroll!(for k in 0..N {
            // Both are real elements, even past a run's end. With `&` and `|` there is no branch.
            let takes_right =
                (in_right < right.end) & ((in_left >= left.end) | C::less(next_right, next_left));
            merged[k] = if takes_right { next_right } else { next_left };
            in_left += u32::from(!takes_right);
            in_right += u32::from(takes_right);
            let next = self.get(if takes_right { in_right } else { in_left });
            next_left = if takes_right { next_left } else { next };
            next_right = if takes_right { next } else { next_right };
        });
        merged
    }
}
