//! Schedules the threads of one block on one core.
//!
//! A coroutine runs threads one after another until one of them has to wait. That thread keeps the
//! coroutine, and a new one carries on with the rest. When no thread can run, the block is either
//! at a barrier or stuck, and what each thread waits for says why.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use corosensei::{Coroutine, CoroutineResult};

use crate::checker::Checker;
use crate::current::{self, Context, Roster, Wait};
use crate::memory::Storage;
use crate::running::Running;
use crate::stacks::Stacks;
use crate::warp::{Contribution, WARP_SIZE, lanes};
use crate::{Collective, Fault, Place, Site, overflow};

/// A thread's stack and registers. It is resumed with the result of what it waited for.
pub(crate) type Fiber = Coroutine<u64, Wait, ()>;

/// How far [`Block::advance`] got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Finished,
    /// All its threads wait for the grid, this one among them.
    AtGridSync(u32, Site),
    /// Its threads poll memory that another block must change.
    Spinning,
}

/// The state of one block. It is reused from one block of a grid to the next.
pub(crate) struct Block<'a> {
    context: Context<'a>,
    roster: Roster,
    /// These three are indexed by thread.
    fibers: Vec<Option<Fiber>>,
    waits: Vec<Option<Wait>>,
    brought: Vec<Contribution>,
    /// For each warp, the lanes that wait in a collective.
    arrived: Vec<u32>,
    ready: VecDeque<(u32, u64)>,
    /// Threads that have a fiber.
    alive: usize,
    /// Declared last, so that the fibers unwind before it is freed.
    shared: Storage,
}

impl<'a> Block<'a> {
    pub(crate) fn new(grid: &'a Running<'a>, checker: Option<&'a RefCell<Checker>>) -> Self {
        let geometry = grid.launch.geometry;
        let threads = geometry.threads() as usize;
        let shared = Storage::new(grid.launch.kernel.shared_bytes + geometry.shared_bytes, 128)
            .expect("shared memory is at most a few hundred kilobytes");
        let recorder = grid.totals.map(|_| Rc::default());
        Self {
            context: Context { grid, checker, recorder, rank: 0, shared: shared.address() },
            roster: Roster::default(),
            fibers: (0..threads).map(|_| None).collect(),
            waits: vec![None; threads],
            brought: vec![Contribution::default(); threads],
            arrived: vec![0; threads.div_ceil(WARP_SIZE as usize)],
            ready: VecDeque::new(),
            alive: 0,
            shared,
        }
    }

    /// Becomes block `rank` of the grid, with no thread started.
    pub(crate) fn begin(&mut self, rank: u64) {
        self.context.rank = rank;
        self.roster = Roster::default();
        self.shared.poison();
    }

    pub(crate) fn rank(&self) -> u64 {
        self.context.rank
    }

