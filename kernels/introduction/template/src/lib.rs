//! A kernel to start from.
#![no_std]

use simt::prelude::*;

/// Each block reverses its own stretch of `input`. It needs an `f32` of dynamic shared memory for
/// each thread.
#[kernel]
pub fn reverse_blocks(input: View<f32>, output: ViewMut<f32>) {
    // Shared memory is on the chip, and all threads of a block see it. Dynamic means that the launch
    // chose its size.
    let tile = shared::dynamic::<f32>();

    let t = thread::thread_idx_x() as usize;
    let threads = thread::block_dim_x() as usize;
    let first = thread::block_idx_x() as usize * threads;
    // The last block's stretch may be short.
    let len = threads.min(input.len() - first);

    if t < len {
        tile.set(t, input.get(first + t));
    }

    // Each thread is about to read what another wrote, so all wait at this barrier until all have written.
    thread::sync_threads();

    if t < len {
        output.set(first + t, tile.get(len - 1 - t));
    }
}
