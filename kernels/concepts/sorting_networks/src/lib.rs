//! Sorts a batch of arrays with a fixed pattern of comparisons, one thread for each comparator.
//!
//! A *comparator* looks at two slots, and swaps them if they are out of order. A *stage* is a set of
//! comparators that run at once, and it needs the stage before it to be complete. Within a tile of shared
//! memory that takes a barrier. Across tiles it takes a new launch, and a trip through global memory.
#![no_std]

mod network;

pub use network::{Bitonic, Network, OddEven, Stage};
use simt::prelude::*;
use simt::space::Writable;

/// The size of every block.
pub const THREADS: u32 = 512;

/// The slots that a block holds in shared memory: two for each thread.
pub const TILE: u32 = 2 * THREADS;

/// A key and the value that goes with it, aligned so that both move in one instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C, align(8))]
pub struct Pair {
    /// What is compared.
    pub key: u32,
    /// What follows the key.
    pub value: u32,
}

/// Arrays of one length that lie end to end, with at most 2^30 pairs in all.
///
/// The networks see each as [`padded`](Self::padded) slots, so short arrays share a tile and long
/// ones span several, with no special case.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Batch {
    /// The number of arrays.
    pub arrays: u32,
    /// The pairs in each.
    pub length: u32,
    /// 1 to put the largest key first, and otherwise 0.
    pub descending: u32,
}

impl Batch {
    /// The slots of one array.
    #[inline(always)]
    pub fn padded(self) -> u32 {
        self.length.next_power_of_two()
    }

    /// Where a slot's pair is in memory, if it has one.
    #[inline(always)]
    fn index(self, slot: u32) -> Option<u32> {
        // A shift and a mask, because a GPU has no instruction that divides integers.
        let array = slot >> self.padded().trailing_zeros();
        let place = slot & (self.padded() - 1);
        (array < self.arrays && place < self.length).then(|| array * self.length + place)
    }
}

/// Runs bitonic stages from `first` on, for as long as they stay in a tile.
#[kernel(max_threads = THREADS)]
pub fn bitonic_in_tiles(pairs: ViewMut<Pair>, batch: Batch, first: Stage) {
    in_tiles::<Bitonic>(pairs, batch, first, shared_array![Pair; TILE as usize]);
}

/// Runs one bitonic stage in global memory.
#[kernel(max_threads = THREADS)]
pub fn bitonic_across_tiles(pairs: ViewMut<Pair>, batch: Batch, stage: Stage) {
    across_tiles::<Bitonic>(pairs, batch, stage);
}

/// Runs odd-even stages from `first` on, for as long as they stay in a tile.
#[kernel(max_threads = THREADS)]
pub fn odd_even_in_tiles(pairs: ViewMut<Pair>, batch: Batch, first: Stage) {
    in_tiles::<OddEven>(pairs, batch, first, shared_array![Pair; TILE as usize]);
}

/// Runs one odd-even stage in global memory.
#[kernel(max_threads = THREADS)]
pub fn odd_even_across_tiles(pairs: ViewMut<Pair>, batch: Batch, stage: Stage) {
    across_tiles::<OddEven>(pairs, batch, stage);
}

#[inline(always)]
fn in_tiles<N: Network>(pairs: ViewMut<Pair>, batch: Batch, mut stage: Stage, tile: Shared<Pair>) {
    // A thread's two slots are a block's width apart, so that both loads are coalesced.
    let own =
        |half: usize| thread::block_idx_x() * TILE + half as u32 * THREADS + thread::thread_idx_x();
    unroll!(for half in 0..2 {
        if let Some(i) = batch.index(own(half)) {
            tile.set(own(half) % TILE, pairs.get(i));
        }
    });
    thread::sync_threads();

    while stage.size <= batch.padded() && N::stays_in_tile(stage) {
        if let Some((low, high)) = N::comparator(stage, thread::index_1d() as u32)
            && batch.index(high).is_some()
        {
            put_in_order(tile, low % TILE, high % TILE, batch);
        }
        // In the next stage, other threads read the two slots that this one has just written.
        thread::sync_threads();
        stage = stage.next();
    }

    unroll!(for half in 0..2 {
        if let Some(i) = batch.index(own(half)) {
            pairs.set(i, tile.get(own(half) % TILE));
        }
    });
}

#[inline(always)]
fn across_tiles<N: Network>(pairs: ViewMut<Pair>, batch: Batch, stage: Stage) {
    if let Some((low, high)) = N::comparator(stage, thread::index_1d() as u32)
        && let (Some(low), Some(high)) = (batch.index(low), batch.index(high))
    {
        put_in_order(pairs, low, high, batch);
    }
}

#[inline(always)]
fn put_in_order(pairs: View<Pair, impl Writable>, low: u32, high: u32, batch: Batch) {
    let a = pairs.get(low);
    let b = pairs.get(high);
    let must_swap = if batch.descending == 1 { a.key < b.key } else { a.key > b.key };
    if must_swap {
        pairs.set(low, b);
        pairs.set(high, a);
    }
}
