//! Stacks for waiting threads. Mapping one costs a system call, so they are kept for reuse.

use corosensei::stack::DefaultStack;
use parking_lot::Mutex;

/// Address space only: a page costs memory once it is touched.
///
/// CUDA allows a thread 512 KiB of locals, and unoptimised host code may hold three copies of them.
/// At 2 MiB, Linux could back each stack with a huge page.
const STACK_BYTES: usize = 1792 << 10;

static SPARE: Mutex<Vec<DefaultStack>> = Mutex::new(Vec::new());

/// The stacks that one worker has at hand.
#[derive(Default)]
pub(crate) struct Stacks(Vec<DefaultStack>);

impl Stacks {
    pub(crate) fn take(&mut self) -> std::io::Result<DefaultStack> {
        self.0
            .pop()
            .or_else(|| SPARE.lock().pop())
            .map_or_else(|| DefaultStack::new(STACK_BYTES), Ok)
    }

    pub(crate) fn give_back(&mut self, stack: DefaultStack) {
        self.0.push(stack);
    }
}

impl Drop for Stacks {
    fn drop(&mut self) {
        SPARE.lock().append(&mut self.0);
    }
}
