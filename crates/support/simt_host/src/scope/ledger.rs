//! The memory that this thread's queued work uses, and which of that work is ordered.
//!
//! Each piece of work gets a time, from one counter. For each pair of streams, the ledger keeps the
//! time up to which the one has waited for the other: a vector clock. It never asks the device, so
//! whether a race is found does not depend on how fast the work runs.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use cuda_loader::calls::Handle;

use super::pending::{Pending, Queued};
use crate::error::{Result, ensure};

/// Some bytes, and what one piece of work does with them.
#[derive(Clone)]
pub(super) struct Use {
    pub(super) bytes: Range<usize>,
    pub(super) access: Access,
    /// A kernel's name, or words such as "an upload".
    pub(super) work: &'static str,
    /// For a kernel, which of its arguments this is, from 1.
    pub(super) argument: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    /// A `View`, or a copy's source.
    Read,
    /// Reads and writes that other threads may share, as with atomics.
    ViewMut,
    /// The target of a copy or a fill.
    Overwrite,
}

/// For each stream, the time up to which its work comes before some point.
pub(super) type Clock = BTreeMap<Handle, u64>;

struct Ledger {
    now: u64,
    /// The queued uses, for each kind of access. Many streams may read one buffer, and a reader need
    /// not look at the others.
    pending: [Pending; Access::ALL.len()],
    /// What each stream's next work comes after, in other streams.
    clocks: BTreeMap<Handle, Clock>,
}

thread_local! {
    /// One for the thread and not for each scope, since scopes nest. A loan cannot leave its thread.
    static LEDGER: RefCell<Ledger> = const {
        RefCell::new(Ledger { now: 0, pending: [Pending::EMPTY; _], clocks: BTreeMap::new() })
    };
}

/// Fails if work in `stream` that makes these `uses` would race with itself, or with queued work.
pub(super) fn refuse_races(stream: Handle, uses: &[Use]) -> Result<()> {
    for (index, first) in uses.iter().enumerate() {
        for second in &uses[index + 1..] {
            ensure!(
                !(first.access.excludes(second.access) && first.overlaps(second)),
                "{first} and {second} are the same memory, and one of them is written";
                fix "to work in place, pass the buffer once, as a `ViewMut`"
            );
        }
    }
    LEDGER.with_borrow(|ledger| {
        for access in Access::ALL {
            let pending = &ledger.pending[access as usize];
            if pending.is_all_in(stream) {
                continue;
            }
            for later in uses.iter().filter(|later| later.access.excludes(access)) {
                for earlier in pending.overlapping(later) {
                    ensure!(
                        ledger.orders(earlier, stream),
                        "{later} would race with {}, which uses the same memory in another stream", earlier.usage;
                        fix "order the two with the scope's `record_event` and `wait_event`, or with its `synchronize`"
                    );
                }
            }
        }
        Ok(())
    })
}

/// Notes work that has been queued.
pub(super) fn record(stream: Handle, uses: &[Use]) {
    LEDGER.with_borrow_mut(|Ledger { now, pending, .. }| {
        *now += 1;
        for usage in uses {
            pending[usage.access as usize].add(Queued { usage: usage.clone(), stream, time: *now });
        }
    });
}

/// All that comes before the present end of `stream`.
pub(super) fn clock_of(stream: Handle) -> Clock {
    LEDGER.with_borrow(|ledger| {
        let mut clock = ledger.clocks.get(&stream).cloned().unwrap_or_default();
        clock.insert(stream, ledger.now);
        clock
    })
}

/// Notes that the later work of `stream` comes after all that `awaited` covers.
pub(super) fn order_after(stream: Handle, awaited: &Clock) {
    LEDGER.with_borrow_mut(|ledger| advance(ledger.clocks.entry(stream).or_default(), awaited));
}

/// Notes that the work of `streams`, which are sorted, has ended. So has all that it waited for.
pub(super) fn forget(streams: &[Handle]) {
    LEDGER.with_borrow_mut(|Ledger { pending, clocks, .. }| {
        let mut awaited = Clock::new();
        for clock in streams.iter().filter_map(|stream| clocks.remove(stream)) {
            advance(&mut awaited, &clock);
        }
        for pending in pending {
            pending.remove(|queued| {
                streams.binary_search(&queued.stream).is_ok() || covers(&awaited, queued)
            });
        }
    });
}

impl Ledger {
    /// Whether the next work of `stream` comes after `earlier`.
    fn orders(&self, earlier: &Queued, stream: Handle) -> bool {
        earlier.stream == stream
            || self.clocks.get(&stream).is_some_and(|clock| covers(clock, earlier))
    }
}

fn covers(clock: &Clock, queued: &Queued) -> bool {
    clock.get(&queued.stream).is_some_and(|&reached| reached >= queued.time)
}

fn advance(clock: &mut Clock, to: &Clock) {
    for (&stream, &time) in to {
        let known = clock.entry(stream).or_default();
        *known = time.max(*known);
    }
}

impl Access {
    const ALL: [Self; 3] = [Self::Read, Self::ViewMut, Self::Overwrite];

    /// Whether the two race, if they meet in the same bytes in no order.
    fn excludes(self, other: Self) -> bool {
        self != other || self == Self::Overwrite
    }
}

impl Use {
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.bytes.start.max(other.bytes.start) < self.bytes.end.min(other.bytes.end)
    }
}

impl fmt::Display for Use {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.argument, self.access) {
            (Some(argument), _) => write!(f, "argument {argument} of kernel `{}`", self.work),
            (None, Access::Read) => write!(f, "the source of {}", self.work),
            (None, _) => write!(f, "the target of {}", self.work),
        }
    }
}
