//! Clusters: neighbouring blocks that run at the same time, and can reach each other's shared memory.
//!
//! `#[kernel(cluster = 2)]` groups the blocks in x, whose number must then be a multiple of that.

use crate::Barrier;

/// This block's number in its cluster.
#[inline(always)]
pub fn rank() -> u32 {
    #[allow(unused_mut, unused_assignments, reason = "only a GPU sets it")]
    let mut rank = 0;
    // SAFETY: it reads a special register.
    unsafe {
        instruction!([] "mov.u32 {}, %cluster_ctarank;", out(reg32) rank, options(pure, nomem, nostack))
    };
    rank
}

/// Waits for every thread of the cluster. Barriers that were initialised before, all can use after.
#[inline(always)]
pub fn sync() {
    // SAFETY: it only orders and waits.
    unsafe {
        instruction!([] "fence.mbarrier_init.release.cluster;", "barrier.cluster.arrive;", "barrier.cluster.wait;", options(nostack));
    }
}

/// Arrives at the barrier that block `rank` of the cluster has in the place of this one's `barrier`.
///
/// # Safety
///
/// There is such a block. It has initialised its barrier, and does not end before a later [`sync`].
#[inline(always)]
pub unsafe fn arrive(barrier: Barrier, rank: u32) {
    // SAFETY: the caller vouches for the other block's barrier.
    unsafe {
        instruction!(
            [barrier.address(), rank]
            "{{ .reg .b32 theirs; mapa.shared::cluster.u32 theirs, {}, {}; mbarrier.arrive.shared::cluster.b64 _, [theirs]; }}",
            in(reg32) barrier.address(), in(reg32) rank, options(nostack),
        );
    }
}
