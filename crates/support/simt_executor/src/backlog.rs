//! The blocks of a grid that have not started, and which of them starts next.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use crate::Geometry;

/// What the largest card that the device presents keeps resident, over all its multiprocessors.
const RESIDENT_THREADS: u32 = 8192;
const RESIDENT_BLOCKS: u32 = 128;

pub(crate) struct Backlog {
    blocks: u64,
    /// The first block that is in no batch.
    next: AtomicU64,
    /// Neighbouring blocks use neighbouring memory, so a worker takes several at a time.
    batch_size: u64,
    batches: Vec<Batch>,
    /// How many more blocks may be alive, beyond one for each worker.
    room: AtomicU64,
}

/// A worker's next blocks, in a cache line of their own.
#[derive(Default)]
#[repr(align(128))]
struct Batch(Mutex<Range<u64>>);

impl Backlog {
    pub(crate) fn new(geometry: &Geometry, workers: u64) -> Self {
        let blocks = geometry.blocks();
        let room = (RESIDENT_THREADS / geometry.threads().max(1)).min(RESIDENT_BLOCKS);
        Self {
            blocks,
            next: AtomicU64::new(0),
            batch_size: (blocks / (workers * 8)).clamp(1, 256),
            batches: (0..workers).map(|_| Batch::default()).collect(),
            room: AtomicU64::new(room.into()),
        }
    }

    /// The next block for a worker that has none.
    pub(crate) fn next_for(&self, worker: u64) -> Option<u64> {
        let mut batch = self.batches[worker as usize].0.lock();
        if batch.is_empty() {
            let first = self.next.fetch_add(self.batch_size, Relaxed);
            *batch = first..self.blocks.min(first + self.batch_size);
        }
        batch.next()
    }

    /// A block to run beside waiting ones, if there is room. It is the one that a GPU would start:
    /// the lowest, whichever batch that is in.
    pub(crate) fn extra_for(&self, worker: u64) -> Option<u64> {
        self.room.try_update(Relaxed, Relaxed, |room| room.checked_sub(1)).ok()?;
        let first = |batch| Some((Batch::first(batch)?, batch));
        let lowest = self.batches.iter().filter_map(first).min_by_key(|&(rank, _)| rank);
        let rank = lowest.and_then(|(_, batch)| batch.0.lock().next());
        let rank = rank.or_else(|| self.next_for(worker));
        if rank.is_none() {
            self.extra_ended();
        }
        rank
    }

    /// Gives back the room that [`extra_for`](Self::extra_for) took.
    pub(crate) fn extra_ended(&self) {
        self.room.fetch_add(1, Relaxed);
    }
}

impl Batch {
    fn first(&self) -> Option<u64> {
        self.0.lock().clone().next()
    }
}