    pub(crate) fn checker(&self) -> Option<&'a RefCell<Checker>> {
        self.context.checker
    }

    /// Runs threads until the block ends or depends on another block.
    pub(crate) fn advance(&mut self, stacks: &mut Stacks) -> Result<Progress, Fault> {
        let context = self.context.clone();
        let entered = current::enter(&context, self.roster);
        let progress = catch_unwind(AssertUnwindSafe(|| self.schedule(stacks)));
        self.roster = current::roster();
        let progress = progress.unwrap_or_else(|panic| Err(current::fault_from(panic)));
        drop(entered);
        progress
    }

    fn schedule(&mut self, stacks: &mut Stacks) -> Result<Progress, Fault> {
        let mut polled = false;
        loop {
            // Ready threads go before new ones, so the first warp runs as far ahead as it may. That
            // is the order in which a missing barrier shows.
            let (mut fiber, result) = if let Some((rank, result)) = self.ready.pop_front() {
                current::switch_to(rank);
                (self.fibers[rank as usize].take().expect("a ready thread has a fiber"), result)
            } else if current::roster().started < self.waits.len() as u32 {
                self.alive += 1;
                (self.new_fiber(stacks), 0)
            } else if self.alive == 0 {
                if let Some(checker) = self.context.checker {
                    checker.borrow_mut().order.block_ended(self.rank());
                }
                let Context { grid, recorder, .. } = &self.context;
                if let Some((recorder, totals)) = recorder.as_ref().zip(grid.totals) {
                    recorder.borrow_mut().block_ended(grid.launch.kernel.name, totals);
                }
                return Ok(Progress::Finished);
            } else if self.wake_active_lanes() {
                continue;
            } else if self.wake_pollers() {
                if std::mem::replace(&mut polled, true) {
                    return Ok(Progress::Spinning);
                }
                continue;
            } else {
                match self.common_barrier()? {
                    (rank, Wait::Grid(site)) => return Ok(Progress::AtGridSync(rank, site)),
                    _ => self.release(),
                }
                continue;
            };
            match overflow::resume(&mut fiber, result) {
                CoroutineResult::Return(()) => {
                    self.alive -= 1;
                    stacks.give_back(fiber.into_stack());
                }
                CoroutineResult::Yield(wait) => {
                    let rank = current::running();
                    self.fibers[rank as usize] = Some(fiber);
                    self.waits[rank as usize] = Some(wait);
                    if let Wait::Warp { operation, mask, .. } = wait {
                        self.arrive(rank, operation, mask);
                    }
                }
            }
        }
    }

    fn new_fiber(&self, stacks: &mut Stacks) -> Fiber {
        let launch = self.context.grid.launch;
        let entry = launch.kernel.entry.expect("a GPU-only kernel is never launched here");
        let parameters = launch.parameters.as_ptr();
        let stack = stacks.take().unwrap_or_else(|error| {
            panic!("the host has no room for a thread's stack: {error}; raise `ulimit -v`")
        });
        Coroutine::with_stack(stack, move |yielder, _| {
            current::set_yielder(yielder);
            // SAFETY: whoever made the launch promised that these are the entry's parameters.
            unsafe { entry(parameters) }
        })
    }

    /// Lets every thread past the barrier or grid sync at which all of them wait.
    pub(crate) fn release(&mut self) {
        let voters = self.waits.iter().filter(|wait| matches!(wait, Some(Wait::Block(_, true))));
        let count = voters.count() as u64;
        for (rank, wait) in self.waits.iter_mut().enumerate() {
            if wait.take().is_some() {
                self.ready.push_back((rank as u32, count));
            }
        }
        if let Some(checker) = self.context.checker {
            checker.borrow_mut().order.block_synced(self.context.rank);
        }
        if let Some(recorder) = &self.context.recorder {
            recorder.borrow_mut().reconverge(None);
        }
    }

    /// Notes that a lane has reached a warp collective, and completes it if that lane was the last.
    fn arrive(&mut self, rank: u32, operation: Collective, mask: u32) {
        let warp = (rank / WARP_SIZE) as usize;
        let first = rank / WARP_SIZE * WARP_SIZE;
        self.brought[rank as usize] = current::contribution();
        self.arrived[warp] |= 1 << (rank - first);
        let present = mask & self.existing_lanes(first);
        if self.arrived[warp] & present != present
            || self.absentee(first, operation, mask).is_some()
        {
            return;
        }
        self.arrived[warp] &= !present;
        for lane in lanes(present) {
            self.wake(
                first + lane,
                operation.result(lane, present, &self.brought[first as usize..]),
            );
        }
        if let (Collective::Sync, Some(checker)) = (operation, self.context.checker) {
            checker.borrow_mut().order.warp_synced(self.rank(), first, present);
        }
        if let Some(recorder) = &self.context.recorder
            && present == self.existing_lanes(first)
        {
            recorder.borrow_mut().reconverge(Some(warp));
        }
    }

    /// The last warp of a block can lack lanes. A mask may name those.
    fn existing_lanes(&self, first: u32) -> u32 {
        !u32::MAX.unbounded_shl(self.waits.len() as u32 - first)
    }

    /// A thread that `mask` names and that does not wait in this collective with this mask.
    fn absentee(&self, first: u32, operation: Collective, mask: u32) -> Option<u32> {
        lanes(mask & self.existing_lanes(first)).map(|lane| first + lane).find(|&rank| {
            !matches!(self.waits[rank as usize],
                Some(Wait::Warp { operation: o, mask: m, .. }) if (o, m) == (operation, mask))
        })
    }

    /// Tells lanes that asked for the active mask which others have come to the same place.
    fn wake_active_lanes(&mut self) -> bool {
        for rank in 0..self.waits.len() as u32 {
            if let wait @ Some(Wait::ActiveMask(_)) = self.waits[rank as usize] {
                let first = rank / WARP_SIZE * WARP_SIZE;
                let together = lanes(self.existing_lanes(first))
                    .filter(|lane| self.waits[(first + lane) as usize] == wait)
                    .fold(0, |mask, lane| mask | 1 << lane);
                lanes(together).for_each(|lane| self.wake(first + lane, together.into()));
            }
        }
        !self.ready.is_empty()
    }

    fn wake_pollers(&mut self) -> bool {
        for rank in 0..self.waits.len() {
            if let Some(Wait::Poll) = self.waits[rank] {
                self.wake(rank as u32, 0);
            }
        }
        !self.ready.is_empty()
    }

    fn wake(&mut self, rank: u32, result: u64) {
        self.waits[rank as usize] = None;
        self.ready.push_back((rank, result));
    }

    /// With no thread able to run: a thread and the barrier at which all wait, or why they are stuck.
    fn common_barrier(&self) -> Result<(u32, Wait), Fault> {
        let grid = self.context.grid;
        let waiting = || (0..).zip(&self.waits).filter_map(|(rank, wait)| Some((rank, (*wait)?)));
        for (rank, wait) in waiting() {
            if let Wait::Warp { operation, mask, .. } = wait
                && let Some(absent) = self.absentee(rank / WARP_SIZE * WARP_SIZE, operation, mask)
            {
                let lane = absent % WARP_SIZE;
                return Err(grid.undefined(
                    format!("the warp mask {mask:#010x} names lane {lane}, which never arrives"),
                    vec![self.whereabouts(rank), self.whereabouts(absent)],
                    "every lane in a mask must make the same call with the same mask",
                ));
            }
        }
        let (rank, wait) = waiting().next().expect("a thread that is alive and not ready waits");
        let elsewhere =
            waiting().find(|(_, other)| other.site() != wait.site()).map(|(rank, _)| rank);
        match elsewhere.or(current::roster().ran_to_end) {
            None => Ok((rank, wait)),
            Some(other) => Err(grid.undefined(
                "a barrier that only some of the block's threads reach",
                vec![self.whereabouts(rank), self.whereabouts(other)],
                "move the barrier out of the branch, or let threads with no work `return` before it",
            )),
        }
    }

    /// A thread that waits for others of the block, if there is one.
    pub(crate) fn held_up(&self) -> Option<Place> {
        let rank = self.waits.iter().position(|wait| wait.and_then(Wait::site).is_some())?;
        Some(self.whereabouts(rank as u32))
    }

    fn whereabouts(&self, rank: u32) -> Place {
        let site = self.waits[rank as usize].and_then(Wait::site);
        let action = if site.is_some() { "waits" } else { "has ended without coming there" };
        self.context.grid.place(self.rank(), rank, action, site)
    }
}
