//! One device's part of the job.
//!
//! A CUDA call goes to whichever device is current on the calling thread, and a buffer, stream or
//! event belongs to the one that was current when it was made. So whatever here calls CUDA first makes
//! its own device current, and that includes dropping.

use std::time::Duration;

use cust::memory::{AsyncCopyDestination, LockedBuffer};
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};

pub(crate) struct Share {
    // Page-locked, or a download would hold up the host until this device had finished.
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
    ///
    /// # Safety
    ///
    /// The next thing done with the share is [`wait`](Self::wait), or dropping it.
    pub(crate) unsafe fn start(&mut self) -> Result<()> {
        self.gpu.make_current()?;
        // Each device has its own copy of the kernel.
        let kernel = self.gpu.kernel(kernels::smallest_factors)?;
        let (config, stream) = (LaunchConfig::covering(self.numbers.len(), 256), &self.stream);

        self.started.record(stream)?;
        // SAFETY: the share owns all four buffers. The caller leaves them alone until `wait`, and
        // `drop` waits too.
        unsafe {
            self.device_numbers.async_copy_from(self.numbers.as_slice(), stream)?;
            kernel.launch(config, stream, (&self.device_numbers, &mut self.device_factors))?;
            self.device_factors.async_copy_to(self.factors.as_mut_slice(), stream)?;
        }
        Ok(self.done.record(stream)?)
    }

    /// Waits for the device, and gives the time that it took. Only events of one device can be compared.
    pub(crate) fn wait(&self) -> Result<Duration> {
        self.gpu.make_current()?;
        self.stream.synchronize()?;
        Ok(self.done.elapsed(&self.started)?)
    }

    pub(crate) fn factors(&self) -> &[u32] {
        &self.factors
    }

    /// Spoils the results, so that one round's cannot pass for the next's.
    pub(crate) fn poison(&mut self) -> Result<()> {
        self.gpu.make_current()?;
        self.factors.fill(harness::poison_value());
        harness::poison(&mut self.device_factors, &self.stream)?;
        Ok(self.stream.synchronize()?)
    }
}

impl Drop for Share {
    /// This runs before the fields are dropped, and leaves their device current and idle.
    fn drop(&mut self) {
        // If these fail, the device has stopped anyway.
        let _ = self.gpu.make_current();
        let _ = self.stream.synchronize();
    }
}
