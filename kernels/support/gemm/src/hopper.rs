//! The kernel for sm_90a, in which no thread loads an element of A or B.
//!
//! - **Warp specialisation.** One producer thread asks TMA, the Tensor Memory Accelerator, to copy slices
//!   of A and B into shared memory. Two consumer warpgroups, of four warps each, have the tensor cores
//!   read them there with `wgmma`. Barriers pass each stage of a ring buffer back and forth.
//! - **A persistent kernel.** Blocks stay for the whole launch, so the next tile's slices arrive while
//!   the last one's sums are stored.
//! - **Clusters and multicast.** Two blocks work on the same columns, and each fetches half of B for both.
//! - **Deferred stores.** The producer's warpgroup gives most of its registers to the consumers. They keep
//!   part of a finished tile there, and store it bit by bit while the tensor cores work on the next.

use simt::Barrier;
use simt::hopper::tensor_copy::{self, ALIGNMENT, TensorMap};
use simt::hopper::warpgroup::Factor;
use simt::hopper::{cluster, warpgroup};
use simt::mma::{SIDE, Sums, Swizzled};
use simt::prelude::*;
use simt::space::Constant;

use crate::{Product, Shape};

/// The lines of a tile in both tensor maps: a block's rows, or half of its columns.
pub const TILE_LINES: u32 = ROWS as u32;

/// The blocks of a cluster.
pub const PAIR: u32 = 2;

/// The threads of a block: the consumers' warpgroups, and the producer's.
pub const THREADS: u32 = (CONSUMERS + 1) * warpgroup::THREADS;

/// The barriers that a block needs room for: two for each stage.
pub const BARRIERS: usize = 2 * STAGES as usize;

const CONSUMERS: u32 = 2;
const ROWS: usize = CONSUMERS as usize * warpgroup::ROWS;
const COLUMNS: usize = warpgroup::COLUMNS;
const FRAGMENTS: usize = COLUMNS / SIDE;
const STAGES: u32 = 4;

/// A line has 128 bytes, whatever the type.
const STAGE_BYTES: usize = (ROWS + COLUMNS) * 128;

// Each thread starts with 168 registers. The three warpgroups share them out anew.
const PRODUCER_REGISTERS: u32 = 40;
const CONSUMER_REGISTERS: u32 = 232;

/// The fragments of a finished tile that a warp has the registers to store later.
const DEFERRED: usize = 8;

/// One block for each multiprocessor, in pairs.
pub fn config(multiprocessors: u32) -> LaunchConfig {
    LaunchConfig::new((multiprocessors / PAIR).max(1) * PAIR, THREADS)
        .with_shared_bytes((STAGES as usize * STAGE_BYTES + ALIGNMENT) as u32)
}

/// What each thread does in a kernel that computes all of D. `cells` has room for the [`BARRIERS`].
///
/// # Safety
///
/// `maps` holds the tensor maps of the product's A and B, with tiles of [`TILE_LINES`] lines. TMA follows
/// the addresses and sizes in a map, which the kernel cannot check. The kernel has `max_threads = THREADS`,
/// `min_blocks = 1` and `cluster = PAIR`, and its launch is a [`config`]. Nothing else uses `cells`.
#[inline(always)]
pub unsafe fn take_part<T: Factor>(
    product: Product<T>,
    maps: View<TensorMap, Constant>,
    cells: Shared<u64>,
) {
    let thread = thread::thread_idx_x();
    simt::require(thread::block_dim_x() == THREADS, c"launch it with `hopper::config`");
    let lines = STAGES as usize * (ROWS + COLUMNS);
    let ring = Ring {
        cells,
        memory: Swizzled::new(tensor_copy::aligned_dynamic_shared()).lines(0, lines),
    };
    if thread < STAGES {
        ring.full(thread).init(1);
        ring.empty(thread).init(PAIR * CONSUMERS);
    }
    cluster::sync();
    // Through a shuffle, the assembler sees that whole warps take each branch, which `wgmma` needs.
    let group = warp::shuffle_idx(warp::FULL_MASK, thread / warpgroup::THREADS, 0, warp::SIZE);
    if group == CONSUMERS {
        // SAFETY: the caller's kernel has the launch bounds, and this arm is one whole warpgroup's.
        unsafe { warpgroup::release_registers::<PRODUCER_REGISTERS>() };
        if thread.is_multiple_of(warpgroup::THREADS) {
            // SAFETY: the caller vouches for the tensor maps.
            unsafe { produce(ring, maps, product.shape) };
        }
    } else {
        // SAFETY: the two consumers together take what the producer gives back.
        unsafe { warpgroup::acquire_registers::<CONSUMER_REGISTERS>() };
        consume(ring, product, group as usize % 2);
    }
    // The other block may yet arrive at this one's barriers.
    cluster::sync();
}

/// Stages of shared memory. Slice `turn`, counted over all of a block's tiles, uses `turn % STAGES`.
#[derive(Clone, Copy)]
struct Ring<T> {
    cells: Shared<u64>,
    memory: Swizzled<T>,
}

impl<T: Factor> Ring<T> {
    /// Ends a phase when the slice has landed.
    #[inline(always)]
    fn full(self, turn: u32) -> Barrier {
        Barrier::new(self.cells, turn % STAGES)
    }

    /// Ends a phase when both blocks have used it, since each writes into the other's stage too.
    #[inline(always)]
    fn empty(self, turn: u32) -> Barrier {
        Barrier::new(self.cells, STAGES + turn % STAGES)
    }

