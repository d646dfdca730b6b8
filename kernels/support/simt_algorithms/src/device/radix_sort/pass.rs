//! One pass: a block sorts a tile by one digit in shared memory, and writes each digit's run to its
//! place in the output.
//!
//! That place depends on how many keys with that digit all earlier tiles have. This is decoupled
//! look-back with a thread for each digit: a block publishes its counts as soon as it has them, and
//! later reads those of the earlier blocks.

use simt::Param;
use simt::prelude::*;

use super::DIGITS;
use super::packed::Packed;
use crate::Key;
use crate::device::tile::{
    LANES, THREADS, WARPS, onwards, own_lane, own_thread, own_warp, padding, prefetch, take_ticket,
};

// A status word has a flag above a count of keys with one digit: those of its tile, or those of all
// tiles up to its own. Odd passes invert the top bit. To them the last pass's `RUNNING` reads as "nothing
// yet", and the other way round, so the words need no clearing between passes.
const OF_TILE: u32 = 1 << 30;
const RUNNING: u32 = 2 << 30;

/// The tiles that a look back covers in one round trip to the L2 cache.
const TILES_AT_ONCE: usize = 4;

/// The keys that a thread takes, with a `V` for each. A sort of keys alone has `()`.
pub const fn per_thread<K, V>() -> usize {
    let bytes = larger::<K, V>();
    assert!(bytes <= 128, "a radix sort takes values of up to 128 bytes: sort indices instead");
    match (bytes, size_of::<V>()) {
        // These fit in 64 registers, and so four blocks in a multiprocessor.
        (..=4, 0) => 28,
        // The others fill the 36 KiB of static shared memory that the workspace leaves.
        (..=4, _) => 36,
        _ => 144 / bytes,
    }
}

pub const fn tile_len<K, V>() -> usize {
    per_thread::<K, V>() * THREADS as usize
}

/// The 16-byte words that hold a tile of keys, or one of values.
pub const fn tile_words<K, V>() -> usize {
    tile_len::<K, V>() * larger::<K, V>() / 16
}

const fn larger<K, V>() -> usize {
    if size_of::<K>() > size_of::<V>() { size_of::<K>() } else { size_of::<V>() }
}

/// What a launch needs beside the data. It sorts a *portion*: so few keys that a count fits in 30 bits.
#[derive(Clone, Copy, Param)]
pub struct Pass {
    /// Which byte is the digit.
    pub(crate) place: u32,
    /// How many tiles ahead of its own a block prefetches.
    pub(crate) ahead: u32,
    /// Where this portion's keys with each digit start in the output.
    pub(crate) starts: View<u64>,
    /// Gets the same for the next portion.
    pub(crate) next_starts: ViewMut<u64>,
    /// The counter of tickets, which starts at zero.
    pub(crate) tickets: ViewMut<u64>,
    /// A `u32` for each tile and digit, which is zero before the first pass.
    pub(crate) status: ViewMut<u64>,
}

/// A block's shared memory, beside its tile.
#[derive(Clone, Copy)]
pub struct Workspace {
    /// A row for each warp.
    pub counters: Shared<[u32; DIGITS]>,
    /// For each digit: a key's position in the output, less its position in the sorted tile.
    pub offsets: Shared<u64>,
    /// A sum for each warp.
    pub sums: Shared<u32>,
}

#[inline(always)]
pub fn sort_keys<K: Key, const N: usize>(
    keys: View<K>,
    sorted: ViewMut<K>,
    pass: Pass,
    key_tile: Shared<K>,
    workspace: Workspace,
) {
    prefetch(keys, (thread::block_idx_x() + pass.ahead) as usize, key_tile.len());
    let block = Block::<N>::start(pass, workspace);
    let own = block.load(keys, K::LAST);
    let (run, _) = block.sort_tile(own, key_tile);
    block.find_offsets(run);
    block.write_keys(key_tile, keys.len(), sorted);
}

