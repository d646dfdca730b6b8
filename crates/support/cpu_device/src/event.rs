//! Events: marks in a stream that remember when they were reached.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use cuda_loader::{Code, Outcome, Refusal};
use parking_lot::Mutex;

use crate::device::{Device, Stream};
use crate::stream::Mark;

const DISABLE_TIMING: u32 = 2;

pub(crate) struct Event {
    flags: u32,
    latest: Mutex<Option<Recording>>,
}

#[derive(Clone)]
struct Recording {
    mark: Mark,
    device: Arc<Device>,
    reached: Arc<OnceLock<Instant>>,
}

impl Event {
    pub(crate) fn new(flags: u32) -> Self {
        Self { flags, latest: Mutex::default() }
    }

    pub(crate) fn record(&self, stream: &Stream) {
        let reached = Arc::<OnceLock<_>>::default();
        let stamp = Arc::clone(&reached);
        let mark = stream.submit(move || _ = stamp.set(Instant::now()));
        *self.latest.lock() = Some(Recording { mark, device: Arc::clone(&stream.device), reached });
    }

    pub(crate) fn mark(&self) -> Option<Mark> {
        self.recording().map(|recording| recording.mark)
    }

    /// An event that was never recorded counts as reached.
    pub(crate) fn query(&self) -> Outcome {
        let Some(Recording { mark, device, .. }) = self.recording() else { return Ok(()) };
        device.health()?;
        if mark.is_reached() { Ok(()) } else { Err(Code::NOT_READY.into()) }
    }

    pub(crate) fn synchronize(&self) -> Outcome {
        let Some(Recording { mark, device, .. }) = self.recording() else { return Ok(()) };
        device.wait_for(&[mark])
    }

    pub(crate) fn milliseconds_since(&self, start: &Self) -> Result<f32, Refusal> {
        let (start, end) = (start.time()?, self.time()?);
        Ok(((end - start).as_secs_f32() - (start - end).as_secs_f32()) * 1e3)
    }

    fn time(&self) -> Result<Instant, Refusal> {
        let recording = self
            .recording()
            .filter(|_| self.flags & DISABLE_TIMING == 0)
            .ok_or(Code::INVALID_HANDLE)?;
        recording.device.health()?;
        recording.reached.get().copied().ok_or(Code::NOT_READY.into())
    }

    fn recording(&self) -> Option<Recording> {
        self.latest.lock().clone()
    }
}
