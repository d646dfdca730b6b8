//! Cooperative groups: a set of threads as a value.
//!
//! A function that takes a [`Group`] says who must call it, and works for a group of any size. Every
//! method that is not `size` or `rank` must be called by all of the group's threads.
//!
//! ```
//! use simt::prelude::*;
//!
//! /// Hands out the next places of `kept` to the threads that come here, with one atomic for a warp.
//! #[kernel]
//! fn keep_positive(input: View<i32>, count: ViewMut<u32>, kept: ViewMut<i32>) {
//!     let value = input.get(thread::index_1d());
//!     if value > 0 {
//!         let here = group::coalesced();
//!         let first = if here.rank() == 0 { count.atomic_add(0, here.size()) } else { 0 };
//!         kept.set(here.shuffle(first, 0) + here.rank(), value);
//!     }
//! }
//! ```

use crate::failure::fail;
use crate::{Dim3, Element, thread, warp};

/// Threads that can wait for each other.
pub trait Group: Copy {
    /// How many threads it has.
    fn size(self) -> u32;

    /// The caller's number in it, from 0.
    fn rank(self) -> u32;

    /// Waits for its threads. What each wrote before, all of them can read after.
    #[track_caller]
    fn sync(self);
}

/// The threads of the caller's block.
#[derive(Clone, Copy, Debug)]
pub struct Block(());

/// `N` neighbouring threads of a block. `N` is a power of two up to 32, so they share a warp.
#[derive(Clone, Copy, Debug)]
pub struct Tile<const N: u32>(());

/// Any lanes of one warp, ranked from the lowest.
#[derive(Clone, Copy, Debug)]
pub struct Lanes {
    mask: u32,
}

/// The caller's block.
#[inline(always)]
pub fn block() -> Block {
    Block(())
}

/// The caller's tile, when the block is cut into tiles of `N`. It fails the launch if that leaves a rest.
#[inline(always)]
#[track_caller]
pub fn tile<const N: u32>() -> Tile<N> {
    const { assert!(N.is_power_of_two() && N <= warp::SIZE, "a tile has 1, 2, 4, 8, 16 or 32 threads") };
    let threads = block().size();
    if !threads.is_multiple_of(N) {
        fail!(
            c"the block is not whole tiles",
            "a block of {threads} threads is not whole tiles of {N}"
        );
    }
    Tile(())
}

/// The lanes that happen to run this call together, which can be fewer than took the branch.
#[inline(always)]
#[track_caller]
pub fn coalesced() -> Lanes {
    Lanes { mask: warp::active_mask() }
}

impl Group for Block {
    #[inline(always)]
    fn size(self) -> u32 {
        let Dim3 { x, y, z } = thread::block_dim();
        x * y * z
    }

    #[inline(always)]
    fn rank(self) -> u32 {
        let Dim3 { x, y, z } = thread::thread_idx();
        let size = thread::block_dim();
        (z * size.y + y) * size.x + x
    }

    #[inline(always)]
    fn sync(self) {
        thread::sync_threads();
    }
}

impl<const N: u32> Group for Tile<N> {
    #[inline(always)]
    fn size(self) -> u32 {
        N
    }

    #[inline(always)]
    fn rank(self) -> u32 {
        warp::lane_id() % N
    }

    #[inline(always)]
    fn sync(self) {
        warp::sync_warp(self.lanes().mask);
    }
}

impl<const N: u32> Tile<N> {
    /// Which tile of the block this is, from 0.
    #[inline(always)]
    pub fn index(self) -> u32 {
        block().rank() / N
    }

    /// How many tiles the block has.
    #[inline(always)]
    pub fn count(self) -> u32 {
        block().size() / N
    }

    /// The same threads, to vote, scan or partition.
    #[inline(always)]
    pub fn lanes(self) -> Lanes {
        let first = if N == warp::SIZE { 0 } else { warp::lane_id() / N * N };
        Lanes { mask: (warp::FULL_MASK >> (warp::SIZE - N)) << first }
    }

    /// The `value` of the thread of rank `rank % N`.
    #[inline(always)]
    #[track_caller]
    pub fn shuffle<T: Element>(self, value: T, rank: u32) -> T {
        warp::shuffle_idx(self.lanes().mask, value, rank, N)
    }

    /// Combines the values of all threads, and gives each the result. `combine` should be commutative
    /// and associative.
    #[inline(always)]
    #[track_caller]
    pub fn reduce<T: Element>(self, mut value: T, combine: impl Fn(T, T) -> T) -> T {
        for step in 0..N.ilog2() {
            value = combine(value, warp::shuffle_xor(self.lanes().mask, value, 1 << step, N));
        }
        value
    }
}

impl Group for Lanes {
    #[inline(always)]
    fn size(self) -> u32 {
        self.mask.count_ones()
    }

    #[inline(always)]
    fn rank(self) -> u32 {
        self.below(warp::lane_id())
    }

    #[inline(always)]
    fn sync(self) {
        warp::sync_warp(self.mask);
    }
}

impl Lanes {
    /// The lanes as a mask for the functions of [`warp`].
    #[inline(always)]
    pub fn mask(self) -> u32 {
        self.mask
    }

    /// How many of the threads say yes.
    #[inline(always)]
    #[track_caller]
    pub fn count(self, vote: bool) -> u32 {
        (warp::ballot(self.mask, vote) & self.mask).count_ones()
    }

    /// Splits the group in two, and gives the part whose `side` is the caller's.
    #[inline(always)]
    #[track_caller]
    #[must_use]
    pub fn binary_partition(self, side: bool) -> Self {
        let ayes = warp::ballot(self.mask, side);
        Self { mask: self.mask & if side { ayes } else { !ayes } }
    }

    /// Splits the group by `label`, and gives the caller's part. It needs sm_70.
    #[inline(always)]
    #[track_caller]
    #[must_use]
    pub fn labeled_partition(self, label: u32) -> Self {
        Self { mask: warp::match_any(self.mask, label) }
    }

    /// The `value` of the thread of rank `rank`. A rank past the last gives garbage.
    #[inline(always)]
    #[track_caller]
    pub fn shuffle<T: Element>(self, value: T, rank: u32) -> T {
        // The highest lane that has no more than `rank` of the group below it.
        let mut lane = 0;
        for bit in (0..warp::SIZE.ilog2()).rev() {
            lane |= u32::from(self.below(lane | 1 << bit) <= rank) << bit;
        }
        warp::shuffle_idx(self.mask, value, lane, warp::SIZE)
    }

    /// Gives each thread the values of ranks 0 to its own, combined in that order.
    #[inline(always)]
    #[track_caller]
    pub fn inclusive_scan<T: Element>(self, mut value: T, combine: impl Fn(T, T) -> T) -> T {
        let rank = self.rank();
        for step in 0..warp::SIZE.ilog2() {
            let below = self.shuffle(value, rank.saturating_sub(1 << step));
            if rank >= 1 << step {
                value = combine(below, value);
            }
        }
        value
    }

    /// Combines the values of all threads in the order of their ranks, and gives each the result.
    #[inline(always)]
    #[track_caller]
    pub fn reduce<T: Element>(self, value: T, combine: impl Fn(T, T) -> T) -> T {
        self.shuffle(self.inclusive_scan(value, combine), self.size() - 1)
    }

    #[inline(always)]
    fn below(self, lane: u32) -> u32 {
        (self.mask & !(u32::MAX << lane)).count_ones()
    }
}
