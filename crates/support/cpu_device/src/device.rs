//! One device: its machine, its queues, and the error that ends it.

use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, OnceLock, Weak};

use cuda_loader::{Code, Outcome, Refusal};
use parking_lot::Mutex;
use simt_executor::{Lease, Machine, Origin};

use crate::blame::Blame;
use crate::graph_memory::{GraphMemory, Reservation};
use crate::memory_file::MemoryFile;
use crate::pool::Pool;
use crate::queue::{Mark, Queue};
use crate::races::{Races, Strand};

pub(crate) const GREATEST_PRIORITY: i32 = -5;

/// A device and its primary context.
pub(crate) struct Device {
    pub(crate) number: usize,
    pub(crate) machine: Arc<Machine>,
    /// Its default pool.
    pub(crate) pool: Arc<Pool>,
    other_pools: Mutex<Vec<Weak<Pool>>>,
    pub(crate) graph_memory: GraphMemory,
    pub(crate) blame: Arc<Blame>,
    /// The driver's, if it looks for races.
    pub(crate) races: Option<Arc<Races>>,
    pub(crate) context_flags: AtomicU32,
    pub(crate) persisting_bytes: AtomicUsize,
    /// As on a GPU, a kernel's failure makes every later call fail.
    pub(crate) error: OnceLock<Code>,
    pub(crate) default_queue: Arc<Queue>,
    /// Each with whether it takes turns with the default one. A destroyed stream stays until it is spent.
    queues: Mutex<Vec<(Arc<Queue>, bool)>>,
}

impl Device {
    pub(crate) fn new(
        number: usize,
        machine: Machine,
        blame: Arc<Blame>,
        races: Option<Arc<Races>>,
    ) -> Self {
        let (other_pools, graph_memory, context_flags, persisting_bytes, error, queues) =
            Default::default();
        let default_queue =
            Queue::new(races.clone().map(|races| (races, Strand::DefaultStream(number))));
        Self {
            number,
            machine: Arc::new(machine),
            pool: Pool::new(number, None),
            other_pools,
            graph_memory,
            blame,
            races,
            context_flags,
            persisting_bytes,
            error,
            default_queue,
            queues,
        }
    }

    /// The queue of a new stream. A `blocking` one takes turns with the default queue.
    pub(crate) fn new_queue(&self, blocking: bool) -> Arc<Queue> {
        let queue =
            Queue::new(self.races.as_ref().map(|races| (Arc::clone(races), races.new_stream())));
        let mut queues = self.queues.lock();
        queues.retain(|(queue, _)| Arc::strong_count(queue) > 1 || !queue.is_spent());
        queues.push((Arc::clone(&queue), blocking));
        queue
    }

    /// A pool beside the default one. With a `file`, it is shared with other processes.
    pub(crate) fn new_pool(&self, file: Option<Arc<MemoryFile>>) -> Arc<Pool> {
        let pool = Pool::new(self.number, file);
        let mut pools = self.other_pools.lock();
        pools.retain(|pool| pool.strong_count() > 0);
        pools.push(Arc::downgrade(&pool));
        pool
    }

    pub(crate) fn other_pools(&self) -> Vec<Arc<Pool>> {
        self.other_pools.lock().iter().filter_map(Weak::upgrade).collect()
    }

    pub(crate) fn allocate(&self, bytes: usize, origin: Origin) -> Result<usize, Refusal> {
        if bytes == 0 {
            return Err(Code::INVALID_VALUE.into());
        }
        Ok(self.machine.memory.allocate(bytes, origin).ok_or(Code::OUT_OF_MEMORY)?)
    }

    /// Sets memory aside for a graph.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Arc<Reservation>, Refusal> {
        let address = self.allocate(bytes, Origin::Graph)?;
        Ok(self.graph_memory.adopt(Arc::clone(&self.machine), address, bytes))
    }

    /// Ends the device for a bug that queued work has come upon.
    pub(crate) fn fail(&self, problem: std::fmt::Arguments<'_>) {
        self.blame.kernel(problem);
        self.error.get_or_init(|| Code::ILLEGAL_ADDRESS);
    }

    pub(crate) fn health(&self) -> Outcome {
        let raced =
            self.races.as_ref().filter(|races| races.has_failed()).map(|_| Code::LAUNCH_FAILED);
        self.error.get().copied().or(raced).map_or(Ok(()), |code| Err(code.into()))
    }

    pub(crate) fn synchronize(&self) -> Outcome {
        self.wait_for(&self.marks(false))
    }

    /// What every kind of synchronisation does.
    pub(crate) fn wait_for(&self, marks: &[Mark]) -> Outcome {
        Mark::synchronize(marks);
        self.other_pools().iter().chain([&self.pool]).for_each(|pool| pool.release());
        self.health()
    }

    /// Holds on to `lease` until the work now queued, in any stream, has run.
    pub(crate) fn hold(&self, lease: &Lease) {
        self.live_queues(false).iter().for_each(|queue| queue.hold(lease));
    }

    pub(crate) fn marks(&self, only_blocking: bool) -> Vec<Mark> {
        self.live_queues(only_blocking).iter().map(Queue::mark).collect()
    }

    fn live_queues(&self, only_blocking: bool) -> Vec<Arc<Queue>> {
        let queues = self.queues.lock();
        let chosen = queues.iter().filter(|(_, blocking)| *blocking || !only_blocking);
        chosen
            .map(|(queue, _)| Arc::clone(queue))
            .chain([Arc::clone(&self.default_queue)])
            .collect()
    }
}
