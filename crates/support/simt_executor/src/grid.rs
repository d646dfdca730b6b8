//! Spreads the blocks of one launch over the cores.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Barrier, OnceLock};

use parking_lot::Mutex;

use crate::block::{Block, Progress};
use crate::checker::Checker;
use crate::running::Running;
use crate::stacks::Stacks;
use crate::{Fault, Launch, Site};

/// Each worker can hold 1024 stacks, and Linux allows a process about 32,000.
const MAX_WORKERS: usize = 16;

/// The blocks of a launch, and the first fault among them.
pub(crate) struct Grid<'a> {
    running: Running<'a>,
    checking: bool,
    fault: OnceLock<Fault>,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(running: Running<'a>, checking: bool) -> Self {
        Self { running, checking, fault: OnceLock::new() }
    }

    /// Runs every block and returns the launches that they made.
    pub(crate) fn run(self) -> Result<Vec<Launch>, Fault> {
        crate::current::capture_panics();
        let cores = if self.checking { 1 } else { rayon::current_num_threads() };
        let workers = self.running.launch.geometry.blocks().min(cores.min(MAX_WORKERS) as u64);
        if self.running.launch.cooperative {
            let meeting = Meeting::new(workers);
            // Threads of their own: in a pool, one worker could wait for another that is still queued.
            std::thread::scope(|scope| {
                for worker in 0..workers {
                    let (grid, meeting) = (&self, &meeting);
                    scope.spawn(move || grid.keep_resident(worker, workers, meeting));
                }
            });
        } else {
            let next = AtomicU64::new(0);
            rayon::in_place_scope(|scope| {
                for _ in 1..workers {
                    scope.spawn(|_| self.take_turns(&next, workers));
                }
                self.take_turns(&next, workers);
            });
        }
        self.fault.into_inner().map_or(Ok(self.running.children.into_inner()), Err)
    }

    /// Runs blocks one after another, in rising order as a GPU starts them.
    fn take_turns(&self, next: &AtomicU64, workers: u64) {
        let blocks = self.running.launch.geometry.blocks();
        // Neighbouring blocks use neighbouring memory, so a worker takes several at a time.
        let batch = (blocks / (workers * 8)).clamp(1, 256);
        let (checker, mut stacks) = (self.checker(), Stacks::default());
        let mut block = Block::new(&self.running, checker.as_ref());
        while let first = next.fetch_add(batch, Relaxed)
            && first < blocks
        {
            for rank in first..blocks.min(first + batch) {
                block.begin(rank);
                while self.advance(&mut block, &mut stacks) == Progress::Spinning {
                    std::thread::yield_now();
                }
                if self.has_failed() {
                    return;
                }
            }
        }
        self.record(checker.as_ref(), None);
    }

    /// Keeps a share of the blocks alive together, and takes them from one grid sync to the next.
    fn keep_resident(&self, worker: u64, workers: u64, meeting: &Meeting) {
        let (checker, mut stacks) = (self.checker(), Stacks::default());
        let mut blocks = Vec::new();
        for rank in (worker..self.running.launch.geometry.blocks()).step_by(workers as usize) {
            let mut block = Block::new(&self.running, checker.as_ref());
            block.begin(rank);
            blocks.push(block);
        }
        loop {
            let mut running: Vec<_> = blocks.iter_mut().collect();
            while !running.is_empty() {
                running.retain_mut(|block| match self.advance(block, &mut stacks) {
                    Progress::Spinning => true,
                    Progress::Finished => {
                        meeting.finished.get_or_init(|| block.rank());
                        false
                    }
                    Progress::AtGridSync(thread, site) => {
                        *meeting.waiting.lock() = Some((block.rank(), thread, site));
                        false
                    }
                });
            }
            if !meeting.everyone_goes_on(self) {
                return self.record(checker.as_ref(), None);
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
            self.record(block.checker(), Some(fault));
            Progress::Finished
        })
    }

    /// Keeps the first fault. The checker may know a better one, or one where there seemed none.
    fn record(&self, checker: Option<&RefCell<Checker>>, fault: Option<Fault>) {
        let fault = match checker {
            Some(checker) => checker.borrow_mut().verdict(fault),
            None => fault,
        };
        fault.map(|fault| self.fault.get_or_init(|| fault));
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
