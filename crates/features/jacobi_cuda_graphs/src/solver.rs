//! The buffers and the loop, which all three methods share.

use std::time::{Duration, Instant};

use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Result, poisoned};
use simt::{View, ViewMut};

use crate::system::{System, TOLERANCE};

/// About twice what the system can need.
const MOST_SWEEPS: usize = 200;

type Sweep = (View<f64>, View<f64>, View<f64>, ViewMut<f64>, ViewMut<u64>);

pub(crate) struct Solver<'a> {
    pub(crate) sweep: Function<'a, Sweep>,
    pub(crate) config: LaunchConfig,
    pub(crate) a: DeviceBuffer<f64>,
    pub(crate) b: DeviceBuffer<f64>,
    pub(crate) x: DeviceBuffer<f64>,
    pub(crate) next: DeviceBuffer<f64>,
    /// The bits of a sweep's largest step.
    pub(crate) change: DeviceBuffer<u64>,
    /// Pinned (page-locked) memory, as a copy in a graph needs.
    pub(crate) host_change: LockedBuffer<u64>,
}

pub(crate) struct Solution {
    pub(crate) x: Vec<f64>,
    /// The largest step of the last sweep.
    pub(crate) change: f64,
    /// How long each sweep took by the host's clock, with its queueing and the wait.
    pub(crate) times: Vec<Duration>,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(gpu: &'a Gpu, system: &System) -> Result<Self> {
        let n = system.b.len();
        Ok(Self {
            sweep: gpu.kernel(kernels::sweep)?,
            config: LaunchConfig::covering(n * simt::warp::SIZE as usize, 256),
            a: DeviceBuffer::from_slice(&system.a)?,
            b: DeviceBuffer::from_slice(&system.b)?,
            x: DeviceBuffer::zeroed(n)?,
            next: poisoned(n)?,
            change: poisoned(1)?,
            host_change: LockedBuffer::new(&harness::poison_value(), 1)?,
        })
    }

    /// Calls `sweep`, which runs one sweep and waits for it, until `x` has converged.
    pub(crate) fn iterate(
        mut self,
        mut sweep: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<Solution> {
        let mut times = Vec::new();
        loop {
            let start = Instant::now();
            sweep(&mut self)?;
            times.push(start.elapsed());

            // This swaps two addresses on the host. A graph still has them the old way round.
            std::mem::swap(&mut self.x, &mut self.next);
            let change = f64::from_bits(self.host_change[0]);
            if change <= TOLERANCE || times.len() == MOST_SWEEPS {
                return Ok(Solution { x: self.x.as_host_vec()?, change, times });
            }
        }
    }
}
