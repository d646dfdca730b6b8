//! Clusters: neighbouring blocks that run at the same time, and can reach each other's shared memory.
//!
//! `#[kernel(cluster = 2)]` groups the blocks in x, whose number must then be a multiple of that.
//! All of this but [`arrive`] needs only `min_sm = 90`, and so runs on later GPUs too.

use crate::{Barrier, Element, Index, Shared};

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

/// The number of blocks in the cluster.
#[inline(always)]
pub fn size() -> u32 {
    #[allow(unused_mut, unused_assignments, reason = "only a GPU sets it")]
    let mut size = 0;
    // SAFETY: it reads a special register.
    unsafe {
        instruction!([] "mov.u32 {}, %cluster_nctarank;", out(reg32) size, options(pure, nomem, nostack))
    };
    size
}

/// Waits for every thread of the cluster. What each wrote before, barriers included, all can use after.
#[inline(always)]
pub fn sync() {
    // SAFETY: it only waits. The arrival is a release and the wait an acquire, so no fence is needed.
    unsafe {
        instruction!([] "barrier.cluster.arrive;", "barrier.cluster.wait;", options(nostack));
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

/// Distributed shared memory: a view of the shared memory of any block of the cluster.
///
/// Its elements are whole 4-byte words. Put a [`sync`] between one block's write and another's read.
#[derive(Clone, Copy)]
pub struct Distributed<T> {
    own: Shared<T>,
    rank: u32,
}

impl<T: Element> Distributed<T> {
    /// What block `rank` has in the place of this block's `own`. A rank outside the cluster fails the launch.
    ///
    /// # Safety
    ///
    /// That block is running whenever the view is used: there is a [`sync`] before the first use, and
    /// another after the last.
    #[inline(always)]
    #[track_caller]
    pub unsafe fn new(own: Shared<T>, rank: u32) -> Self {
        const { assert!(align_of::<T>() >= 4, "distributed shared memory moves 4-byte words") };
        crate::require(rank < size(), c"the cluster has no block of that rank");
        Self { own, rank }
    }

    /// Loads one element.
    #[inline(always)]
    #[track_caller]
    pub fn get(self, index: impl Index) -> T {
        let start = self.address(index);
        let mut value = core::mem::MaybeUninit::<T>::uninit();
        for word in 0..size_of::<T>() / 4 {
            let from = start + 4 * word as u32;
            #[allow(unused_mut, unused_assignments, reason = "only a GPU sets it")]
            let mut bits = 0u32;
            // SAFETY: the word is inside the element, whose block is running, and inside `value`.
            unsafe {
                instruction!([from] "ld.shared::cluster.b32 {}, [{}];", out(reg32) bits, in(reg32) from, options(nostack));
                value.as_mut_ptr().cast::<u32>().add(word).write(bits);
            }
        }
        // SAFETY: the words cover the value, and an element is valid whatever its bits.
        unsafe { value.assume_init() }
    }

    /// Stores one element.
    #[inline(always)]
    #[track_caller]
    pub fn set(self, index: impl Index, value: T) {
        let start = self.address(index);
        for word in 0..size_of::<T>() / 4 {
            let to = start + 4 * word as u32;
            // SAFETY: the word is inside `value`, and inside the element, whose block is running.
            unsafe {
                let bits = (&raw const value).cast::<u32>().add(word).read();
                instruction!([to, bits] "st.shared::cluster.b32 [{}], {};", in(reg32) to, in(reg32) bits, options(nostack));
            }
        }
    }

    /// Where an element is among the whole cluster's shared memory.
    #[inline(always)]
    #[track_caller]
    fn address(self, index: impl Index) -> u32 {
        #[allow(unused_mut, reason = "only a GPU sets it")]
        let mut address = self.own.address(index).addr() as u32;
        // SAFETY: it only converts an address.
        unsafe {
            instruction!([self.rank] "mapa.shared::cluster.u32 {0}, {0}, {1};", inout(reg32) address, in(reg32) self.rank, options(pure, nomem, nostack));
        }
        address
    }
}

impl Distributed<u32> {
    /// Adds `value` indivisibly, wrapping, and returns the old element.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_add(self, index: impl Index, value: u32) -> u32 {
        let at = self.address(index);
        #[allow(unused_mut, unused_assignments, reason = "only a GPU sets it")]
        let mut old = 0;
        // SAFETY: `address` has checked the index, and the element's block is running.
        unsafe {
            instruction!([at, value] "atom.cluster.shared::cluster.add.u32 {}, [{}], {};", out(reg32) old, in(reg32) at, in(reg32) value, options(nostack));
        }
        old
    }
}
