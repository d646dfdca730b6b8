//! Counts what each line's accesses would cost a GPU: sectors, bank conflicts, idle lanes and collisions.
//!
//! These follow from the addresses alone. No time does, and none is given.

mod recorder;
mod request;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parking_lot::Mutex;
pub(crate) use recorder::Recorder;
pub(crate) use request::Shape;

use crate::{Access, Site};

/// Sums over some requests. A request is one memory instruction of one warp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// How many there were.
    pub requests: u64,
    /// The 32-byte sectors of global memory that they touched.
    pub sectors: u64,
    /// Those that the same bytes would not have taken if they lay side by side.
    pub excess_sectors: u64,
    /// The bytes of the sectors that some lane asked for.
    pub bytes_used: u64,
    /// The further turns that shared memory's banks took.
    pub bank_conflicts: u64,
    /// The lanes that took no part, of 32 in each request.
    pub idle_lanes: u64,
    /// The lanes of atomic updates that had the same address as another lane before them.
    pub atomic_collisions: u64,
}

/// All that one access in a kernel's source has done.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LineCounts {
    /// The kernel's name.
    pub kernel: &'static str,
    /// The file, line and column.
    pub source: Site,
    /// `global` or `shared`.
    pub memory: &'static str,
    /// `load`, `store` or `atomic`.
    pub operation: &'static str,
    /// Over all launches and blocks.
    pub counts: Counts,
}

impl Counts {
    /// The transactions beyond the least that could do the same.
    fn waste(&self) -> u64 {
        self.excess_sectors + self.bank_conflicts + self.atomic_collisions
    }

    /// Of the bytes that were fetched from global memory, the share that was used.
    pub fn share_used(&self) -> Option<f64> {
        let fetched = self.sectors * request::SECTOR_BYTES as u64;
        (fetched > 0).then(|| self.bytes_used as f64 / fetched as f64)
    }

    /// Of all lanes in all requests, the share that was idle.
    pub fn share_idle(&self) -> f64 {
        self.idle_lanes as f64 / (32 * self.requests.max(1)) as f64
    }

    /// What to try, if anything stands out.
    pub fn fix(&self) -> Option<&'static str> {
        let is_common = |count: u64| 2 * count >= self.requests.max(1);
        if is_common(self.atomic_collisions) {
            Some("lanes update one address; reduce within the warp first, or keep several copies")
        } else if is_common(self.bank_conflicts) {
            Some(
                "bank conflicts; pad each row by one element, or give neighbouring lanes neighbouring words",
            )
        } else if 3 * self.excess_sectors >= self.sectors.max(1) {
            Some(
                "not coalesced; give neighbouring lanes neighbouring elements, each aligned to its size",
            )
        } else if is_common(self.excess_sectors) {
            Some("requests straddle sectors; start each warp's elements at a multiple of 32 bytes")
        } else if self.share_idle() >= 0.5 {
            Some(
                "most lanes are idle; give the work to neighbouring threads, so that whole warps skip it",
            )
        } else {
            None
        }
    }

    fn add(&mut self, other: Self) {
        self.requests += other.requests;
        self.sectors += other.sectors;
        self.excess_sectors += other.excess_sectors;
        self.bytes_used += other.bytes_used;
        self.bank_conflicts += other.bank_conflicts;
        self.idle_lanes += other.idle_lanes;
        self.atomic_collisions += other.atomic_collisions;
    }
}

/// A kernel, a place in it, a memory and an operation.
type Key = (&'static str, Site, &'static str, &'static str);

/// The counts of every block that has ended, on any number of machines.
#[derive(Debug, Default)]
pub struct Totals(Mutex<BTreeMap<Key, Counts>>);

impl Totals {
    /// Each line, with the most waste first and then the most idle lanes.
    pub fn lines(&self) -> Vec<LineCounts> {
        let line = |(&(kernel, source, memory, operation), &counts): (&Key, &Counts)| LineCounts {
            kernel,
            source,
            memory,
            operation,
            counts,
        };
        let mut lines: Vec<_> = self.0.lock().iter().map(line).collect();
        lines.sort_by_key(|line| Reverse((line.counts.waste(), line.counts.idle_lanes)));
        lines
    }

    fn add(
        &self,
        kernel: &'static str,
        site: Site,
        access: Access,
        is_shared: bool,
        counts: Counts,
    ) {
        let memory = if is_shared { "shared" } else { "global" };
        let operation = match access {
            Access::ReadOnly | Access::Read | Access::AtomicRead => "load",
            Access::Write | Access::AtomicWrite => "store",
            Access::AtomicUpdate => "atomic",
        };
        if counts.requests > 0 {
            self.0.lock().entry((kernel, site, memory, operation)).or_default().add(counts);
        }
    }
}
