//! Each thread's stack of contexts. The top one is current, and can be another CPU driver's.

use std::cell::{Cell, RefCell};
use std::ptr;

use cuda_loader::calls::Handle;

thread_local! {
    static TOP: Cell<Handle> = const { Cell::new(ptr::null_mut()) };
    static BELOW: RefCell<Vec<Handle>> = const { RefCell::new(Vec::new()) };
}

/// Null if the stack is empty.
pub(crate) fn current() -> Handle {
    TOP.get()
}

/// Replaces the top of the stack. Null takes it off.
pub(crate) fn set(context: Handle) {
    if context.is_null() { _ = pop() } else { TOP.set(context) }
}

pub(crate) fn push(context: Handle) {
    BELOW.with_borrow_mut(|below| below.push(TOP.replace(context)));
}

pub(crate) fn pop() -> Handle {
    // A buffer can be dropped while its thread ends, when the rest of the stack is gone already.
    let next = BELOW.try_with(|below| below.borrow_mut().pop());
    TOP.replace(next.ok().flatten().unwrap_or(ptr::null_mut()))
}