/// The same, and each key's value moves with it. The values follow the keys through the same `memory`,
/// which has room for a tile of either. That allows larger tiles, and so longer runs of stores.
#[inline(always)]
pub fn sort_pairs<K: Key, V: Element, const N: usize>(
    (keys, values): (View<K>, View<V>),
    (sorted_keys, sorted_values): (ViewMut<K>, ViewMut<V>),
    pass: Pass,
    memory: Shared<Vec4<u32>>,
    workspace: Workspace,
) {
    const { assert!(size_of::<V>() > 0, "a value has at least one byte: use `RadixSort` instead") };
    const { assert!(align_of::<V>() <= 16, "shared memory is aligned to 16 bytes") };
    let (Some(key_tile), Some(value_tile)) = (memory.cast::<K>(), memory.cast::<V>()) else {
        return;
    };
    prefetch(keys, (thread::block_idx_x() + pass.ahead) as usize, Block::<N>::TILE);
    let block = Block::<N>::start(pass, workspace);
    let (run, ranks) = block.sort_tile(block.load(keys, K::LAST), key_tile);
    block.find_offsets(run);
    // Any earlier, and the stores of other blocks evict the values before they are loaded.
    prefetch(values, block.tile, Block::<N>::TILE);
    let digits = block.write_keys(key_tile, keys.len(), sorted_keys);

    let own_values = block.load(values, padding());
    thread::sync_threads();
    unroll!(for k in 0..N {
        value_tile.set(ranks.get(k).min(Block::<N>::TILE as u32 - 1), own_values[k]);
    });
    thread::sync_threads();
    block.write(
        value_tile,
        keys.len(),
        sorted_values,
        #[inline(always)]
        |k, _| digits.get(k),
    );
}

/// A tile's keys with one digit.
#[derive(Clone, Copy)]
struct Run {
    first_rank: u32,
    len: u32,
}

/// A block at work on a tile of `N` keys for each thread.
#[derive(Clone, Copy)]
struct Block<const N: usize> {
    pass: Pass,
    workspace: Workspace,
    tile: usize,
}

impl<const N: usize> Block<N> {
    const TILE: usize = N * THREADS as usize;

    #[inline(always)]
    fn start(pass: Pass, workspace: Workspace) -> Self {
        unroll!(for warp in 0..WARPS {
            workspace.counters.row(warp).set(own_thread(), 0);
        });
        Self { pass, workspace, tile: take_ticket(pass.tickets, workspace.offsets) }
    }

    /// Loads this thread's elements. Each warp takes a contiguous part of the tile, and each lane every
    /// 32nd element of that, so the loads are coalesced. Past the end it gives `padding`.
    #[inline(always)]
    fn load<T: Element>(self, all: View<T>, padding: T) -> [T; N] {
        let first = self.tile * Self::TILE + own_warp() * N * LANES;
        let rest = onwards(all, first + own_lane());
        let mut own = [padding; N];
        if rest.len() > (N - 1) * LANES {
            unroll!(for k in 0..N {
                own[k] = rest.get(k * LANES);
            });
        } else {
            unroll!(for k in 0..N {
                if k * LANES < rest.len() {
                    own[k] = rest.get(k * LANES);
                }
            });
        }
        own
    }

    /// Puts each key in `tile` at its *rank*, which is its position once the tile is sorted. Gives the
    /// run of this thread's digit, and its keys' ranks.
    #[inline(always)]
    fn sort_tile<K: Key>(self, keys: [K; N], tile: Shared<K>) -> (Run, Packed<N, 2>) {
        let counters = self.workspace.counters;
        let own_counters = counters.row(own_warp());
        let shift = 8 * self.pass.place;

        // Each warp counts its digits.
        unroll!(for k in 0..N {
            own_counters.atomic_add(keys[k].digit(shift), 1);
        });
        thread::sync_threads();

        // Thread `t` handles digit `t`. It publishes the tile's count, and then a prefix sum turns each
        // warp's count into the rank of that warp's first key with the digit.
        let t = own_thread();
        let mut count = 0;
        unroll!(for warp in 0..WARPS {
            count += counters.row(warp).get(t);
        });
        self.publish(OF_TILE | count);
        let first_rank = sum_before(count, self.workspace.sums);
        let mut rank = first_rank;
        unroll!(for warp in 0..WARPS {
            let next = rank + counters.row(warp).get(t);
            counters.row(warp).set(t, rank);
            rank = next;
        });
        thread::sync_threads();

        // The compiler would keep every digit from the counting above, and run out of registers. It
        // cannot see through a shuffle, so it works them out again.
        let shift = warp::shuffle_idx(warp::FULL_MASK, shift, 0, warp::SIZE);
        let mut ranks = Packed::ZEROS;
        unroll!(for k in 0..N {
            let rank = take_rank(keys[k].digit(shift), own_counters);
            // The rank is always in range. The `min` lets the compiler drop a bounds check.
            tile.set(rank.min(Self::TILE as u32 - 1), keys[k]);
            ranks.set(k, rank);
        });
        (Run { first_rank, len: count }, ranks)
    }

