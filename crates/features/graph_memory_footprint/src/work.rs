//! What the graphs do with their memory: write a run of numbers to it, and add them up again.

use std::ops::Range;
use std::time::Duration;

use cust::memory::DeviceSlice;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result};
use simt_host::graph::{Graph, Node};

/// Each allocation of a case has a slot, which picks its numbers and the place of their sum.
pub(crate) struct Work<'a> {
    /// Integers in an allocation.
    pub(crate) n: usize,
    gpu: &'a Gpu,
    pub(crate) config: LaunchConfig,
    /// Where the numbers of slot 0 start. No two allocations of a run start alike, so what one left
    /// behind cannot pass for another's.
    first: u32,
    /// One for each slot.
    pub(crate) sums: DeviceBuffer<u64>,
}

impl<'a> Work<'a> {
    pub(crate) fn new(gpu: &'a Gpu, n: usize, slots: usize) -> Result<Self> {
        // A thread takes 128 numbers, which keeps the atomics few.
        let config = LaunchConfig::covering(n.div_ceil(128), 256);
        Ok(Self { n, gpu, config, first: 1, sums: DeviceBuffer::zeroed(slots)? })
    }

    pub(crate) fn slots(&self) -> Range<usize> {
        0..self.sums.len()
    }

    /// The size of an allocation.
    pub(crate) fn bytes(&self) -> u64 {
        (self.n * size_of::<u32>()) as u64
    }

    pub(crate) fn add_write(
        &self,
        graph: &mut Graph,
        after: Node,
        slot: usize,
        memory: &mut DeviceSlice<u32>,
    ) -> Result<Node> {
        let kernel = self.gpu.kernel(kernels::count_from)?;
        Ok(graph.add_kernel(&[after], &kernel, self.config, (self.first + slot as u32, memory))?)
    }

    pub(crate) fn add_hold(&self, graph: &mut Graph, after: Node, time: Duration) -> Result<Node> {
        let kernel = self.gpu.kernel(kernels::hold)?;
        let one_thread = LaunchConfig::new(1, 1);
        Ok(graph.add_kernel(&[after], &kernel, one_thread, (time.as_nanos() as u64,))?)
    }

    pub(crate) fn add_read(
        &mut self,
        graph: &mut Graph,
        after: Node,
        slot: usize,
        memory: &DeviceSlice<u32>,
    ) -> Result<Node> {
        let kernel = self.gpu.kernel(kernels::add_up)?;
        Ok(graph.add_kernel(
            &[after],
            &kernel,
            self.config,
            (memory, &mut self.sums.index(slot)),
        )?)
    }

    /// Waits for the sums, checks them by Gauss's formula, and gets ready for the next case.
    pub(crate) fn check(&mut self, case: &str, report: &mut Report) -> Result<()> {
        let n = self.n as u64;
        let first = u64::from(self.first);
        report.check_each(format!("data: {case}"), &self.sums.as_host_vec()?, |slot| {
            n * (first + slot as u64) + n * (n - 1) / 2
        });
        self.first += self.sums.len() as u32;
        Ok(self.sums.set_zero()?)
    }
}
