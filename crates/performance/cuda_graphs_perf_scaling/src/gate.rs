//! Times work on the device alone, without the time that the host takes to queue it.

use std::sync::atomic::{AtomicU32, Ordering::Release};
use std::time::Duration;

use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Result};
use simt::ViewMut;
use simt_host::Timer;

/// A call can wait for the stream, as when the driver's queue is full or a profiler is attached. The
/// gate must then open by itself, or the two would wait for each other.
const PATIENCE: Duration = Duration::from_millis(250);

/// A kernel that holds a stream back until the host has queued everything behind it.
pub(crate) struct Gate<'gpu> {
    wait: Function<'gpu, (ViewMut<u32>, u64, ViewMut<u32>)>,
    is_open: LockedBuffer<u32>,
    timeouts: DeviceBuffer<u32>,
}

impl<'gpu> Gate<'gpu> {
    pub(crate) fn new(gpu: &'gpu Gpu) -> Result<Self> {
        Ok(Self {
            wait: gpu.kernel(kernels::wait_at_gate)?,
            is_open: LockedBuffer::new(&0, 1)?,
            timeouts: DeviceBuffer::zeroed(1)?,
        })
    }

    /// The time that the device takes for what `queue` puts in `stream`.
    pub(crate) fn time(
        &mut self,
        stream: &Stream,
        queue: impl FnOnce() -> simt_host::Result<()>,
    ) -> Result<Duration> {
        self.is_open[0] = 0;
        let arguments = (&mut self.is_open, PATIENCE.as_nanos() as u64, &mut self.timeouts);
        // SAFETY: both buffers outlive the wait below, and until then the host only stores atomically.
        unsafe { self.wait.launch(LaunchConfig::new(1, 1), stream, arguments) }?;

        let mut timer = Timer::new(stream);
        let queued = timer.time(queue);
        // SAFETY: it is an aligned `u32`, and the kernel's loads of it are atomic and system-wide.
        unsafe { AtomicU32::from_ptr(self.is_open.as_mut_ptr()) }.store(1, Release);
        stream.synchronize()?;
        queued?;
        Ok(timer.median()?)
    }

    /// How often the gate has opened by itself since the last call. Those times include the host's.
    pub(crate) fn take_timeouts(&mut self) -> Result<u32> {
        let timeouts = self.timeouts.as_host_vec()?[0];
        self.timeouts.copy_from(&[0])?;
        Ok(timeouts)
    }
}
