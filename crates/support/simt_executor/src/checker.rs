//! Finds races and reads of unwritten memory.

use std::ops::Range;
use std::sync::Arc;

use crate::order::{Order, Viewpoint};
use crate::running::Running;
use crate::shadow::{Event, Shadow};
use crate::{Access, Allocation, Clash, Fault, FaultKind, Footprint, MemoryError, Touch};

#[derive(Default)]
pub(crate) struct Checker {
    shadow: Shadow,
    pub(crate) order: Order,
    pub(crate) footprint: Footprint,
    /// A kernel goes back to a few allocations again and again.
    recent: Vec<Arc<Allocation>>,
    /// The first read of unwritten memory, and how many accesses have followed it. It is held back
    /// because the write may yet come, and a race that shows both says more.
    unwritten: Option<(Fault, u32)>,
    found_race: bool,
}

/// A kernel that has read garbage may never end, so it is given only this many more accesses.
const PATIENCE: u32 = 1 << 20;

impl Checker {
    /// Checks an access and remembers it. `shared` is where shared memory starts, if it is there.
    pub(crate) fn observe(
        &mut self,
        grid: &Running<'_>,
        event: Event,
        shared: Option<usize>,
        bytes: Range<usize>,
    ) -> Result<(), Fault> {
        let place = |e: Event| grid.place(e.block, e.thread, e.access.as_action(), Some(e.site));
        let memory = || match shared {
            Some(start) => format!("shared memory, at byte {}", bytes.start - start),
            None => "global memory".to_owned(),
        };
        let unwritten = || {
            let fix = match (event.access.is_atomic(), shared) {
                (true, None) => {
                    "give it a first value before the launch, as `DeviceBuffer::zeroed` does"
                }
                (true, Some(_)) => {
                    "have one thread give it a first value, and put a barrier after that"
                }
                (false, _) => {
                    "write it first; if another thread does, put a barrier between the two"
                }
            };
            grid.undefined(
                format!("a read of {}, which nothing has written", memory()),
                vec![place(event)],
                fix,
            )
        };
        if let Some((fault, since)) = &mut self.unwritten {
            *since += 1;
            if *since > PATIENCE {
                return Err(fault.clone());
            }
        }
        let mut is_written = true;
        if shared.is_none() {
            let allocation = self.allocation(grid, &bytes).map_err(|error| {
                let fix = "keep each view inside one live allocation";
                Fault {
                    kind: FaultKind::Address,
                    ..grid.undefined(format!("an access that {error}"), vec![place(event)], fix)
                }
            })?;
            is_written = allocation.is_written(bytes.clone());
            if event.access.writes() && !is_written {
                allocation.set_written(bytes.clone(), true);
            }
            let buffer = allocation.buffer();
            let touch =
                Touch { access: event.access, kernel: Some((grid.launch.kernel.name, event.site)) };
            self.footprint.add(touch, buffer, bytes.clone());
        }
        let order = &self.order;
        let watched = if event.access == Access::ReadOnly { 0..0 } else { bytes.clone() };
        self.shadow.try_for_each(watched, |history| {
            if shared.is_some() {
                // Blocks inherit each other's shared memory, but not its contents.
                history.forget_other_blocks(event.block);
                is_written &= history.writes.iter().any(Option::is_some);
            }
            order.remember(history, event).map_err(|earlier| {
                self.found_race = true;
                let fix = match earlier.block == event.block {
                    true => "put `thread::sync_threads()` between the two, or make both atomic",
                    false => "make both atomic, or split them between two launches",
                };
                grid.undefined(
                    format!("a race on {}", memory()),
                    vec![place(earlier), place(event)],
                    fix,
                )
            })
        })?;
        if event.access.reads() && !is_written && self.unwritten.is_none() {
            self.unwritten = Some((unwritten(), 0));
        }
        if event.access.is_atomic() {
            self.order.atomic(event, bytes);
        }
        Ok(())
    }

    pub(crate) fn fenced(&mut self, block: u64, thread: u32) {
        self.order.fenced(block, thread);
        self.footprint.has_fence = true;
    }

    /// What to report of a grid that `fault` has stopped. Garbage that was read comes before whatever
    /// it then caused.
    pub(crate) fn verdict(&mut self, fault: Fault) -> Fault {
        if self.found_race { fault } else { self.take_unwritten().unwrap_or(fault) }
    }

    /// The read of unwritten memory that this has held back.
    pub(crate) fn take_unwritten(&mut self) -> Option<Fault> {
        self.unwritten.take().map(|(fault, _)| fault)
    }

    /// A race between this grid, which has ended, and a child that was launched from `launcher`.
    pub(crate) fn clash_with_child(
        &self,
        name: &'static str,
        launcher: &Viewpoint,
        child: &Footprint,
    ) -> Option<Clash> {
        // Most children touch nothing of their parent's, which is far quicker to tell.
        self.footprint.clash(child)?;
        child.runs().find_map(|(touch, buffer, bytes)| {
            self.shadow.histories(bytes).find_map(|(address, history)| {
                let records = history.writes.iter().chain(&history.reads).flatten();
                let unordered =
                    records.filter(|&&record| !self.order.is_seen_from(record, launcher));
                let own = unordered
                    .map(|(event, _)| Touch {
                        access: event.access,
                        kernel: Some((name, event.site)),
                    })
                    .find(|own| own.conflicts_with(touch))?;
                Some(Clash { touches: [own, touch], buffer, address })
            })
        })
    }

    fn allocation(
        &mut self,
        grid: &Running<'_>,
        bytes: &Range<usize>,
    ) -> Result<&Allocation, MemoryError> {
        let known = self.recent.iter().position(|allocation| allocation.holds(bytes));
        if known.is_none() {
            self.recent.truncate(7);
            self.recent.insert(0, grid.memory.reach(bytes.clone())?);
        }
        Ok(&self.recent[known.unwrap_or(0)])
    }
}