    /// Some lines of the slice: first come A's, then B's.
    #[inline(always)]
    fn lines(self, turn: u32, first: usize, count: usize) -> Swizzled<T> {
        self.memory.lines((turn % STAGES) as usize * (ROWS + COLUMNS) + first, count)
    }

    /// Tells both blocks' producers that this warpgroup is done with the stage.
    #[inline(always)]
    fn release(self, turn: u32) {
        let block = thread::thread_idx_x() % warpgroup::THREADS;
        if block < PAIR {
            // SAFETY: both blocks set up their barriers before the first cluster sync, and end after the second.
            unsafe { cluster::arrive(self.empty(turn), block) };
        }
    }
}

/// The first row and column of each of this block's tiles.
#[inline(always)]
fn tiles(shape: Shape) -> impl Iterator<Item = [u32; 2]> {
    let pair_rows = PAIR * ROWS as u32;
    let counts = [shape.rows / pair_rows, shape.columns / COLUMNS as u32];
    let pairs = thread::grid_dim_x() / PAIR;
    let numbers = core::iter::successors(Some(thread::block_idx_x() / PAIR), move |number| {
        Some(number + pairs)
    });
    numbers.take_while(move |&number| number < counts[0] * counts[1]).map(move |number| {
        let [down, across] = crate::tile_at(number, counts, pair_rows);
        [down as u32 * pair_rows + cluster::rank() * ROWS as u32, across as u32 * COLUMNS as u32]
    })
}

/// Has TMA fill each stage as soon as it is empty.
///
/// # Safety
///
/// `maps` is as [`take_part`] requires.
#[inline(always)]
unsafe fn produce<T: Factor>(ring: Ring<T>, maps: View<TensorMap, Constant>, shape: Shape) {
    let half = (cluster::rank() % PAIR * TILE_LINES) as usize;
    let mut turn = 0;
    for [row, column] in tiles(shape) {
        for depth in (0..shape.depth as usize).step_by(Swizzled::<T>::DEPTH) {
            if turn >= STAGES {
                ring.empty(turn).wait_for_phase(turn / STAGES - 1);
            }
            let full = ring.full(turn);
            tensor_copy::arrive_expecting(full, STAGE_BYTES);
            // SAFETY: the caller vouches for the maps. The tiles are 128 aligned lines, in a stage that
            // both blocks have given back, and their consumers wait for it before the last cluster sync.
            unsafe {
                tensor_copy::copy(
                    ring.lines(turn, 0, ROWS),
                    maps.slice(0..1),
                    [depth, row as usize],
                    full,
                    None,
                );
                tensor_copy::copy(
                    ring.lines(turn, ROWS + half, ROWS),
                    maps.slice(1..2),
                    [depth, column as usize + half],
                    full,
                    Some(0b11),
                );
            }
            turn += 1;
        }
    }
}

/// Multiplies each stage as soon as it is full, and stores each finished tile.
#[inline(always)]
fn consume<T: Factor>(ring: Ring<T>, product: Product<T>, consumer: usize) {
    let slices = product.shape.depth.div_ceil(Swizzled::<T>::DEPTH as u32);
    let mut sums = [Sums::zero(); FRAGMENTS];
    let mut deferred =
        Deferred { product, fragments: [Sums::zero(); DEFERRED], corner: [0; 2], left: 0 };
    let mut turn = 0;
    for [row, column] in tiles(product.shape) {
        for slice in 0..slices {
            ring.full(turn).wait_for_phase(turn / STAGES);
            let a = ring.lines(turn, consumer * warpgroup::ROWS, warpgroup::ROWS);
            // SAFETY: these are whole aligned tiles, which are given back only after the wait that covers
            // this call. The sums are read only after the last wait.
            unsafe {
                warpgroup::multiply(&mut sums, a, ring.lines(turn, ROWS, COLUMNS), slice > 0)
            };
            // This slice stays in flight, so the tensor cores have work while the one before is given back.
            warpgroup::wait::<1>(&mut sums);
            if slice > 0 {
                ring.release(turn - 1);
            }
            if slice % 2 == 1 {
                deferred.store_one();
            }
            turn += 1;
        }
        deferred.store_all();
        warpgroup::wait::<0>(&mut sums);
        ring.release(turn.wrapping_sub(1));

        let row = row + thread::thread_idx_x() / warp::SIZE * SIDE as u32;
        unroll!(for fragment in 0..{ FRAGMENTS - DEFERRED } {
            let column = column + ((DEFERRED + fragment) * SIDE) as u32;
            product.finish(sums[DEFERRED + fragment], row as usize, column as usize);
        });
        unroll!(for fragment in 0..DEFERRED {
            deferred.fragments[fragment] = sums[fragment];
        });
        deferred.corner = [row, column];
        deferred.left = DEFERRED as u32;
    }
    deferred.store_all();
}

/// The fragments of a warp's last strip of D that it has yet to store.
struct Deferred<T: Factor> {
    product: Product<T>,
    fragments: [Sums<T::Sum>; DEFERRED],
    /// The row and the column of the first.
    corner: [u32; 2],
    left: u32,
}

impl<T: Factor> Deferred<T> {
    #[inline(always)]
    fn store_one(&mut self) {
        if self.left > 0 {
            let [row, column] = self.corner;
            self.product.finish(self.fragments[0], row as usize, column as usize);
            // Registers cannot be indexed, so the others move up.
            unroll!(for later in 0..{ DEFERRED - 1 } {
                self.fragments[later] = self.fragments[later + 1];
            });
            self.corner = [row, column + SIDE as u32];
            self.left -= 1;
        }
    }

    #[inline(always)]
    fn store_all(&mut self) {
        while self.left > 0 {
            self.store_one();
        }
    }
}
