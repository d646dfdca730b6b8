//! The work that is done on the table, and what it should give.

use std::fmt;

use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Arg, Gpu, LaunchConfig, Result};
use rand::RngExt;
use simt::View;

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
        // Each thread sends a count across the bus, so it should have many entries to read for it.
        let threads = entries.div_ceil(256).next_multiple_of(BLOCK as usize).min(1 << 17);
        Self::Passes { limits, threads }
    }

    /// Queues the kernels. They are launched in the same way wherever `table` is.
    ///
    /// # Safety
    ///
    /// The job and both buffers outlive the kernels, and nothing else writes them meanwhile.
    pub(crate) unsafe fn queue(
        &self,
        gpu: &Gpu,
        stream: &Stream,
        table: impl Arg<View<u32>> + Copy,
        results: &mut LockedBuffer<u32>,
    ) -> Result<()> {
        match self {
            Self::Lookups(places) => {
                let config = LaunchConfig::covering(places.len(), BLOCK);
                let gather = gpu.kernel(kernels::gather)?;
                // SAFETY: the caller's promise, which covers `places` as a part of the job.
                unsafe { gather.launch(config, stream, (table, places, results)) }
            }
            Self::Passes { limits, threads } => {
                let config = LaunchConfig::covering(*threads, BLOCK);
                let count_below = gpu.kernel(kernels::count_below)?;
                limits.iter().enumerate().try_for_each(|(pass, &limit)| {
                    // SAFETY: the caller's promise, and the passes write different rows.
                    unsafe {
                        count_below.launch(config, stream, (table, limit, pass, &mut *results))
                    }
                })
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
