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

use crate::error::{Result, ensure};

/// Some bytes, and what one piece of work does with them.
#[derive(Clone, PartialEq)]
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
    /// Each use with its stream, and the latest time at which it was queued there.
    pending: Vec<(Use, Handle, u64)>,
    /// What each stream's next work comes after, in other streams.
    clocks: BTreeMap<Handle, Clock>,
}

thread_local! {
    /// One for the thread and not for each scope, since scopes nest. A loan cannot leave its thread.
    static LEDGER: RefCell<Ledger> =
        const { RefCell::new(Ledger { now: 0, pending: Vec::new(), clocks: BTreeMap::new() }) };
}

/// Fails if work in `stream` that makes these `uses` would race with itself, or with queued work.
pub(super) fn refuse_races(stream: Handle, uses: &[Use]) -> Result<()> {
    for (index, first) in uses.iter().enumerate() {
        for second in &uses[index + 1..] {
            ensure!(
                !first.conflicts_with(second),
                "{first} and {second} are the same memory, and one of them is written";
                fix "to work in place, pass the buffer once, as a `ViewMut`"
            );
        }
    }
    LEDGER.with_borrow(|ledger| {
        let clock = ledger.clocks.get(&stream);
        let unordered = ledger.pending.iter().filter(|(_, other, time)| {
            *other != stream && !clock.is_some_and(|clock| covers(clock, *other, *time))
        });
        for (earlier, ..) in unordered {
            for later in uses {
                ensure!(
                    !later.conflicts_with(earlier),
                    "{later} would race with {earlier}, which uses the same memory in another stream";
                    fix "order the two with the scope's `record_event` and `wait_event`, or with its `synchronize`"
                );
            }
        }
        Ok(())
    })
}

/// Notes work that has been queued.
pub(super) fn record(stream: Handle, uses: &[Use]) {
    LEDGER.with_borrow_mut(|Ledger { now, pending, .. }| {
        *now += 1;
        for new in uses {
            match pending.iter_mut().rfind(|(old, other, _)| *other == stream && old == new) {
                Some((.., time)) => *time = *now,
                None => pending.push((new.clone(), stream, *now)),
            }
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
    LEDGER.with_borrow_mut(|ledger| {
        let clock = ledger.clocks.entry(stream).or_default();
        for (&other, &time) in awaited {
            let known = clock.entry(other).or_default();
            *known = time.max(*known);
        }
    });
}

/// Notes that the work of `stream` has ended, and so has all that it waited for.
pub(super) fn forget(stream: Handle) {
    LEDGER.with_borrow_mut(|ledger| {
        let clock = ledger.clocks.remove(&stream).unwrap_or_default();
        ledger.pending.retain(|&(_, other, time)| other != stream && !covers(&clock, other, time));
    });
}

fn covers(clock: &Clock, stream: Handle, time: u64) -> bool {
    clock.get(&stream).is_some_and(|&reached| reached >= time)
}

impl Use {
    fn conflicts_with(&self, other: &Self) -> bool {
        let overlaps =
            self.bytes.start.max(other.bytes.start) < self.bytes.end.min(other.bytes.end);
        overlaps && (self.access != other.access || self.access == Access::Overwrite)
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
