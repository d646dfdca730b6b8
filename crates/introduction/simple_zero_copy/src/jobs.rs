//! The work that is done on the table, and what it should give.

use std::fmt;

use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use rand::RngExt;
use simt::View;
use simt_host::{Arg, Lent, Scope};

const BLOCK: u32 = 256;

pub(crate) enum Job {
    /// Fetches the entries at these places, which the kernel reads from the host's memory too.
    Lookups(LockedBuffer<u32>),
    /// Reads the whole table once for each limit, with a grid of this many threads.
    Passes { limits: Vec<u32>, threads: usize },
}

impl Job {
    pub(crate) fn lookups(count: usize, entries: usize) -> Result<Self> {
        let mut rng = harness::rng(2);
        let places: Vec<_> = (0..count).map(|_| rng.random_range(0..entries as u32)).collect();
        Ok(Self::Lookups(LockedBuffer::from_slice(&places)?))
    }

    pub(crate) fn passes(count: u32, entries: usize) -> Self {
        let limits = (1..=count).map(|pass| u32::MAX / (count + 1) * pass).collect();
        // Each thread writes one count across the bus. Give it many entries, so that reads dominate.
        let threads = entries.div_ceil(256).next_multiple_of(BLOCK as usize).min(1 << 17);
        Self::Passes { limits, threads }
    }

    /// Queues the kernels. They are launched in the same way wherever `table` is.
    pub(crate) fn queue<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        gpu: &'scope Gpu,
        stream: &'scope Stream,
        table: impl Arg<View<u32>> + Copy + 'scope,
        results: Lent<'scope, u32>,
    ) -> simt_host::Result<()> {
        match self {
            Self::Lookups(places) => {
                let config = LaunchConfig::covering(places.len(), BLOCK);
                let gather = gpu.kernel(kernels::gather)?;
                scope.launch(&gather, config, stream, (table, places, results))
            }
            Self::Passes { limits, threads } => {
                let config = LaunchConfig::covering(*threads, BLOCK);
                let count_below = gpu.kernel(kernels::count_below)?;
                for (pass, &limit) in limits.iter().enumerate() {
                    scope.launch(&count_below, config, stream, (table, limit, pass, results))?;
                }
                Ok(())
            }
        }
    }

    /// The results, worked out without the device.
    pub(crate) fn on_the_host(&self, table: &[u32]) -> Vec<u32> {
        match self {
            Self::Lookups(places) => places.iter().map(|&place| table[place as usize]).collect(),
            Self::Passes { limits, threads } => {
                let mut counts = vec![0; limits.len() * threads];
                for (row, limit) in counts.chunks_mut(*threads).zip(limits) {
                    for entries in table.chunks(*threads) {
                        for (count, entry) in row.iter_mut().zip(entries) {
                            *count += u32::from(entry < limit);
                        }
                    }
                }
                counts
            }
        }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lookups(_) => write!(f, "lookups"),
            Self::Passes { limits, .. } if limits.len() == 1 => write!(f, "1 pass"),
            Self::Passes { limits, .. } => write!(f, "{} passes", limits.len()),
        }
    }
}
