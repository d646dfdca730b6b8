//! A block times itself.
#![no_std]

use simt::clock;
use simt::prelude::*;

/// The size of every block, and the number of values that it adds up.
pub const THREADS: u32 = 256;

/// Each block sums its part of `input` `repeats` times, and writes the sum and the cycles that took.
#[kernel(max_threads = THREADS)]
pub fn timed_sum(input: View<u32>, repeats: u32, sums: ViewMut<u32>, cycles: ViewMut<u64>) {
    let tree = shared_array![u32; THREADS as usize];
    let block = thread::block_idx_x();
    let t = thread::thread_idx_x();
    let value = input.get(thread::index_1d());

    // The clock starts when the slowest warp has its value, so that global memory is not timed.
    tree.set(t, value);
    thread::sync_threads();
    let start = clock::cycles();

    // Repeat, because one sum could end before the multiprocessor's other blocks have started.
    for _ in 0..repeats {
        tree.set(t, value);
        thread::sync_threads();
        for level in (0..THREADS.ilog2()).rev() {
            let half = 1 << level;
            if t < half {
                tree.set(t, tree.get(t) + tree.get(t + half));
            }
            thread::sync_threads();
        }
    }

    // Each multiprocessor has its own counter, so only differences can be compared between blocks.
    let elapsed = clock::cycles() - start;
    if t == 0 {
        sums.set(block, tree.get(0));
        cycles.set(block, elapsed);
    }
}
