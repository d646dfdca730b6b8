//! Spreads the blocks of one launch over the cores.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Barrier, OnceLock};

use parking_lot::Mutex;

use crate::backlog::Backlog;
use crate::block::{Block, Progress};
use crate::checker::Checker;
use crate::family::Child;
use crate::running::Running;
use crate::shadow::Event;
use crate::stacks::Stacks;
use crate::watch::{Outlook, Watch};
use crate::{Fault, Site};

/// Each worker can hold 1024 stacks, and Linux allows a process about 32,000.
const MAX_WORKERS: usize = 16;

/// The blocks of a launch, and the first fault among them.
pub(crate) struct Grid<'a> {
    running: Running<'a>,
    checking: bool,
    fault: OnceLock<Fault>,
    /// The one worker's checker, once that has ended.
    checked: OnceLock<Checker>,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(running: Running<'a>, checking: bool) -> Self {
        Self { running, checking, fault: OnceLock::new(), checked: OnceLock::new() }
    }

    /// Runs every block, and returns the launches that they made and what the checker saw.
    pub(crate) fn run(self) -> Result<(Vec<Child>, Option<Checker>), Fault> {
        crate::current::capture_panics();
        crate::overflow::catch();
        let cores = if self.checking { 1 } else { rayon::current_num_threads() };
        let workers = self.running.launch.geometry.blocks().min(cores.min(MAX_WORKERS) as u64);
        if self.running.launch.cooperative {
            let meeting = Meeting::new(workers);
            // Each worker gets its own thread. In a pool, one could wait for another that is still queued.
            std::thread::scope(|scope| {
                for worker in 0..workers {
                    let grid = &self;
                    let meeting = &meeting;
                    scope.spawn(move || grid.keep_resident(worker, workers, meeting));
                }
            });
        } else {
            let grid = &self;
            let backlog = &Backlog::new(&self.running.launch.geometry, workers);
            rayon::in_place_scope(|scope| {
                for worker in 1..workers {
                    scope.spawn(move |_| grid.take_turns(worker, backlog));
                }
                grid.take_turns(0, backlog);
            });
        }
        let ended = (self.running.children.into_inner(), self.checked.into_inner());
        self.fault.into_inner().map_or(Ok(ended), Err)
    }

    /// Runs blocks one after another, in rising order as a GPU starts them.
    ///
    /// A block may wait for a later one, which a GPU would have resident beside it. So when the
    /// whole grid stalls, the worker starts more blocks and gives each a turn.
    fn take_turns(&self, worker: u64, backlog: &Backlog) {
        let checker = self.checker();
        let mut stacks = Stacks::default();
        let mut watch = Watch::new(&self.running);
        // The first `alive` of `blocks` are running, oldest first. The rest are kept for reuse.
        let mut blocks = Vec::new();
        let mut alive = 0;
        let mut wanted = 1;
        while !self.has_failed() {
            while alive < wanted
                && let Some(rank) =
                    if alive == 0 { backlog.next_for(worker) } else { backlog.extra_for(worker) }
            {
                if alive == blocks.len() {
                    blocks.push(Block::new(&self.running, checker.as_ref()));
                }
                blocks[alive].begin(rank);
                alive += 1;
                watch.reset();
            }
            if alive == 0 {
                return self.keep(checker.as_ref());
            }
            wanted = alive;
            let before = alive;
            let mut at = 0;
            while at < alive {
                if self.advance(&mut blocks[at], &mut stacks) == Progress::Spinning {
                    at += 1;
                    continue;
                }
                blocks[at..alive].rotate_left(1);
                alive -= 1;
                if alive > 0 {
                    backlog.extra_ended();
                    // While an older block still waits, the next one takes this one's place.
                    wanted -= usize::from(at == 0);
                }
            }
            if alive < before {
                watch.reset();
                continue;
            }
            match watch.round() {
                Outlook::Moving => {}
                Outlook::Stalled => wanted *= 2,
                Outlook::Hopeless(spin) => self.give_up(spin, &blocks[..alive]),
            }
        }
    }

    /// Keeps a share of the blocks alive together, and takes them from one grid sync to the next.
    fn keep_resident(&self, worker: u64, workers: u64, meeting: &Meeting) {
        let checker = self.checker();
        let mut stacks = Stacks::default();
        let mut blocks = Vec::new();
        for rank in (worker..self.running.launch.geometry.blocks()).step_by(workers as usize) {
            let mut block = Block::new(&self.running, checker.as_ref());
            block.begin(rank);
            blocks.push(block);
        }
        loop {
            let mut running: Vec<_> = blocks.iter_mut().collect();
            let mut watch = Watch::new(&self.running);
            while !running.is_empty() {
                let before = running.len();
                running.retain_mut(|block| match self.advance(block, &mut stacks) {
                    Progress::Spinning => true,
                    Progress::Finished => {
                        meeting.finished.get_or_init(|| block.rank());
                        false
                    }
                    Progress::AtGridSync(thread, site) => {
                        meeting.arrive(self, (block.rank(), thread, site));
                        false
                    }
                });
                if running.len() < before {
                    watch.reset();
                } else if let Outlook::Hopeless(spin) = watch.round() {
                    self.give_up(spin, running.iter().map(|block| &**block));
                }
            }
            // A worker that waits for the others cannot end their spins.
            drop(watch);
            if !meeting.everyone_goes_on(self) {
                return self.keep(checker.as_ref());
            }
            if let Some(checker) = &checker {
                checker.borrow_mut().order.grid_synced();
            }
            blocks.iter_mut().for_each(Block::release);
        }
    }

    /// Runs a block as far as it can go. After a fault, anywhere, every block counts as finished.
    fn advance(&self, block: &mut Block<'_>, stacks: &mut Stacks) -> Progress {
        if self.has_failed() {
            return Progress::Finished;
        }
        block.advance(stacks).unwrap_or_else(|fault| {
            self.record(block.checker(), fault);
            Progress::Finished
        })
    }

    /// Reports a spin that nothing is left to end, by a thread of one of `blocks`.
    fn give_up<'b, 'g: 'b>(&self, spin: Event, blocks: impl IntoIterator<Item = &'b Block<'g>>) {
        let block = blocks.into_iter().find(|block| block.rank() == spin.block);
        let block = block.expect("the watch starts afresh whenever a block ends");
        let spinner = self.running.place(spin.block, spin.thread, "spins", Some(spin.site));
        let fault = self.running.undefined(
            "a loop waits for memory that no running thread changes",
            [spinner].into_iter().chain(block.held_up()).collect(),
            "write it from a thread that is not held up by this one: not after a barrier, and not in a block that has to wait for room",
        );
        self.record(block.checker(), fault);
    }

    /// Keeps the first fault. The checker may know a better one.
    fn record(&self, checker: Option<&RefCell<Checker>>, fault: Fault) {
        let fault = match checker {
            Some(checker) => checker.borrow_mut().verdict(fault),
            None => fault,
        };
        self.fault.get_or_init(|| fault);
    }

    fn keep(&self, checker: Option<&RefCell<Checker>>) {
        checker.map(|checker| self.checked.get_or_init(|| checker.take()));
    }

    fn has_failed(&self) -> bool {
        self.fault.get().is_some()
    }

    fn checker(&self) -> Option<RefCell<Checker>> {
        self.checking.then(RefCell::default)
    }
}

