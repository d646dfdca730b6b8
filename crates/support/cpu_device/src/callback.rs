//! Runs the program's callbacks, and knows whether a thread is inside one.

use std::cell::Cell;

use crate::races;

thread_local! {
    static IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// Runs a stream's callback. A driver call from it could wait for the very stream that it blocks.
pub(crate) fn run(callback: impl FnOnce()) {
    // A callback can tell the host's other threads how far its stream has come.
    races::with_turn(|races, turn| races.host_has_waited_for(turn));
    IN_CALLBACK.set(true);
    callback();
    IN_CALLBACK.set(false);
}

pub(crate) fn is_running() -> bool {
    IN_CALLBACK.get()
}
