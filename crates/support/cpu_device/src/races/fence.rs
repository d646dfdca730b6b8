//! Sees the host use pinned or managed memory that it has given to queued work.
//!
//! Those pages are closed from the call that queues the work until the host has waited for it. The
//! first access to each then faults, is recorded, and goes on.

use std::cell::Cell;
use std::ops::Range;
use std::ptr;
use std::sync::Arc;
use std::time::Duration;

use corosensei::stack::DefaultStack;
use libc::{PROT_NONE, PROT_READ, PROT_WRITE};
use parking_lot::{Mutex, ReentrantMutex};
use simt_executor::segfault::{self, Cause};
use simt_executor::{Access, page_bytes};

use super::{Clock, Deed, HostPages, Races, TAKING, Turn};
use crate::blame::HostLine;
use crate::callback;

const OPEN: i32 = PROT_READ | PROT_WRITE;

/// Enough to walk a stack, and to look its lines up.
const HANDLER_STACK_BYTES: usize = 1 << 20;

/// Of all drivers, since a process has one signal handler.
static FENCES: Mutex<Fences> = Mutex::new(Fences { raised: Vec::new(), changes: 0 });

/// Held by work whose pages are open, and by a callback, whose accesses to those would go unseen.
static ALONE: ReentrantMutex<()> = ReentrantMutex::new(());

/// How long either waits for the other. One may be waiting for the other too, as a gate does.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

struct Fences {
    raised: Vec<Fence>,
    /// How often pages have been closed or given back.
    changes: u64,
}

struct Fence {
    memory: HostPages,
    races: Arc<Races>,
    /// The last in its strand to use the memory.
    turn: Arc<Turn>,
}

thread_local! {
    /// The address of the thread's last fault, and the count of changes at that time.
    static LAST_FAULT: Cell<(usize, u64)> = const { Cell::new((0, 0)) };
}

/// Closes the pages of work that is being queued.
pub(super) fn raise(races: &Arc<Races>, turn: &Arc<Turn>, memory: &[HostPages]) {
    if memory.is_empty() {
        return;
    }
    segfault::handle(Cause::ClosedPage, on_fault);
    let mut fences = FENCES.lock();
    for memory in memory.iter().cloned() {
        fences.raised.retain(|old| {
            !(old.memory == memory
                && old.turn.strand == turn.strand
                && Arc::ptr_eq(&old.races, races))
        });
        fences.raised.push(Fence { memory, races: Arc::clone(races), turn: Arc::clone(turn) });
    }
    fences.close_all();
}

/// Gives the host back the pages of the work that it has waited for.
pub(super) fn lower(races: &Races, host: &Clock) {
    let mut fences = FENCES.lock();
    let has_ended = |fence: &mut Fence| ptr::eq(&*fence.races, races) && host.covers(&fence.turn);
    let ended = fences.raised.extract_if(.., has_ended);
    if ended.inspect(|fence| protect(&fence.memory.pages, OPEN)).count() > 0 {
        fences.close_all();
    }
}

/// Opens the pages of `work` while it runs. It would open them by faulting too, but stop a debugger.
pub(super) fn open_for(memory: &[HostPages], work: impl FnOnce()) {
    if memory.is_empty() {
        return work();
    }
    let _alone = ALONE.try_lock_for(LONGEST_WAIT);
    let fences = FENCES.lock();
    let own = fences.raised.iter().filter(|fence| memory.contains(&fence.memory));
    own.for_each(|fence| protect(&fence.memory.pages, OPEN));
    drop(fences);
    work();
    FENCES.lock().close_all();
}

/// Runs a callback while no other stream's work has pages open.
pub(super) fn keep_closed_for(callback: impl FnOnce()) {
    let _alone = ALONE.try_lock_for(LONGEST_WAIT);
    callback();
}

impl Fences {
    fn close_all(&mut self) {
        self.changes += 1;
        // The host may go on reading what the device only reads.
        for (is_written, protection) in [(false, PROT_READ), (true, PROT_NONE)] {
            let fences = self.raised.iter().filter(|fence| fence.memory.is_written == is_written);
            fences.for_each(|fence| protect(&fence.memory.pages, protection));
        }
    }
}

/// It is called only with [`FENCES`] locked.
fn protect(pages: &Range<usize>, protection: i32) {
    // SAFETY: the pages are a raised fence's, and a free lowers that first. `on_fault` lets every
    // access to them go on.
    unsafe { libc::mprotect(ptr::without_provenance_mut(pages.start), pages.len(), protection) };
}

fn on_fault(address: usize, registers: &mut libc::ucontext_t) -> bool {
    let instruction = segfault::instruction(registers);
    let stack = DefaultStack::new(HANDLER_STACK_BYTES);
    stack.is_ok_and(|stack| corosensei::on_stack(stack, || let_through(address, instruction)))
}

/// Opens the page for the access that has faulted. Gives false if no fence is the cause.
fn let_through(address: usize, instruction: Option<usize>) -> bool {
    let fences = FENCES.lock();
    let fault = (address, fences.changes);
    let is_repeated = LAST_FAULT.replace(fault) == fault;
    let Some(fence) = fences.raised.iter().find(|fence| fence.memory.pages.contains(&address))
    else {
        // The fence may have been lowered since the fault. If not, it faults again.
        return !is_repeated;
    };
    let turn = TAKING.with_borrow(|taking| taking.as_ref().map(|(_, turn)| Arc::clone(turn)));
    if simt_executor::thread::is_in_kernel() || turn.is_some() && !callback::is_running() {
        protect(&fence.memory.pages, OPEN);
        return true;
    }

    // It is opened for reading first. An access that faults even so is a write.
    let (access, protection) =
        if is_repeated { (Access::Write, OPEN) } else { (Access::Read, PROT_READ) };
    let page = address - address % page_bytes();
    protect(&(page..page + page_bytes()), protection);
    let races = Arc::clone(&fence.races);
    let buffer = fence.memory.buffer;
    drop(fences);
    let deed = |name| {
        Deed::direct(name, HostLine::stopped_at(instruction), access, buffer, address..address + 1)
    };
    match turn {
        Some(turn) => races.record(&turn, vec![deed("a callback")]),
        None => races.record_for_host(deed("the host")),
    }
    true
}
