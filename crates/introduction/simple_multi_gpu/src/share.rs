//! One device's part of the job.
//!
//! A CUDA call goes to whichever device is current on the calling thread, and a buffer, stream or
//! event belongs to the one that was current when it was made. So whatever here calls CUDA first makes
//! its own device current, and that includes dropping.

use std::time::Duration;

use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use simt_host::Scope;

pub(crate) struct Share {
    // Pinned (page-locked). A download to pageable memory would block the host until it was done.
    numbers: LockedBuffer<u32>,
    factors: LockedBuffer<u32>,
    device_numbers: DeviceBuffer<u32>,
    device_factors: DeviceBuffer<u32>,
    stream: Stream,
    started: Event,
    done: Event,
    /// Last, since fields are dropped in order, and the others live in its context.
    gpu: Gpu,
}

impl Share {
    /// Allocates all that the share needs, which is too slow to do while other devices wait for work.
    pub(crate) fn new(gpu: Gpu, numbers: &[u32]) -> Result<Self> {
        gpu.make_current()?;
        Ok(Self {
            numbers: LockedBuffer::from_slice(numbers)?,
            factors: LockedBuffer::new(&0, numbers.len())?,
            device_numbers: harness::poisoned(numbers.len())?,
            device_factors: harness::poisoned(numbers.len())?,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            started: Event::new(EventFlags::DEFAULT)?,
            done: Event::new(EventFlags::DEFAULT)?,
            gpu,
        })
    }

    /// Queues the upload, the kernel and the download, and does not wait for them.
    pub(crate) fn start<'scope>(
        &'scope mut self,
        scope: &Scope<'scope, '_>,
    ) -> simt_host::Result<()> {
        self.gpu.make_current()?;
        // Each device has its own copy of the kernel.
        let kernel = self.gpu.kernel(kernels::smallest_factors)?;
        let config = LaunchConfig::covering(self.numbers.len(), 256);
        let stream = &self.stream;
        let device_numbers = scope.lend(&mut self.device_numbers);
        let device_factors = scope.lend(&mut self.device_factors);

        self.started.record(stream)?;
        scope.upload(device_numbers, &self.numbers, stream)?;
        scope.launch(&kernel, config, stream, (device_numbers, device_factors))?;
        scope.download(&mut self.factors, device_factors, stream)?;
        Ok(self.done.record(stream)?)
    }

    /// The time that the finished work took. Only events of one device can be compared.
    pub(crate) fn time(&self) -> Result<Duration> {
        self.gpu.make_current()?;
        Ok(self.done.elapsed(&self.started)?)
    }

    pub(crate) fn factors(&self) -> &[u32] {
        &self.factors
    }

    /// Overwrites the results, so that one round's cannot pass for the next's.
    pub(crate) fn poison(&mut self) -> Result<()> {
        self.gpu.make_current()?;
        self.factors.fill(harness::poison_value());
        simt_host::scope(|scope| scope.poison(&mut self.device_factors, &self.stream))?;
        Ok(())
    }
}

impl Drop for Share {
    /// This runs before the fields are dropped, and leaves their device current.
    fn drop(&mut self) {
        // If it fails, the device has stopped anyway.
        let _ = self.gpu.make_current();
    }
}
