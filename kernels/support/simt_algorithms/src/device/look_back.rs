//! Decoupled look-back (Merrill and Garland): how a block learns what all earlier tiles come to.
//!
//! A block publishes its own tile's prefix at once. It then combines those of its predecessors,
//! backwards, until it meets one that has published a *running* prefix: that of its tile and all
//! before. Then it publishes its own running prefix.

use simt::prelude::*;
use simt::{Param, clock};

use super::prefix::{Count, Prefix};
use super::tile::{self, LANES, WARPS, own_lane, own_warp};
use crate::Operator;

// Every word of a published prefix says in its top bits which kind it belongs to. A reader that finds
// the same kind in all words has a whole prefix, so no fence is needed, whatever the value's size.
const OF_TILE: u64 = 1 << 62;
const RUNNING: u64 = 2 << 62;
const KIND: u64 = OF_TILE | RUNNING;

// Hundreds of blocks poll the same few cache lines, which delays the very stores that they wait for. So a
// block backs off before its first look, and after one that came too early. Wider looks are slower too.
const FIRST_BACKOFF_NANOSECONDS: u32 = 600;
const LATER_BACKOFF_NANOSECONDS: u32 = 200;

/// The words of a prefix, at most, for a value of this many bytes.
const fn words(value_bytes: usize) -> usize {
    1 + value_bytes.div_ceil(4)
}

/// The words of a tile's status. They fill whole 32-byte sectors, so that no two tiles contend for one.
pub(crate) const fn status_words(value_bytes: usize) -> usize {
    words(value_bytes).next_multiple_of(4)
}

/// The words of shared memory that a [`Chain`] needs: the ticket, and a prefix for each warp.
pub const fn exchange_len(value_bytes: usize) -> usize {
    1 + WARPS * words(value_bytes)
}

/// What the host passes for a [`Chain`].
#[derive(Clone, Copy, Param)]
pub struct Links {
    /// The counter of tickets, which starts at zero.
    pub(crate) tickets: ViewMut<u64>,
    /// What the tiles publish, which starts at zero.
    pub(crate) status: ViewMut<u64>,
    /// How many tiles ahead of its own a block prefetches.
    pub(crate) ahead: u32,
}

/// A block's place among the tiles.
#[derive(Clone, Copy)]
pub struct Chain {
    links: Links,
    exchange: Shared<u64>,
}

impl Chain {
    #[inline(always)]
    pub fn new(links: Links, exchange: Shared<u64>) -> Self {
        Self { links, exchange }
    }

    /// A block loads nothing while it looks back. To keep the memory busy, it fetches a later block's
    /// tile into the L2 cache. It does so after its own loads, which other blocks are waiting for.
    #[inline(always)]
    pub(crate) fn prefetch<T: Element, const ROWS: usize>(self, all: View<T>, own_tile: usize) {
        tile::prefetch(all, own_tile + self.links.ahead as usize, tile::tile_len(ROWS));
    }

    /// The number of this block's tile.
    #[inline(always)]
    pub(crate) fn take_tile(self) -> usize {
        tile::take_ticket(self.links.tickets, self.exchange)
    }

    /// Gives each warp the prefix of all elements before its part, given that of its own.
    #[inline(always)]
    pub(crate) fn before_warp<C: Count, O: Operator>(
        self,
        tile: usize,
        own: Prefix<C, O>,
    ) -> Prefix<C::Wide, O> {
        let slot = |warp: usize, word: usize| 1 + word * WARPS + warp;
        let lane = own_lane();
        if lane == 0 {
            own.write(|word, bits| self.exchange.set(slot(own_warp(), word), bits));
        }
        thread::sync_threads();

        if own_warp() == 0 {
            let mut of_warp = Prefix::<C, O>::EMPTY;
            if lane < WARPS {
                of_warp = Prefix::read(|word| self.exchange.get(slot(lane, word)));
            }
            let (earlier_warps, of_tile) = of_warp.scan_warp();
            let before = self.look_back(tile, of_tile.widen()).then(earlier_warps.widen());
            if lane < WARPS {
                before.write(|word, bits| self.exchange.set(slot(lane, word), bits));
            }
        }
        thread::sync_threads();
        Prefix::read(|word| self.exchange.get(slot(own_warp(), word)))
    }

    /// One warp finds the prefix of all earlier tiles, looking at 32 of them at a time.
    #[inline(always)]
    fn look_back<C: Count, O: Operator>(self, tile: usize, own: Prefix<C, O>) -> Prefix<C, O> {
        self.publish(tile, OF_TILE, own);
        if tile > 0 {
            clock::sleep(FIRST_BACKOFF_NANOSECONDS);
        }
        let lane = own_lane();
        // `before` covers the tiles from `nearest` up to, but not including, this block's.
        let mut before = Prefix::EMPTY;
        let mut nearest = tile;
        loop {
            let (kind, seen) = match (nearest + lane).checked_sub(LANES) {
                Some(earlier) => self.published(earlier),
                None => (RUNNING, Prefix::EMPTY),
            };
            // Only the tiles back to the nearest running prefix count. Spin until all have published.
            let running = warp::ballot(warp::FULL_MASK, kind == RUNNING);
            let is_needed = running >> lane <= 1;
            if warp::any(warp::FULL_MASK, is_needed && kind == 0) {
                clock::sleep(LATER_BACKOFF_NANOSECONDS);
                continue;
            }
            before = if is_needed { seen } else { Prefix::EMPTY }.of_all_lanes().then(before);
            if running != 0 {
                break;
            }
            nearest -= LANES;
        }
        self.publish(tile, RUNNING, before.then(own));
        before
    }

    #[inline(always)]
    fn publish<C: Count, O: Operator>(self, tile: usize, kind: u64, prefix: Prefix<C, O>) {
        let first = tile * status_words(size_of::<O::Value>());
        if own_lane() == 0 {
            prefix.write(|word, bits| self.links.status.atomic_store(first + word, kind | bits));
        }
    }

    /// What `tile` has published, and its kind. That is 0 if there is no whole prefix yet.
    #[inline(always)]
    fn published<C: Count, O: Operator>(self, tile: usize) -> (u64, Prefix<C, O>) {
        let first = tile * status_words(size_of::<O::Value>());
        let words = self.links.status.slice(first..first + Prefix::<C, O>::WORDS);
        let mut kind = KIND;
        let prefix = Prefix::read(|word| {
            let bits = words.atomic_load(word);
            kind &= bits;
            bits & !KIND
        });
        (kind, prefix)
    }
}

/// Whether this thread is the one that comes last in the last tile, and so knows the totals.
#[inline(always)]
pub(crate) fn is_last_thread(tile: usize) -> bool {
    tile + 1 == thread::grid_dim_x() as usize && tile::own_thread() + 1 == tile::THREADS as usize
}