/// Where the workers of a cooperative launch learn whether the whole grid has arrived.
struct Meeting {
    barrier: Barrier,
    /// A block, thread and site that wait at the grid sync.
    waiting: Mutex<Option<(u64, u32, Site)>>,
    /// A block that has ended.
    finished: OnceLock<u64>,
    go_on: AtomicBool,
}

impl Meeting {
    fn new(workers: u64) -> Self {
        let barrier = Barrier::new(workers as usize);
        Self { barrier, waiting: Mutex::default(), finished: OnceLock::new(), go_on: false.into() }
    }

    /// Counts in a block that waits at a grid sync, which must be the one that the others wait at.
    fn arrive(&self, grid: &Grid<'_>, arrival: (u64, u32, Site)) {
        let first = *self.waiting.lock().get_or_insert(arrival);
        if first.2 != arrival.2 {
            let places = [first, arrival].map(|(block, thread, site)| {
                grid.running.place(block, thread, "waits", Some(site))
            });
            let fix =
                "move `grid::sync` out of the branch, so that every block comes to the same call";
            grid.fault.get_or_init(|| {
                grid.running.undefined(
                    "a grid sync that only some blocks reach",
                    places.into(),
                    fix,
                )
            });
        }
    }

    fn everyone_goes_on(&self, grid: &Grid<'_>) -> bool {
        if self.barrier.wait().is_leader() {
            let waiting = self.waiting.lock().take();
            if let (Some((block, thread, site)), Some(&ended)) = (waiting, self.finished.get()) {
                let places = vec![
                    grid.running.place(block, thread, "waits", Some(site)),
                    grid.running.place(ended, 0, "has ended, like the rest of its block", None),
                ];
                let fix = "every block must call `grid::sync` the same number of times";
                grid.fault.get_or_init(|| {
                    grid.running.undefined("a grid sync that only some blocks reach", places, fix)
                });
            }
            self.go_on.store(waiting.is_some() && !grid.has_failed(), Relaxed);
        }
        self.barrier.wait();
        self.go_on.load(Relaxed)
    }
}
