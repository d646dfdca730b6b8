//! Events that order a scope's work in one stream after its work in another.

use cuda_loader::calls::{self, Handle};
use cust::stream::Stream;

use super::Scope;
use super::ledger::{self, Clock};
use crate::Result;

/// A CUDA event that marks one point in one stream. It comes from [`Scope::record_event`].
///
/// Unlike cust's `Event` it cannot be recorded again, so the scope knows what a wait for it orders.
/// It takes no time stamp, which makes it the cheapest kind to wait for. To time work, use cust's.
#[derive(Debug)]
pub struct RecordedEvent {
    handle: Handle,
    after: Clock,
}

impl<'scope> Scope<'scope, '_> {
    /// Marks the end of the work that `stream` has now.
    pub fn record_event(&self, stream: &'scope Stream) -> Result<RecordedEvent> {
        const DISABLE_TIMING: u32 = 2;
        let mut handle = std::ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuEventCreate(&mut handle, DISABLE_TIMING) }.result()?;
        let event = RecordedEvent { handle, after: ledger::clock_of(stream.as_inner().cast()) };
        self.queue(stream, &[], |stream| {
            // SAFETY: the event and the stream are alive.
            Ok(unsafe { calls::cuEventRecord(handle, stream) }.result()?)
        })?;
        Ok(event)
    }

    /// Makes the later work of `stream` wait for `event`. The host goes on at once.
    pub fn wait_event(&self, stream: &'scope Stream, event: &RecordedEvent) -> Result<()> {
        self.queue(stream, &[], |stream| {
            // SAFETY: the stream and the event are alive.
            unsafe { calls::cuStreamWaitEvent(stream, event.handle, 0) }.result()?;
            ledger::order_after(stream, &event.after);
            Ok(())
        })
    }
}

impl Drop for RecordedEvent {
    fn drop(&mut self) {
        // SAFETY: this is its only owner, and the driver lets queued waits finish.
        let _ = unsafe { calls::cuEventDestroy_v2(self.handle) };
    }
}
