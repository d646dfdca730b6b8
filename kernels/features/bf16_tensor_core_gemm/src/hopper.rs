//! The kernel for sm_90a, in which no thread loads an element of A or B.
//!
//! - **Warp specialisation.** One producer thread asks TMA, the Tensor Memory Accelerator, to copy slices
//!   of A and B into shared memory. Two consumer warpgroups, of four warps each, have the tensor cores
//!   read them there with `wgmma`. Barriers pass each stage of a ring buffer back and forth.
//! - **A persistent kernel.** Blocks stay for the whole launch, so the next tile's slices arrive while
//!   the last one's sums are stored.
//! - **Clusters and multicast.** Two blocks work on the same columns, and each fetches half of B for both.

use gemm::{Product, Shape};
use simt::Barrier;
use simt::float::Bf16;
use simt::hopper::tensor_copy::{self, ALIGNMENT, TensorMap};
use simt::hopper::{cluster, warpgroup};
use simt::mma::{SIDE, Sums, Swizzled};
use simt::prelude::*;

/// The lines of a tile in both [`FACTORS`]: a block's rows, or half of its columns.
pub const TILE_LINES: u32 = ROWS as u32;

simt::constant! {
    /// The tensor maps of A and of B, which tell TMA where each matrix is and how to cut it into tiles.
    pub static FACTORS: [TensorMap; 2];
}

const PAIR: u32 = 2;
const CONSUMERS: u32 = 2;
const THREADS: u32 = CONSUMERS * warpgroup::THREADS + warp::SIZE;
const ROWS: usize = CONSUMERS as usize * warpgroup::ROWS;
const COLUMNS: usize = warpgroup::COLUMNS;
const STAGES: u32 = 4;
const STAGE_BYTES: usize = (ROWS + COLUMNS) * Swizzled::<Bf16>::DEPTH * size_of::<Bf16>();

/// One block for each multiprocessor, in pairs.
pub fn config(multiprocessors: u32) -> LaunchConfig {
    LaunchConfig::new((multiprocessors / PAIR).max(1) * PAIR, THREADS)
        .with_shared_bytes((STAGES as usize * STAGE_BYTES + ALIGNMENT) as u32)
}

/// Computes all of D.
///
/// # Safety
///
/// [`FACTORS`] holds the tensor maps of `a` and `b`, with tiles of [`TILE_LINES`] lines, and the launch
/// is a [`config`]. TMA follows the addresses and sizes in a map, which the kernel cannot check.
#[kernel(min_sm = "90a", gpu_only, max_threads = THREADS, min_blocks = 1, cluster = PAIR)]
pub unsafe fn warpgroups(
    a: View<Bf16>,
    b: View<Bf16>,
    c: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
    scales: [f32; 2],
) {
    let cells = shared_array![u64; 2 * STAGES as usize];
    // SAFETY: the contract is this kernel's own, and nothing else uses `cells`.
    unsafe { take_part(Product { a, b, c, d, shape, scales }, cells) };
}

/// What each thread of [`warpgroups`] does. `cells` has room for two barriers for each stage.
///
/// # Safety
///
/// As for [`warpgroups`]. Every thread of the block calls it with the same `cells`.
#[inline(always)]
pub unsafe fn take_part(product: Product<Bf16>, cells: Shared<u64>) {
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
    match warp::shuffle_idx(warp::FULL_MASK, thread / warpgroup::THREADS, 0, warp::SIZE) {
        // SAFETY: the caller vouches for the tensor maps.
        CONSUMERS if warp::lane_id() == 0 => unsafe { produce(ring, product.shape) },
        CONSUMERS => {}
        consumer => consume(ring, product, consumer as usize % 2),
    }
    // The other block may yet arrive at this one's barriers.
    cluster::sync();
}

/// Stages of shared memory. Slice `turn`, counted over all of a block's tiles, uses `turn % STAGES`.
#[derive(Clone, Copy)]
struct Ring {
    cells: Shared<u64>,
    memory: Swizzled<Bf16>,
}

impl Ring {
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
    fn lines(self, turn: u32, first: usize, count: usize) -> Swizzled<Bf16> {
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
fn tiles(shape: Shape) -> impl Iterator<Item = [usize; 2]> {
    let pair_rows = PAIR * ROWS as u32;
    let counts = [shape.rows / pair_rows, shape.columns / COLUMNS as u32];
    let pairs = thread::grid_dim_x() / PAIR;
    let numbers = core::iter::successors(Some(thread::block_idx_x() / PAIR), move |number| {
        Some(number + pairs)
    });
    numbers.take_while(move |&number| number < counts[0] * counts[1]).map(move |number| {
        let [down, across] = gemm::tile_at(number, counts, pair_rows);
        [down * pair_rows as usize + cluster::rank() as usize * ROWS, across * COLUMNS]
    })
}

/// Has TMA fill each stage as soon as it is empty.
///
/// # Safety
///
/// [`FACTORS`] is as [`warpgroups`] requires.
#[inline(always)]
unsafe fn produce(ring: Ring, shape: Shape) {
    let maps = FACTORS.view();
    let half = (cluster::rank() % PAIR * TILE_LINES) as usize;
    let mut turn = 0;
    for [row, column] in tiles(shape) {
        for depth in (0..shape.depth as usize).step_by(Swizzled::<Bf16>::DEPTH) {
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
                    [depth, row],
                    full,
                    None,
                );
                tensor_copy::copy(
                    ring.lines(turn, ROWS + half, ROWS),
                    maps.slice(1..2),
                    [depth, column + half],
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
fn consume(ring: Ring, product: Product<Bf16>, consumer: usize) {
    let slices = product.shape.depth.div_ceil(Swizzled::<Bf16>::DEPTH as u32);
    let mut sums = [Sums::zero(); COLUMNS / SIDE];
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
            turn += 1;
        }
        warpgroup::wait::<0>(&mut sums);
        ring.release(turn.wrapping_sub(1));

        let row = row + (thread::thread_idx_x() / warp::SIZE) as usize * SIDE;
        unroll!(for fragment in 0..{ COLUMNS / SIDE } {
            product.finish(sums[fragment], row, column + fragment * SIDE);
        });
    }
}
