//! One GPU's part of the book.
//!
//! A CUDA call goes to the device that is current on the calling thread, so each method makes its own
//! GPU current first. That is also all that a new thread has to do.

use std::ops::Range;

use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use kernels::{Call, THREADS};
use monte_carlo::Sums;
use option_book::Contract;
use simt_host::Scope;

/// The random numbers that each option gets.
#[derive(Clone, Copy)]
pub(crate) struct Draws {
    pub(crate) seed: u64,
    pub(crate) paths: u32,
}

pub(crate) struct Share<'gpu> {
    gpu: &'gpu Gpu,
    first: u64,
    calls: DeviceBuffer<Call>,
    device_sums: DeviceBuffer<Sums>,
    /// Pinned. A download to pageable memory would block the host, and so hold up the next GPU's launch.
    sums: LockedBuffer<Sums>,
    stream: Stream,
}

impl<'gpu> Share<'gpu> {
    /// Uploads the options in `range`, and allocates all that pricing them needs.
    pub(crate) fn new(gpu: &'gpu Gpu, book: &[Contract], range: Range<usize>) -> Result<Self> {
        let to_call = |contract: &Contract| Call {
            spot: contract.spot as f32,
            discounted_strike: contract.discounted_strike() as f32,
            deviation: contract.deviation() as f32,
        };
        let first = range.start as u64;
        let calls: Vec<Call> = book[range].iter().map(to_call).collect();
        gpu.make_current()?;
        Ok(Self {
            gpu,
            first,
            calls: DeviceBuffer::from_slice(&calls)?,
            device_sums: harness::poisoned(calls.len())?,
            sums: LockedBuffer::new(&Sums::default(), calls.len())?,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
        })
    }

    /// Queues the kernel and the download, and does not wait for them.
    pub(crate) fn start<'scope>(
        &'scope mut self,
        scope: &Scope<'scope, '_>,
        Draws { seed, paths }: Draws,
    ) -> simt_host::Result<()> {
        self.gpu.make_current()?;
        let sum_payoffs = self.gpu.kernel(kernels::sum_payoffs)?;
        let config = LaunchConfig::new(self.calls.len() as u32, THREADS);
        let sums = scope.lend(&mut self.device_sums);
        scope.launch(
            &sum_payoffs,
            config,
            &self.stream,
            (&self.calls, self.first, seed, paths, sums),
        )?;
        scope.download(&mut self.sums, sums, &self.stream)
    }

    pub(crate) fn sums(&self) -> &[Sums] {
        &self.sums
    }

    /// Overwrites the results, so that one method's cannot pass for the next's.
    pub(crate) fn poison(&mut self) -> Result<()> {
        self.gpu.make_current()?;
        self.sums.fill(harness::poison_value());
        Ok(simt_host::scope(|scope| scope.poison(&mut self.device_sums, &self.stream))?)
    }
}

impl Drop for Share<'_> {
    /// The buffers and the stream are freed after this, on the device that it leaves current.
    fn drop(&mut self) {
        let _ = self.gpu.make_current();
    }
}
