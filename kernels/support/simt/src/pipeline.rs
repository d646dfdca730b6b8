//! Copies from global to shared memory that go on while the thread works.

#[cfg(target_os = "cuda")]
use core::arch::asm;

use crate::{Barrier, Element, Index, Shared, View};

/// One thread's asynchronous copies, CUDA's `cuda::pipeline`.
///
/// From sm_80 on a copy is a `cp.async`, which passes through no register and does not hold up the
/// thread. Before that it is a load and a store. The destination holds garbage until the thread has
/// waited for the copy, and on the CPU device it really does. Other threads need a barrier after that.
///
/// ```
/// use simt::Pipeline;
/// use simt::prelude::*;
///
/// #[kernel]
/// fn reverse(input: View<f32>, output: ViewMut<f32>) {
///     let tile = shared_array![f32; 64];
///     let t = thread::thread_idx_x();
///     let mut copies = Pipeline::default();
///     copies.copy(tile, t, input, t);
///     copies.commit();
///     // Other work goes here.
///     copies.wait::<0>();
///     thread::sync_threads();
///     output.set(t, tile.get(63 - t));
/// }
/// ```
#[derive(Default)]
#[non_exhaustive]
pub struct Pipeline {
    /// The stores that have yet to land, each with the number of its batch.
    #[cfg(not(target_os = "cuda"))]
    in_flight: std::collections::VecDeque<(usize, std::boxed::Box<dyn FnOnce()>)>,
    #[cfg(not(target_os = "cuda"))]
    committed: usize,
}

impl Pipeline {
    /// Starts `to[at] = from[index]`. `T` has 4, 8 or 16 bytes and is aligned to its size; 16 is fastest.
    #[inline(always)]
    #[track_caller]
    pub fn copy<T: Element>(
        &mut self,
        to: Shared<T>,
        at: impl Index,
        from: View<T>,
        index: impl Index,
    ) {
        // SAFETY: `address` has checked both indices.
        unsafe { self.start(to.address(at), from.address(index)) }
    }

    /// The same with no bounds checks on a GPU. The CPU device checks all the same.
    ///
    /// # Safety
    ///
    /// Each index is less than the length of its view.
    #[inline(always)]
    #[track_caller]
    pub unsafe fn copy_unchecked<T: Element>(
        &mut self,
        to: Shared<T>,
        at: impl Index,
        from: View<T>,
        index: impl Index,
    ) {
        // SAFETY: the caller has checked both indices.
        unsafe { self.start(to.opaque().trusted_address(at), from.trusted_address(index)) }
    }

    /// Makes a batch of the copies started since the last one. A batch may be empty.
    #[inline(always)]
    pub fn commit(&mut self) {
        cfg_select! {
            // SAFETY: it only marks a point among this thread's copies.
            target_os = "cuda" => { unsafe { asm!("// simt:from 80 cp.async.commit_group;", options(nostack)) } }
            _ => { self.committed += 1 }
        }
    }

    /// Waits for all batches but the `NEWEST` last ones.
    #[inline(always)]
    pub fn wait<const NEWEST: usize>(&mut self) {
        cfg_select! {
            // SAFETY: it only waits.
            target_os = "cuda" => { unsafe { asm!("// simt:from 80 cp.async.wait_group {};", const NEWEST, options(nostack)) } }
            _ => { self.land(self.committed.saturating_sub(NEWEST)) }
        }
    }

    /// Keeps the current phase of `barrier` from ending until the copies started so far have landed.
    ///
    /// This is no arrival: the thread arrives after it, as it would have anyway.
    #[inline(always)]
    pub fn hold(&mut self, barrier: Barrier) {
        cfg_select! {
            target_os = "cuda" => {
                // SAFETY: the barrier's word is in shared memory.
                unsafe { asm!("// simt:from 80 cp.async.mbarrier.arrive.shared.b64 [{}];", in(reg32) barrier.address(), options(nostack)) }
            }
            _ => {
                let _ = barrier;
                self.land(usize::MAX);
            }
        }
    }

    /// # Safety
    ///
    /// `to` is a live element in shared memory, and `from` one in read-only global memory.
    #[inline(always)]
    #[track_caller]
    unsafe fn start<T: Element>(&mut self, to: *mut T, from: *mut T) {
        const {
            assert!(
                matches!(size_of::<T>(), 4 | 8 | 16) && align_of::<T>() == size_of::<T>(),
                "an asynchronous copy moves 4, 8 or 16 bytes that are aligned to their size"
            );
        }
        cfg_select! {
            target_os = "cuda" => {
                macro_rules! copy {
                    ($type:literal, $cache:literal) => {
                        // SAFETY: the caller vouches for both addresses. A global one is its generic one.
                        unsafe {
                            asm!(concat!(
                                "{{ .reg ", $type, " word; ld.global", $type, " word, [{1}]; st.shared", $type, " [{0}], word; }}",
                                " // simt:from 80 cp.async", $cache, ".shared.global [{0}], [{1}], {2};"
                            ), in(reg32) to.addr() as u32, in(reg64) from, const size_of::<T>(), options(nostack))
                        }
                    };
                }
                crate::arch::prefer::<80>();
                match size_of::<T>() {
                    4 => copy!(".b32", ".ca"),
                    8 => copy!(".b64", ".ca"),
                    // Only this size can bypass the L1 cache.
                    _ => copy!(".v4.b32", ".cg"),
                }
            }
            _ => {
                use crate::space::{Block, ReadOnly, load, store};
                let garbage = bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&[simt_executor::POISON; 4])[..size_of::<T>()]);
                // SAFETY: the caller vouches for both addresses.
                let value = unsafe {
                    store::<T, Block>(to, garbage);
                    load::<T, ReadOnly>(from)
                };
                // The store above is the one that a profile counts.
                let land = move || {
                    simt_executor::thread::observe(simt_executor::Access::Write, true, to.addr(), size_of::<T>());
                    // SAFETY: shared memory lives as long as the thread that owns this pipeline, and
                    // one core runs the whole block.
                    unsafe { to.write(value) }
                };
                self.in_flight.push_back((self.committed, std::boxed::Box::new(land)));
            }
        }
    }

    #[cfg(not(target_os = "cuda"))]
    fn land(&mut self, batches: usize) {
        while let Some((_, store)) = self.in_flight.pop_front_if(|(batch, _)| *batch < batches) {
            store();
        }
    }
}
