//! How a kernel steers the graph that it runs in.

use crate::identity::signature;
use crate::param::{Param, sealed::Sealed};

/// A kernel's parameter for the condition of an `if` or a `while` node, from `simt_host::graph`.
///
/// ```
/// use simt::Condition;
/// use simt::prelude::*;
///
/// /// The body of a loop that runs with no word from the host.
/// #[kernel]
/// fn halve(value: ViewMut<u32>, again: Condition) {
///     value.set(0, value.get(0) / 2);
///     again.set(value.get(0) > 1);
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Condition(u64);

impl Condition {
    /// Decides whether the node's body runs, or runs again. Only one thread of the launch may call it.
    #[inline(always)]
    #[track_caller]
    pub fn set(self, holds: bool) {
        cfg_select! {
            target_os = "cuda" => {
                unsafe extern "C" {
                    fn cudaGraphSetConditional(handle: u64, value: u32);
                }
                // SAFETY: the launch is part of the graph that owns the condition.
                unsafe { cudaGraphSetConditional(self.0, holds.into()) }
            }
            _ => {
                let word = self.0 as usize;
                simt_executor::thread::require_allocated(word..word + size_of::<u32>());
                // SAFETY: on the CPU device, a condition is the address of a word, which is alive.
                unsafe { crate::ViewMut::<u32>::from_raw_parts(core::ptr::with_exposed_provenance_mut(word), 1) }.set(0, holds.into());
            }
        }
    }
}

impl Sealed for Condition {}
impl Param for Condition {
    type Head = u64;
    type Tail = ();
    const SIGNATURE: u64 = signature("condition", &[]);
    const NEEDS_GRAPH: bool = true;

    #[inline(always)]
    fn split(self) -> (u64, ()) {
        (self.0, ())
    }

    #[inline(always)]
    unsafe fn join(handle: u64, (): ()) -> Self {
        Self(handle)
    }
}
