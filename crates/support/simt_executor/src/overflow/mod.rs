//! Makes a fault of a kernel's thread that runs out of stack, where the host would crash.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod trap;

use std::hint::black_box;
use std::mem::MaybeUninit;

cfg_select! {
    all(target_os = "linux", target_arch = "x86_64") => {
        pub(crate) use trap::{catch, resume};
    }
    _ => {
        use crate::block::Fiber;
        use crate::current::Wait;

        pub(crate) fn catch() {}

        pub(crate) fn resume(fiber: &mut Fiber, result: u64) -> corosensei::CoroutineResult<Wait, ()> {
            fiber.resume(result)
        }
    }
}

use crate::current::{Context, with_context};

/// Like `with_context`, for `work` that takes a lock or borrows the checker.
#[inline(always)]
pub(crate) fn with_room<R>(work: impl FnOnce(&Context<'_>) -> R) -> R {
    require_room();
    with_context(work)
}

/// Overflows the stack now if it is nearly full. A thread that overflows is dropped where it stands,
/// so it must hold no lock then.
#[inline(never)]
pub(crate) fn require_room() {
    let mut room = MaybeUninit::<[u8; 12 << 10]>::uninit();
    black_box(&mut room);
}
