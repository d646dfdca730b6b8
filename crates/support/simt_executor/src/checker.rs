//! Finds races and reads of unwritten memory.
//!
//! A checked grid runs on one core, so one clock serves it. The clock ticks at everything that
//! orders memory, and two accesses race unless one of those lies between them and covers both
//! threads. The verdict therefore does not depend on the order in which the threads happened to run.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use crate::running::Running;
use crate::shadow::{Event, History, Record, Shadow};
use crate::warp::{WARP_SIZE, lanes};
use crate::{Access, Allocation, Fault, FaultKind, MemoryError};

#[derive(Default)]
pub(crate) struct Checker {
    shadow: Shadow,
    order: Order,
    /// A kernel goes back to a few allocations again and again.
    recent: Vec<Arc<Allocation>>,
    /// The first read of unwritten memory, and how many accesses have followed it. It is held back
    /// because the write may yet come, and a race that shows both says more.
    unwritten: Option<(Fault, u32)>,
    found_race: bool,
}

/// A kernel that has read garbage may never end, so it is given only this many more accesses.
const PATIENCE: u32 = 1 << 20;

/// When each kind of synchronisation last happened. An access is covered by a later time.
#[derive(Default)]
struct Order {
    now: u64,
    grid_sync: u64,
    blocks: HashMap<u64, BlockOrder>,
    /// By block and thread: its accesses before this time were followed by a fence and an atomic
    /// write. With no thread, the whole block's were.
    published: HashMap<(u64, Option<u32>), u64>,
}

#[derive(Default)]
struct BlockOrder {
    barrier: u64,
    /// By thread, and then by the other lane.
    warp_syncs: HashMap<u32, [u64; WARP_SIZE as usize]>,
    /// By thread: its last fence, and the barrier before that.
    fences: HashMap<u32, (u64, u64)>,
    /// By thread: its last atomic read.
    acquired: HashMap<u32, u64>,
    /// The last atomic read by any thread that a barrier has since followed.
    acquired_by_all: u64,
}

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
            let fix = "write it first; if another thread does, put a barrier between the two";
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
            if event.access.writes() {
                allocation.set_written(bytes.clone(), true);
            }
        }
        let order = &self.order;
        let watched = if event.access == Access::ReadOnly { 0..0 } else { bytes.clone() };
        self.shadow.try_for_each(watched, |history| {
            if shared.is_some() {
                // Blocks inherit each other's shared memory, but not its contents.
                history.forget_other_blocks(event.block);
                is_written &= history.write.is_some();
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
            self.order.atomic(event);
        }
        Ok(())
    }

    /// The grid's result, given what this has held back. Garbage that was read comes before whatever
    /// it then caused.
    pub(crate) fn verdict(&mut self, fault: Option<Fault>) -> Option<Fault> {
        match (fault, self.unwritten.take()) {
            (Some(race), _) if self.found_race => Some(race),
            (fault, unwritten) => unwritten.map(|(unwritten, _)| unwritten).or(fault),
        }
    }

    fn allocation(
        &mut self,
        grid: &Running<'_>,
        bytes: &Range<usize>,
    ) -> Result<&Allocation, MemoryError> {
        let known = self.recent.iter().position(|allocation| allocation.holds(bytes));
        if known.is_none() {
            self.recent.truncate(7);
            self.recent.insert(0, grid.memory.find(bytes.clone())?);
        }
        Ok(&self.recent[known.unwrap_or(0)])
    }

    pub(crate) fn grid_synced(&mut self) {
        self.order.grid_sync = self.order.tick();
    }

    pub(crate) fn block_synced(&mut self, block: u64) {
        let (now, block) = self.order.tick_in(block);
        block.barrier = now;
        block.acquired_by_all =
            block.acquired.drain().map(|(_, time)| time).fold(block.acquired_by_all, u64::max);
    }

    pub(crate) fn warp_synced(&mut self, block: u64, first_thread: u32, mask: u32) {
        let (now, block) = self.order.tick_in(block);
        // Each lane learns what the others knew, so that order passes from one mask to the next.
        let mut known = [0; WARP_SIZE as usize];
        for lane in lanes(mask) {
            let theirs = block.warp_syncs.entry(first_thread + lane).or_default();
            known.iter_mut().zip(theirs).for_each(|(known, theirs)| *known = (*known).max(*theirs));
            known[lane as usize] = now;
        }
        block.warp_syncs.extend(lanes(mask).map(|lane| (first_thread + lane, known)));
    }

    pub(crate) fn fenced(&mut self, block: u64, thread: u32) {
        let (now, block) = self.order.tick_in(block);
        block.fences.insert(thread, (now, block.barrier));
    }

    pub(crate) fn block_ended(&mut self, block: u64) {
        self.order.blocks.remove(&block);
    }
}

impl Order {
    fn tick(&mut self) -> u64 {
        self.now += 1;
        self.now
    }

    fn tick_in(&mut self, block: u64) -> (u64, &mut BlockOrder) {
        (self.tick(), self.blocks.entry(block).or_default())
    }

    /// Adds `event` to a history, or returns the earlier event that it races with.
    fn remember(&self, history: &mut History, event: Event) -> Result<(), Event> {
        let reads = history.reads.iter().filter(|_| event.access.writes());
        for &(earlier, time) in std::iter::once(&history.write).chain(reads).flatten() {
            let both_atomic = earlier.access.is_atomic() && event.access.is_atomic();
            if !both_atomic && !self.precedes((earlier, time), event) {
                return Err(earlier);
            }
        }
        let record = Some((event, self.now));
        if event.access.writes() {
            history.write = record;
        } else {
            let first_is_superseded =
                history.reads[0].is_none_or(|read| self.precedes(read, event));
            history.reads[usize::from(!first_is_superseded)] = record;
        }
        Ok(())
    }

    fn precedes(&self, (earlier, time): Record, later: Event) -> bool {
        let same_block = earlier.block == later.block;
        if time < self.grid_sync || same_block && earlier.thread == later.thread {
            return true;
        }
        let Some(block) = self.blocks.get(&later.block) else { return false };
        let warp_sync = || {
            let same_warp = earlier.thread / WARP_SIZE == later.thread / WARP_SIZE;
            let syncs = block.warp_syncs.get(&later.thread).filter(|_| same_warp);
            syncs.map_or(0, |syncs| syncs[(earlier.thread % WARP_SIZE) as usize])
        };
        if same_block && (time < block.barrier || time < warp_sync()) {
            return true;
        }
        // A hand-over: write, fence, atomic write, and then an atomic read. Which location the
        // atomics used is not compared, so this can miss a race but does not invent one.
        let published =
            |thread| self.published.get(&(earlier.block, thread)).is_some_and(|&t| time < t);
        let acquired =
            block.acquired.get(&later.thread).map_or(0, |&t| t).max(block.acquired_by_all);
        (published(Some(earlier.thread)) || published(None)) && time < acquired
    }

    fn atomic(&mut self, Event { access, block: rank, thread, .. }: Event) {
        let (now, block) = (self.tick(), self.blocks.entry(rank).or_default());
        if access.reads() {
            block.acquired.insert(thread, now);
        }
        if !access.writes() {
            return;
        }
        // The thread's own fence counts, and so do those that a barrier has carried over to it.
        let barrier = block.barrier;
        let fences =
            block.fences.extract_if(|&other, (fence, _)| other == thread || *fence < barrier);
        for (other, (fence, barrier_before)) in fences {
            self.published.insert((rank, Some(other)), fence);
            let whole_block = self.published.entry((rank, None)).or_default();
            *whole_block = barrier_before.max(*whole_block);
        }
    }
}
