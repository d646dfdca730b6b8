//! Decides whether one access comes before another.
//!
//! A checked grid runs on one core, so one clock serves it. The clock ticks at everything that
//! orders memory, and two accesses race unless one of those lies between them and covers both
//! threads.
//!
//! A hand-over is a write, a fence, an atomic write, and then an atomic read of that location. The
//! location carries one time from writer to reader, where an exact answer would need one for each
//! thread. So a long chain of hand-overs is cheap, and a race can be missed but not invented.

use std::ops::Range;

use rustc_hash::FxHashMap as HashMap;

use crate::shadow::{Event, History, Record};
use crate::warp::{WARP_SIZE, lanes};

/// For each lane of a warp, the time up to which a thread is ordered after it.
type LaneTimes = [u64; WARP_SIZE as usize];

/// When each kind of synchronisation last happened. An access is covered by a later time.
#[derive(Default)]
pub(crate) struct Order {
    now: u64,
    grid_sync: u64,
    blocks: HashMap<u64, BlockOrder>,
    published: Published,
    /// By the address of a word: the latest hand-over that an atomic read of it takes part in.
    carried: HashMap<usize, u64>,
}

/// By block and thread: its accesses before this time were followed by a fence and an atomic write.
/// With no thread, the whole block's were.
#[derive(Default)]
struct Published(HashMap<(u64, Option<u32>), u64>);

#[derive(Default)]
struct BlockOrder {
    barrier: u64,
    /// By thread.
    warp_syncs: HashMap<u32, LaneTimes>,
    /// By thread: its last fence, until an atomic write publishes that.
    fences: HashMap<u32, Fence>,
    /// By thread: what it has learnt since the barrier.
    learnt: HashMap<u32, Knowledge>,
    /// What any thread had learnt before the barrier.
    learnt_by_all: Knowledge,
}

/// A fence, and the other threads' accesses that it covers.
struct Fence {
    time: u64,
    barrier: u64,
    lanes: Option<LaneTimes>,
}

/// A thread's part in hand-overs. Threads that synchronise pool it.
#[derive(Clone, Copy, Default)]
struct Knowledge {
    /// The latest hand-over that it has received.
    acquired: u64,
    /// Whether a fence lies behind it, which makes its atomic writes hand-overs.
    fenced: bool,
}

/// What one thread was ordered after at some moment. A grid that it launches then is ordered after the same.
pub(crate) struct Viewpoint {
    block: u64,
    thread: u32,
    now: u64,
    grid_sync: u64,
    barrier: u64,
    lanes: Option<LaneTimes>,
    acquired: u64,
}

impl Order {
    pub(crate) fn viewpoint(&mut self, rank: u64, thread: u32) -> Viewpoint {
        let now = self.tick();
        let block = self.blocks.entry(rank).or_default();
        Viewpoint {
            block: rank,
            thread,
            now,
            grid_sync: self.grid_sync,
            barrier: block.barrier,
            lanes: block.warp_syncs.get(&thread).copied(),
            acquired: block.knowledge(thread).acquired,
        }
    }

    pub(crate) fn is_seen_from(&self, (event, time): Record, from: &Viewpoint) -> bool {
        let seen_in_block = match event.thread == from.thread {
            true => from.now,
            false => from.barrier.max(warp_sync(from.lanes.as_ref(), from.thread, event.thread)),
        };
        time < from.grid_sync
            || event.block == from.block && time < seen_in_block
            || time < from.acquired && self.published.covers((event, time))
    }

    pub(crate) fn grid_synced(&mut self) {
        self.grid_sync = self.tick();
    }

    pub(crate) fn block_synced(&mut self, block: u64) {
        let now = self.tick();
        let block = self.blocks.entry(block).or_default();
        block.barrier = now;
        let learnt = block.learnt.drain().map(|(_, knowledge)| knowledge);
        block.learnt_by_all = learnt.fold(block.learnt_by_all, Knowledge::join);
    }

    pub(crate) fn warp_synced(&mut self, block: u64, first_thread: u32, mask: u32) {
        let now = self.tick();
        let block = self.blocks.entry(block).or_default();
        let threads = || lanes(mask).map(|lane| first_thread + lane);
        // Each lane learns what the others knew, so that order passes from one mask to the next.
        let mut known = LaneTimes::default();
        for thread in threads() {
            let theirs = block.warp_syncs.entry(thread).or_default();
            known.iter_mut().zip(theirs).for_each(|(known, theirs)| *known = (*known).max(*theirs));
            known[(thread % WARP_SIZE) as usize] = now;
        }
        block.warp_syncs.extend(threads().map(|thread| (thread, known)));
        let learnt = threads().filter_map(|thread| block.learnt.get(&thread).copied());
        if let Some(pooled) = learnt.reduce(Knowledge::join) {
            block.learnt.extend(threads().map(|thread| (thread, pooled)));
        }
    }

    pub(crate) fn fenced(&mut self, rank: u64, thread: u32) {
        let time = self.tick();
        let block = self.blocks.entry(rank).or_default();
        block.learnt.entry(thread).or_default().fenced = true;
        let lanes = block.warp_syncs.get(&thread).copied();
        let last_sync = block.barrier.max(warp_sync(lanes.as_ref(), thread, thread));
        // Another thread may yet publish the fence that this one replaces.
        if let Some(old) =
            block.fences.insert(thread, Fence { time, barrier: block.barrier, lanes })
            && old.time < last_sync
        {
            self.published.add(rank, thread, &old);
        }
    }