    /// Fills in the workspace's offsets. By now the earlier tiles have had time to publish.
    #[inline(always)]
    fn find_offsets(self, Run { first_rank, len: count }: Run) {
        let t = own_thread();
        let portion_start = self.pass.starts.get(t);
        let before = self.look_back();
        self.publish(RUNNING | (before + count));
        let start = portion_start + u64::from(before);
        self.workspace.offsets.set(t, start.wrapping_sub(first_rank.into()));
        if self.tile + 1 == thread::grid_dim_x() as usize {
            self.pass.next_starts.set(t, start + u64::from(count));
        }
        thread::sync_threads();
    }

    /// How many keys with this thread's digit the earlier tiles have.
    #[inline(always)]
    fn look_back(self) -> u32 {
        // `before` counts the tiles from `nearest` up to, but not including, this block's.
        let mut nearest = self.tile as u32;
        let mut before = 0;
        while nearest > 0 {
            let mut seen = [0; TILES_AT_ONCE];
            unroll!(for k in 0..TILES_AT_ONCE {
                let tile = nearest.saturating_sub(k as u32 + 1) as usize;
                seen[k] = self.status(tile).atomic_load(own_thread()) ^ self.inversion();
            });
            // From a tile that has yet to publish on, the next round looks again.
            let mut goes_on = true;
            unroll!(for k in 0..TILES_AT_ONCE {
                goes_on &= nearest > 0 && seen[k] >= OF_TILE;
                if goes_on {
                    before += seen[k] % OF_TILE;
                    nearest = if seen[k] >= RUNNING { 0 } else { nearest - 1 };
                }
            });
        }
        before
    }

    #[inline(always)]
    fn publish(self, word: u32) {
        self.status(self.tile).atomic_store(own_thread(), word ^ self.inversion());
    }

    #[inline(always)]
    fn inversion(self) -> u32 {
        self.pass.place << 31
    }

    #[inline(always)]
    fn status(self, tile: usize) -> ViewMut<u32> {
        let (_, rows, _) = self.pass.status.align_to::<[u32; DIGITS]>();
        rows.row(tile)
    }

    /// Writes this thread's share of the sorted keys, and gives their digits.
    #[inline(always)]
    fn write_keys<K: Key>(self, tile: Shared<K>, len: usize, sorted: ViewMut<K>) -> Packed<N, 1> {
        let mut digits = Packed::ZEROS;
        self.write(
            tile,
            len,
            sorted,
            #[inline(always)]
            |k, key| {
                let digit = key.digit(8 * self.pass.place);
                digits.set(k, digit);
                digit
            },
        );
        digits
    }

    /// Writes this thread's share of a sorted tile, of a portion of `len` elements. Neighbouring ranks
    /// mostly have neighbouring positions in the output, so the stores are coalesced.
    #[inline(always)]
    fn write<T: Element>(
        self,
        tile: Shared<T>,
        len: usize,
        sorted: ViewMut<T>,
        mut digit_of: impl FnMut(usize, T) -> u32,
    ) {
        let own = onwards(tile, own_thread());
        let real = ((len - self.tile * Self::TILE) as u32).saturating_sub(own_thread() as u32);
        unroll!(for k in 0..N {
            let index = k * THREADS as usize;
            let element = own.get(index);
            let offset = self.workspace.offsets.get(digit_of(k, element)) as usize;
            let position = offset.wrapping_add(own_thread()).wrapping_add(index);
            // A real element's position is in range. Tested here, that takes no branch.
            if ((index as u32) < real) & (position < sorted.len()) {
                sorted.set(position, element);
            }
        });
    }
}

/// Lanes with the same digit take the next ranks in lane order, which is what keeps the sort stable.
#[inline(always)]
fn take_rank(digit: u32, next_ranks: Shared<u32>) -> u32 {
    let lane = warp::lane_id();
    // `peers` has a bit for each lane with this digit. The highest of them reserves ranks for all.
    let peers = warp::match_byte(digit as u8);
    let leader = 31 - peers.leading_zeros();
    let through_own = (peers << (31 - lane)).count_ones();
    let mut first = 0;
    if lane == leader {
        first = next_ranks.atomic_add(digit, through_own);
    }
    warp::shuffle_idx(warp::FULL_MASK, first, leader, warp::SIZE) + through_own - 1
}

/// The sum of `own` over all earlier threads of the block.
#[inline(always)]
fn sum_before(own: u32, sums: Shared<u32>) -> u32 {
    let through = warp::inclusive_scan(own, u32::wrapping_add);
    if own_lane() == LANES - 1 {
        sums.set(own_warp(), through);
    }
    thread::sync_threads();
    let mut before = through - own;
    unroll!(for earlier in 0..WARPS {
        if earlier < own_warp() {
            before += sums.get(earlier);
        }
    });
    before
}
