//! Tells a spin that cannot end from a long wait.
//!
//! A worker whose blocks keep polling starts to note what they touch. It is idle while they only
//! come back to the same addresses and find the same values. A spin is hopeless once every worker
//! in the process is idle, since then only the host is left to end it, and the host has had its time.

use std::cell::RefCell;
use std::collections::HashMap;
use std::thread::ThreadId;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::current::CURRENT;
use crate::running::Running;
use crate::shadow::Event;

/// Noting accesses is slow, so it starts only after this long, and stops at the first change.
const UNWATCHED: Duration = Duration::from_millis(5);
/// A worker is idle after this many rounds in a row that bring nothing new.
const IDLE_ROUNDS: u32 = 4;
/// A block that polls for this long may be waiting even though it changes memory.
const LONG_BLOCK: Duration = Duration::from_secs(1);
/// How long the host has to end a spin.
const PATIENCE: Duration = Duration::from_secs(3);
/// A round counts for no more than this, so that a stop in a debugger uses up no patience.
const LONGEST_ROUND: Duration = Duration::from_millis(100);
/// A worker that has not come back from a round for this long has left its spin.
const SILENCE: Duration = Duration::from_secs(1);
/// Threads that go through more addresses than this are working and not waiting.
const MAX_ADDRESSES: usize = 1 << 14;

/// Every worker that has blocks to run, in any stream of any device.
static WORKERS: Mutex<Vec<Worker>> = Mutex::new(Vec::new());

struct Worker {
    thread: ThreadId,
    /// The address of its launch, which tells the grids apart.
    grid: usize,
    /// The end of its last round, if it was idle then.
    idle_at: Option<Instant>,
}

thread_local! {
    static NOTES: RefCell<Notes> = RefCell::default();
}

#[derive(Default)]
struct Notes {
    values: HashMap<usize, u64>,
    /// Whether this round has touched a new address.
    explored: bool,
    last: Option<Event>,
}

/// Notes that `event` finds `value` at `address`.
pub(crate) fn note(event: Event, address: usize, value: u64) {
    NOTES.with_borrow_mut(|notes| {
        let before = notes.values.insert(address, value);
        notes.explored |= before.is_none();
        notes.last = Some(event);
        if before.is_some_and(|before| before != value) || notes.values.len() > MAX_ADDRESSES {
            note_progress();
        }
    });
}

/// Notes that a thread has got somewhere.
pub(crate) fn note_progress() {
    CURRENT.with(|current| current.watching.set(false));
}

/// What a round in which no block ended says about the grid.
pub(crate) enum Outlook {
    /// Some block of the grid is getting on.
    Moving,
    /// It may be waiting for a block that has not started.
    Stalled,
    /// Nothing has moved anywhere for a long time. This access is part of the spin.
    Hopeless(Event),
}

/// Watches the blocks of the worker on this thread. While it lives, that counts as a worker.
pub(crate) struct Watch {
    grid: usize,
    phase: Phase,
    /// The first round since a block started or ended.
    first_round: Option<Instant>,
}

enum Phase {
    Working,
    Polling { since: Instant },
    Watched { quiet_rounds: u32, last_round: Instant, waited: Duration },
}

impl Watch {
    pub(crate) fn new(grid: &Running<'_>) -> Self {
        let grid = std::ptr::from_ref(grid).addr();
        WORKERS.lock().push(Worker { thread: std::thread::current().id(), grid, idle_at: None });
        Self { grid, phase: Phase::Working, first_round: None }
    }

    /// Starts afresh, because a block has started or ended.
    pub(crate) fn reset(&mut self) {
        self.first_round = None;
        self.stop_watching();
    }

    fn stop_watching(&mut self) {
        if let Phase::Watched { .. } = std::mem::replace(&mut self.phase, Phase::Working) {
            note_progress();
            set_idle_at(&mut WORKERS.lock(), None);
        }
    }

    /// Judges a round in which each of the worker's blocks had a turn and still polls.
    pub(crate) fn round(&mut self) -> Outlook {
        let now = Instant::now();
        match &mut self.phase {
            Phase::Working => self.phase = Phase::Polling { since: now },
            Phase::Polling { since } if now - *since < UNWATCHED => {}
            Phase::Polling { .. } => {
                NOTES.take();
                CURRENT.with(|current| current.watching.set(true));
                self.phase =
                    Phase::Watched { quiet_rounds: 0, last_round: now, waited: Duration::ZERO };
            }
            Phase::Watched { .. } if !CURRENT.with(|current| current.watching.get()) => {
                self.stop_watching()
            }
            Phase::Watched { quiet_rounds, last_round, waited } => {
                let (explored, last) = NOTES
                    .with_borrow_mut(|notes| (std::mem::take(&mut notes.explored), notes.last));
                *quiet_rounds = if explored { 0 } else { quiet_rounds.saturating_add(1) };
                let length = (now - std::mem::replace(last_round, now)).min(LONGEST_ROUND);
                let (grid_is_idle, all_are_idle) =
                    compare_notes(self.grid, (*quiet_rounds >= IDLE_ROUNDS).then_some(now));
                *waited = if all_are_idle { *waited + length } else { Duration::ZERO };
                match last {
                    Some(event) if *waited > PATIENCE => return Outlook::Hopeless(event),
                    // Whoever ends the wait may need this core.
                    _ => std::thread::yield_now(),
                }
                if grid_is_idle {
                    return Outlook::Stalled;
                }
            }
        }
        let polled_for = now - *self.first_round.get_or_insert(now);
        if polled_for < LONG_BLOCK { Outlook::Moving } else { Outlook::Stalled }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        note_progress();
        let thread = std::thread::current().id();
        WORKERS.lock().retain(|worker| worker.thread != thread);
    }
}

/// Tells the others about this worker. Gives whether all of `grid`'s are idle, and whether all are.
fn compare_notes(grid: usize, idle_at: Option<Instant>) -> (bool, bool) {
    let mut workers = WORKERS.lock();
    set_idle_at(&mut workers, idle_at);
    let is_idle = |worker: &Worker| worker.idle_at.is_some_and(|at| at.elapsed() < SILENCE);
    (workers.iter().filter(|worker| worker.grid == grid).all(is_idle), workers.iter().all(is_idle))
}

fn set_idle_at(workers: &mut [Worker], idle_at: Option<Instant>) {
    let thread = std::thread::current().id();
    if let Some(worker) = workers.iter_mut().find(|worker| worker.thread == thread) {
        worker.idle_at = idle_at;
    }
}
