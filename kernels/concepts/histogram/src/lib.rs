//! Counts how often each byte occurs. Every kernel adds to `counts`, which starts at zero.
//!
//! Many threads add to the same bin, so the additions are atomic. Atomics on one address run one
//! after another, which is called *contention*. Each kernel here has less of it than the one before.
#![no_std]

use simt::prelude::*;
use simt::space::Writable;
use simt_algorithms::ByValue;

simt_algorithms::declare! {
    /// Gives each lane counters in its own bank of shared memory, and loads 64 bytes at a time.
    pub tuned: Histogram<ByValue<u8>>;
}

/// One bin for each value of a byte.
pub const BINS: usize = 256;

/// The size of every block.
pub const THREADS: u32 = 1024;

/// The whole GPU contends for 256 counters.
#[kernel(max_threads = THREADS)]
pub fn count_in_global(bytes: View<u8>, counts: ViewMut<u32>) {
    count_own_share(bytes, counts);
}

/// Privatisation: each block counts in its own shared memory, and adds its 256 totals at the end.
#[kernel(max_threads = THREADS)]
pub fn count_in_shared(bytes: View<u8>, counts: ViewMut<u32>) {
    let own = shared_array![u32; BINS];
    let bin = thread::thread_idx_x() as usize;
    if bin < BINS {
        own.set(bin, 0);
    }
    thread::sync_threads();
    count_own_share(bytes, own);
    thread::sync_threads();
    if bin < BINS {
        counts.atomic_add(bin, own.get(bin));
    }
}

/// Counts this thread's bytes, in a grid-stride loop.
#[inline(always)]
fn count_own_share(bytes: View<u8>, counts: View<u32, impl Writable>) {
    let mut i = thread::index_1d();
    while i < bytes.len() {
        counts.atomic_add(u32::from(bytes.get(i)), 1);
        i += thread::count_1d();
    }
}
