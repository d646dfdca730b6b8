//! A kernel of many slow blocks, each of which notes when it ran.
#![no_std]

use simt::clock;
use simt::prelude::*;

/// The size of every block.
pub const THREADS: u32 = 512;

/// Each block takes `duration` nanoseconds to square its element of `input`, and stamps its start
/// and its end.
#[kernel(max_threads = THREADS)]
pub fn slow_squares(
    input: View<u32>,
    duration: u64,
    squares: ViewMut<u32>,
    spans: ViewMut<[u64; 2]>,
) {
    if thread::thread_idx_x() == 0 {
        let block = thread::block_idx_x();
        let start = clock::nanoseconds();
        clock::spin(duration);
        squares.set(block, input.get(block).pow(2));
        spans.set(block, [start, clock::nanoseconds()]);
    }
    // The other warps stay too, so that the block keeps all of its room on the multiprocessor.
    thread::sync_threads();
}
