//! A queue of work with a thread of its own.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use simt_executor::Lease;

use crate::races::{HostPages, Races, Strand, Turn};

/// Work that nobody waits for starts this late. A program that forgets to synchronise, and reads the
/// result at once, then gets stale data.
const HOLD: Duration = Duration::from_millis(20);

type Work = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub(crate) struct Queue {
    state: Mutex<State>,
    changed: Condvar,
    /// Where its work is checked, and as which strand.
    races: Option<(Arc<Races>, Strand)>,
}

#[derive(Default)]
struct State {
    pending: VecDeque<Work>,
    submitted: u64,
    completed: u64,
    /// Somebody waits for this many to complete.
    wanted: u64,
    /// Each is held until this many have completed.
    leases: Vec<(u64, Lease)>,
    last_turn: Option<Arc<Turn>>,
}

/// A point in a queue: all that had been submitted when it was taken.
#[derive(Clone)]
pub(crate) struct Mark {
    queue: Arc<Queue>,
    count: u64,
    /// That of the last of them, if races are looked for.
    turn: Option<Arc<Turn>>,
}

impl Queue {
    pub(crate) fn new(races: Option<(Arc<Races>, Strand)>) -> Arc<Self> {
        Arc::new(Self { races, ..Self::default() })
    }

    /// Whether a wait for the whole device would learn nothing from it, even about the order of work.
    pub(crate) fn is_spent(&self) -> bool {
        let state = self.state.lock();
        let checked = self.races.as_ref().zip(state.last_turn.as_ref());
        state.completed == state.submitted
            && checked.is_none_or(|((races, _), turn)| races.has_host_waited_for(turn))
    }

    /// Adds work that starts once everything before it, and everything in `after`, is complete.
    pub(crate) fn submit(
        self: &Arc<Self>,
        after: Vec<Mark>,
        host_pages: Vec<HostPages>,
        work: impl FnOnce() + Send + 'static,
    ) -> Mark {
        let mut state = self.state.lock();
        if state.submitted == state.completed {
            let queue = Arc::clone(self);
            std::thread::spawn(move || queue.drain());
        }
        state.submitted += 1;
        let checked = self.races.as_ref().map(|(races, strand)| {
            let earlier = after.iter().flat_map(|mark| &mark.turn).chain(&state.last_turn);
            (Arc::clone(races), races.queue(*strand, earlier, &host_pages))
        });
        state.last_turn = checked.as_ref().map(|(_, turn)| Arc::clone(turn));
        state.pending.push_back(Box::new(move || {
            Mark::wait_for_all(&after);
            match checked {
                Some((races, turn)) => races.take(turn, &host_pages, work),
                None => work(),
            }
        }));
        Mark { queue: Arc::clone(self), count: state.submitted, turn: state.last_turn.clone() }
    }

    pub(crate) fn mark(self: &Arc<Self>) -> Mark {
        let state = self.state.lock();
        Mark { queue: Arc::clone(self), count: state.submitted, turn: state.last_turn.clone() }
    }

    /// Holds on to `lease` until the work submitted so far is complete.
    pub(crate) fn hold(&self, lease: &Lease) {
        let State { submitted, completed, leases, .. } = &mut *self.state.lock();
        if completed < submitted {
            leases.push((*submitted, lease.clone()));
        }
    }

    fn drain(&self) {
        let deadline = Instant::now() + HOLD;
        let mut state = self.state.lock();
        while let Some(work) = state.pending.pop_front() {
            self.changed.wait_while_until(
                &mut state,
                |state| state.wanted <= state.completed,
                deadline,
            );
            MutexGuard::unlocked(&mut state, work);
            state.completed += 1;
            let completed = state.completed;
            state.leases.retain(|(until, _)| completed < *until);
            self.changed.notify_all();
        }
    }
}

impl Mark {
    /// The host's question. A yes orders its later work just as a wait does.
    pub(crate) fn is_reached(&self) -> bool {
        let is_reached = self.queue.state.lock().completed >= self.count;
        if is_reached {
            self.tell_host();
        }
        is_reached
    }

    /// The host's wait.
    pub(crate) fn synchronize(marks: &[Self]) {
        Self::wait_for_all(marks);
        marks.iter().for_each(Self::tell_host);
    }

    fn tell_host(&self) {
        if let (Some((races, _)), Some(turn)) = (&self.queue.races, &self.turn) {
            races.host_has_waited_for(turn);
        }
    }

    /// Releases all the queues before it waits for any, so that they run side by side.
    fn wait_for_all(marks: &[Self]) {
        for Self { queue, count, .. } in marks {
            let mut state = queue.state.lock();
            state.wanted = state.wanted.max(*count);
            queue.changed.notify_all();
        }
        for Self { queue, count, .. } in marks {
            queue.changed.wait_while(&mut queue.state.lock(), |state| state.completed < *count);
        }
    }
}
