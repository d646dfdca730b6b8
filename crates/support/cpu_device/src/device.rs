//! One device: its machine, its streams, and the error that ends it.

use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, OnceLock, Weak};

use cuda_loader::layouts::AccessWindow;
use cuda_loader::{Code, Outcome};
use parking_lot::Mutex;
use simt_executor::{Lease, Machine};

use crate::blame::Blame;
use crate::graph::{Capture, GraphMemory};
use crate::pool::Pool;
use crate::stream::{Mark, Queue};

const NON_BLOCKING: u32 = 1;
pub(crate) const GREATEST_PRIORITY: i32 = -5;

/// A device and its primary context.
pub(crate) struct Device {
    pub(crate) number: usize,
    pub(crate) machine: Machine,
    pub(crate) pool: Pool,
    pub(crate) graph_memory: GraphMemory,
    pub(crate) blame: Arc<Blame>,
    pub(crate) context_flags: AtomicU32,
    pub(crate) persisting_bytes: AtomicUsize,
    /// As on a GPU, a kernel's failure makes every later call fail.
    pub(crate) error: OnceLock<Code>,
    default_queue: Arc<Queue>,
    /// Each with whether it takes turns with the default one. A destroyed stream stays until it drains.
    queues: Mutex<Vec<(Weak<Queue>, bool)>>,
}

#[derive(Clone)]
pub(crate) struct Stream {
    pub(crate) device: Arc<Device>,
    pub(crate) flags: u32,
    pub(crate) priority: i32,
    pub(crate) window: Arc<Mutex<AccessWindow>>,
    pub(crate) capture: Arc<Mutex<Option<Capture>>>,
    queue: Arc<Queue>,
}

impl Device {
    pub(crate) fn new(number: usize, machine: Machine, blame: Arc<Blame>) -> Self {
        let (pool, graph_memory, context_flags, persisting_bytes, error, default_queue, queues) =
            Default::default();
        Self {
            number,
            machine,
            pool,
            graph_memory,
            blame,
            context_flags,
            persisting_bytes,
            error,
            default_queue,
            queues,
        }
    }

    pub(crate) fn default_stream(self: &Arc<Self>) -> Stream {
        self.stream_on(Arc::clone(&self.default_queue), 0, 0)
    }

    pub(crate) fn new_stream(self: &Arc<Self>, flags: u32, priority: i32) -> Stream {
        let queue = Arc::default();
        let mut queues = self.queues.lock();
        queues.retain(|(queue, _)| queue.strong_count() > 0);
        queues.push((Arc::downgrade(&queue), flags & NON_BLOCKING == 0));
        self.stream_on(queue, flags, priority)
    }

    fn stream_on(self: &Arc<Self>, queue: Arc<Queue>, flags: u32, priority: i32) -> Stream {
        let (window, capture) = Default::default();
        Stream { device: Arc::clone(self), flags, priority, window, capture, queue }
    }

    /// Ends the device for a bug that queued work has come upon.
    pub(crate) fn fail(&self, problem: std::fmt::Arguments<'_>) {
        self.blame.kernel(problem);
        self.error.get_or_init(|| Code::ILLEGAL_ADDRESS);
    }

    pub(crate) fn health(&self) -> Outcome {
        self.error.get().map_or(Ok(()), |&code| Err(code.into()))
    }

    pub(crate) fn synchronize(&self) -> Outcome {
        self.wait_for(&self.marks(false))
    }

    /// What every kind of synchronisation does.
    pub(crate) fn wait_for(&self, marks: &[Mark]) -> Outcome {
        Mark::wait_for_all(marks);
        self.pool.release(&self.machine.memory);
        self.health()
    }

    /// Holds on to `lease` until the work now queued, in any stream, has run.
    pub(crate) fn hold(&self, lease: &Lease) {
        self.live_queues(false).iter().for_each(|queue| queue.hold(lease));
    }

    fn marks(&self, only_blocking: bool) -> Vec<Mark> {
        self.live_queues(only_blocking).iter().map(Queue::mark).collect()
    }

    fn live_queues(&self, only_blocking: bool) -> Vec<Arc<Queue>> {
        let queues = self.queues.lock();
        let chosen = queues.iter().filter(|(_, blocking)| *blocking || !only_blocking);
        chosen
            .filter_map(|(queue, _)| queue.upgrade())
            .chain([Arc::clone(&self.default_queue)])
            .collect()
    }
}

impl Stream {
    /// Queues work that is skipped if the device has failed by then.
    pub(crate) fn submit(&self, work: impl FnOnce() + Send + 'static) -> Mark {
        self.submit_after(None, |health| health.map_or((), |()| work()))
    }

    /// Queues work that always runs, and is told whether the device has failed.
    pub(crate) fn submit_after(
        &self,
        mark: Option<Mark>,
        work: impl FnOnce(Outcome) + Send + 'static,
    ) -> Mark {
        let device = Arc::clone(&self.device);
        let mut after = self.turns_to_wait_for();
        after.extend(mark);
        self.queue.submit(after, move || work(device.health()))
    }

    pub(crate) fn synchronize(&self) -> Outcome {
        let mut marks = self.turns_to_wait_for();
        marks.push(self.queue.mark());
        self.device.wait_for(&marks)
    }

    pub(crate) fn query(&self) -> Outcome {
        self.device.health()?;
        if self.queue.mark().is_reached() { Ok(()) } else { Err(Code::NOT_READY.into()) }
    }

    /// The default stream and the blocking ones never overlap.
    fn turns_to_wait_for(&self) -> Vec<Mark> {
        if Arc::ptr_eq(&self.queue, &self.device.default_queue) {
            self.device.marks(true)
        } else {
            (self.flags & NON_BLOCKING == 0)
                .then(|| self.device.default_queue.mark())
                .into_iter()
                .collect()
        }
    }
}
