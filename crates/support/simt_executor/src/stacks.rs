//! Stacks for waiting threads. Mapping one costs a system call, so they are kept for reuse.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use corosensei::stack::{DefaultStack, Stack};
use parking_lot::Mutex;

/// Address space only: a page costs memory once it is touched.
///
/// CUDA allows a thread 512 KiB of locals, and unoptimised host code may hold three copies of them.
/// At 2 MiB, Linux could back each stack with a huge page.
const STACK_BYTES: usize = 1792 << 10;

/// The most stacks that a launch has at once: 1024 for each of 16 workers.
const MOST_STACKS: usize = 16 << 10;

/// This many have the full size in any case. A kernel with no barrier uses only one for each worker.
const FULL_STACKS: usize = 64;

/// The size of the others, which under `ulimit -v` share a third of the address space.
static LATER_STACK_BYTES: LazyLock<usize> =
    LazyLock::new(|| (address_space() / 3 / MOST_STACKS).clamp(64 << 10, STACK_BYTES));

/// The largest are at the end, and so are taken first.
static SPARE: Mutex<Vec<DefaultStack>> = Mutex::new(Vec::new());

/// The stacks that one worker has at hand.
#[derive(Default)]
pub(crate) struct Stacks(Vec<DefaultStack>);

impl Stacks {
    pub(crate) fn take(&mut self) -> std::io::Result<DefaultStack> {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        if let Some(stack) = self.0.pop().or_else(|| SPARE.lock().pop()) {
            return Ok(stack);
        }
        let is_early = MADE.fetch_add(1, Relaxed) < FULL_STACKS;
        DefaultStack::new(if is_early { STACK_BYTES } else { *LATER_STACK_BYTES })
    }

    pub(crate) fn give_back(&mut self, stack: DefaultStack) {
        self.0.push(stack);
    }
}

impl Drop for Stacks {
    fn drop(&mut self) {
        let mut spare = SPARE.lock();
        spare.append(&mut self.0);
        if *LATER_STACK_BYTES < STACK_BYTES {
            spare.sort_by_key(|stack| stack.base().get() - stack.limit().get());
        }
    }
}

#[cfg(unix)]
fn address_space() -> usize {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: it writes only that struct.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
    usize::try_from(limit.rlim_cur).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn address_space() -> usize {
    usize::MAX
}