    pub(crate) fn block_ended(&mut self, block: u64) {
        self.blocks.remove(&block);
    }

    /// Treats an atomic access to `bytes` as an acquire if it reads, and as a release if it writes.
    pub(crate) fn atomic(&mut self, event: Event, bytes: Range<usize>) {
        let Event { access, block: rank, thread, .. } = event;
        let now = self.tick();
        let block = self.blocks.entry(rank).or_default();
        let words = bytes.step_by(4);
        if access.reads()
            && let Some(&time) = words.clone().filter_map(|word| self.carried.get(&word)).max()
        {
            let learnt = block.learnt.entry(thread).or_default();
            learnt.acquired = learnt.acquired.max(time);
        }
        let Knowledge { acquired, fenced } = block.knowledge(thread);
        let handed_on = if fenced { now } else { acquired };
        if !access.writes() || handed_on == 0 {
            return;
        }
        for word in words {
            raise(self.carried.entry(word).or_default(), handed_on);
        }
        if fenced {
            self.published.0.entry((rank, Some(thread))).or_default();
        }
        // The thread's own fence counts, and so do those that a sync has carried over to it.
        let barrier = block.barrier;
        let lanes = block.warp_syncs.get(&thread);
        let fences = block.fences.extract_if(|&other, fence| {
            other == thread || fence.time < barrier.max(warp_sync(lanes, thread, other))
        });
        fences.for_each(|(other, fence)| self.published.add(rank, other, &fence));
    }

    /// Adds `event` to a history, or returns the earlier event that it races with.
    #[inline(always)]
    pub(crate) fn remember(&self, history: &mut History, event: Event) -> Result<(), Event> {
        self.require_before(&history.writes, event)?;
        if event.access.writes() {
            self.require_before(&history.reads, event)?;
        }
        let record = Some((event, self.now));
        if event.access.writes() && !event.access.is_atomic() {
            history.writes = [record, None];
        } else {
            let pair = if event.access.writes() { &mut history.writes } else { &mut history.reads };
            let first_is_superseded = pair[0].is_none_or(|first| self.precedes(first, event));
            pair[usize::from(!first_is_superseded)] = record;
        }
        Ok(())
    }

    /// Fails with one of the `records` that races with `event`.
    #[inline(always)]
    fn require_before(&self, records: &[Option<Record>; 2], event: Event) -> Result<(), Event> {
        for record in records {
            let Some((earlier, time)) = *record else { continue };
            let both_atomic = earlier.access.is_atomic() && event.access.is_atomic();
            if !both_atomic && !self.precedes((earlier, time), event) {
                return Err(earlier);
            }
        }
        Ok(())
    }

    fn precedes(&self, (earlier, time): Record, later: Event) -> bool {
        let same_block = earlier.block == later.block;
        if time < self.grid_sync || same_block && earlier.thread == later.thread {
            return true;
        }
        let Some(block) = self.blocks.get(&later.block) else { return false };
        let warp_sync =
            || warp_sync(block.warp_syncs.get(&later.thread), later.thread, earlier.thread);
        if same_block && (time < block.barrier || time < warp_sync()) {
            return true;
        }
        time < block.knowledge(later.thread).acquired && self.published.covers((earlier, time))
    }

    fn tick(&mut self) -> u64 {
        self.now += 1;
        self.now
    }
}

impl Published {
    fn add(&mut self, block: u64, thread: u32, fence: &Fence) {
        let lanes = (thread / WARP_SIZE * WARP_SIZE..).map(Some).zip(fence.lanes.iter().flatten());
        for (thread, &time) in lanes.chain([(Some(thread), &fence.time), (None, &fence.barrier)]) {
            raise(self.0.entry((block, thread)).or_default(), time);
        }
    }

    fn covers(&self, (Event { access, block, thread, .. }, time): Record) -> bool {
        // The atomic write of a hand-over comes after its fence, but the receiver has seen it too.
        // That is what lets the block with the last ticket reset the counter.
        let announces = access.is_atomic() && access.writes();
        self.0.get(&(block, Some(thread))).is_some_and(|&until| announces || time < until)
            || self.0.get(&(block, None)).is_some_and(|&until| time < until)
    }
}

impl BlockOrder {
    fn knowledge(&self, thread: u32) -> Knowledge {
        self.learnt_by_all.join(self.learnt.get(&thread).copied().unwrap_or_default())
    }
}

impl Knowledge {
    fn join(self, other: Self) -> Self {
        Self { acquired: self.acquired.max(other.acquired), fenced: self.fenced || other.fenced }
    }
}

/// The last warp sync that orders `thread`, whose times these are, after `other`.
fn warp_sync(times: Option<&LaneTimes>, thread: u32, other: u32) -> u64 {
    let times = times.filter(|_| thread / WARP_SIZE == other / WARP_SIZE);
    times.map_or(0, |times| times[(other % WARP_SIZE) as usize])
}

fn raise(time: &mut u64, to: u64) {
    *time = to.max(*time);
}
