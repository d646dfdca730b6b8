//! Runs the program's callbacks, and knows whether a thread is inside one.

use std::cell::Cell;

use crate::races;

thread_local! {
    static IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// Runs a stream's callback. A driver call from it could wait for the very stream that it blocks.
pub(crate) fn run(callback: impl FnOnce()) {
    IN_CALLBACK.set(true);
    races::watch(callback);
    IN_CALLBACK.set(false);
}

pub(crate) fn is_running() -> bool {
    IN_CALLBACK.get()
}
