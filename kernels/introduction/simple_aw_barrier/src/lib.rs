//! Scales a vector to length 1, with block sums that are split in two by an arrive-wait barrier.
#![no_std]

use core::ops::Add;

use simt::prelude::*;
use simt::{Arrival, Barrier};

/// The size of every block.
pub const THREADS: u32 = 256;

const WARPS: usize = (THREADS / warp::SIZE) as usize;

/// Writes `x · x` to `dot`, and `x / sqrt(x · x)` to `unit`. `partials` has an element for each block.
/// The launch must be cooperative.
#[kernel(min_sm = 70, max_threads = THREADS)]
pub fn normalise(x: View<f32>, partials: ViewMut<f64>, dot: ViewMut<f64>, unit: ViewMut<f32>) {
    let barrier = Barrier::new(shared_array![u64; 1], 0);
    let sum = BlockSum { of_warps: shared_array![f64; WARPS], barrier };
    let t = thread::thread_idx_x() as usize;
    if t == 0 {
        barrier.init(THREADS);
    }
    thread::sync_threads();

    // Only one thread needs the block's sum. The rest arrive, and never wait at this barrier.
    let own_values = thread::grid_stride(x.len()).map(|i| f64::from(x.get(i)));
    let arrival = sum.arrive_with(own_values.fold(0.0, |own, x| math::fma(x, x, own)));
    if t == 0 {
        partials.set(thread::block_idx_x(), sum.wait_for_total(arrival));
    }

    grid::sync();

    // Every block adds up the partial sums for itself, which saves a second grid sync. The barrier
    // needs no reset: it starts its next phase by itself, once all threads have arrived.
    let share = (t..partials.len()).step_by(THREADS as usize);
    let arrival = sum.arrive_with(share.fold(0.0, |own, block| own + partials.get(block)));
    // This load needs no sum, so it can be under way while slower warps are still arriving.
    let mut indices = thread::grid_stride(x.len());
    let first = indices.next().map(|i| (i, x.get(i)));
    let total = sum.wait_for_total(arrival);

    let scale = 1.0 / math::sqrt(total);
    let store = |(i, value): (usize, f32)| unit.set(i, (f64::from(value) * scale) as f32);
    first.into_iter().for_each(store);
    indices.for_each(|i| store((i, x.get(i))));
    if thread::index_1d() == 0 {
        dot.set(0, total);
    }
}

/// A sum over the block, in two steps. With `sync_threads` they would have to be one.
#[derive(Clone, Copy)]
struct BlockSum {
    of_warps: Shared<f64>,
    barrier: Barrier,
}

impl BlockSum {
    /// Adds the caller's value, and waits for no other warp. Every thread calls this.
    #[inline(always)]
    fn arrive_with(self, value: f64) -> Arrival {
        let of_warp = warp::reduce(value, Add::add);
        if warp::lane_id() == 0 {
            self.of_warps.set(thread::thread_idx_x() / warp::SIZE, of_warp);
        }
        self.barrier.arrive()
    }

    /// Waits until all threads have arrived, and gives the sum. Only threads that want it call this.
    #[inline(always)]
    fn wait_for_total(self, arrival: Arrival) -> f64 {
        self.barrier.wait(arrival);
        (0..WARPS).fold(0.0, |sum, warp| sum + self.of_warps.get(warp))
    }
}
