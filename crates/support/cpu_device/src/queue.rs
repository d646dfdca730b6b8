//! A queue of work with a thread of its own.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use simt_executor::Lease;

/// Work that nobody waits for starts this late. A program that forgets to synchronise then reads
/// stale data on every run, and not only when it is unlucky.
const HOLD: Duration = Duration::from_millis(20);

type Work = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub(crate) struct Queue {
    state: Mutex<State>,
    changed: Condvar,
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
}

/// A point in a queue: all that had been submitted when it was taken.
#[derive(Clone)]
pub(crate) struct Mark {
    queue: Arc<Queue>,
    count: u64,
}

impl Queue {
    /// Adds work that starts once everything before it, and everything in `after`, is complete.
    pub(crate) fn submit(
        self: &Arc<Self>,
        after: Vec<Mark>,
        work: impl FnOnce() + Send + 'static,
    ) -> Mark {
        let mut state = self.state.lock();
        if state.submitted == state.completed {
            let queue = Arc::clone(self);
            std::thread::spawn(move || queue.drain());
        }
        state.submitted += 1;
        state.pending.push_back(Box::new(move || {
            Mark::wait_for_all(&after);
            work();
        }));
        Mark { queue: Arc::clone(self), count: state.submitted }
    }

    pub(crate) fn mark(self: &Arc<Self>) -> Mark {
        Mark { queue: Arc::clone(self), count: self.state.lock().submitted }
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
    pub(crate) fn is_reached(&self) -> bool {
        self.queue.state.lock().completed >= self.count
    }

    pub(crate) fn wait(&self) {
        Self::wait_for_all(std::slice::from_ref(self));
    }

    /// Releases all the queues before it waits for any, so that they run side by side.
    pub(crate) fn wait_for_all(marks: &[Self]) {
        for Self { queue, count } in marks {
            let mut state = queue.state.lock();
            state.wanted = state.wanted.max(*count);
            queue.changed.notify_all();
        }
        for Self { queue, count } in marks {
            queue.changed.wait_while(&mut queue.state.lock(), |state| state.completed < *count);
        }
    }
}
