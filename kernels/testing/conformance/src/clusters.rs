//! Clusters and distributed shared memory.

use simt::prelude::*;

/// The blocks of a cluster.
pub const BLOCKS: u32 = 4;

/// The threads of a block.
pub const THREADS: usize = 64;

/// Each thread writes its index in the grid to the next block of its cluster, and counts itself in at
/// the first. It then gives the cluster's size, the count, and what it and the next block were sent.
#[kernel(min_sm = 90, gpu_only, cluster = BLOCKS)]
pub fn pass_around(out: ViewMut<[u64; 4]>) {
    use simt::hopper::cluster::{self, Distributed};
    let inbox = shared_array![u64; THREADS];
    let count = shared_array![u32; 1];
    let t = thread::thread_idx_x();
    if t == 0 {
        count.set(0, 0);
    }
    cluster::sync();

    // SAFETY: every use of it is between the first sync and the last.
    let next_inbox = unsafe { Distributed::new(inbox, (cluster::rank() + 1) % cluster::size()) };
    // SAFETY: this one too is used only while those two syncs keep its block running.
    let first_count = unsafe { Distributed::new(count, 0) };
    // The index is in both halves, so that each word is seen to arrive.
    next_inbox.set(t, thread::index_1d() as u64 * 0x1_0000_0001);
    first_count.atomic_add(0, 1);
    cluster::sync();

    let seen = [cluster::size().into(), first_count.get(0).into(), inbox.get(t), next_inbox.get(t)];
    out.set(thread::index_1d(), seen);
    cluster::sync();
}
