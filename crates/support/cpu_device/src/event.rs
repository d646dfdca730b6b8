//! Events: marks in a stream that remember when they were reached.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use cuda_loader::layouts::IpcHandle;
use cuda_loader::{Code, Outcome, Refusal};
use parking_lot::Mutex;

use crate::device::Device;
use crate::graph::Capture;
use crate::ipc::Signal;
use crate::queue::Mark;
use crate::stream::Stream;

const DISABLE_TIMING: u32 = 2;

const INTERPROCESS: u32 = 4;

pub(crate) struct Event {
    /// The number of the device whose context made it.
    device: usize,
    flags: u32,
    latest: Mutex<Option<Recording>>,
    /// Where it was last recorded, if that was in a capture.
    captured: Mutex<Option<Capture>>,
    shared: Option<Arc<Signal>>,
}

#[derive(Clone)]
struct Recording {
    mark: Mark,
    device: Arc<Device>,
    reached: Arc<OnceLock<Instant>>,
}

impl Event {
    pub(crate) fn new(device: &Device, flags: u32) -> Result<Self, Refusal> {
        let shared = match (flags & INTERPROCESS != 0, flags & DISABLE_TIMING != 0) {
            (true, true) => Some(Signal::new()?),
            (true, false) => return Err(Code::INVALID_VALUE.into()),
            (false, _) => None,
        };
        Ok(Self::with(device, flags, shared))
    }

    pub(crate) fn import(device: &Device, handle: IpcHandle) -> Result<Self, Refusal> {
        Ok(Self::with(device, INTERPROCESS | DISABLE_TIMING, Some(Signal::import(handle)?)))
    }

    fn with(device: &Device, flags: u32, shared: Option<Signal>) -> Self {
        Self {
            device: device.number,
            flags,
            latest: Mutex::default(),
            captured: Mutex::default(),
            shared: shared.map(Arc::new),
        }
    }

    pub(crate) fn export(&self) -> Result<IpcHandle, Refusal> {
        Ok(self.shared.as_ref().ok_or(Code::INVALID_HANDLE)?.handle())
    }

    /// A stream can wait for another context's event, but not record it.
    pub(crate) fn record(&self, stream: &Stream) -> Outcome {
        if self.device != stream.device.number {
            stream.device.blame.caller(
                format_args!(
                    "an event of device {} is recorded in a stream of device {}",
                    self.device, stream.device.number
                ),
                "make the event while the stream's device is current",
            );
            return Err(Code::INVALID_HANDLE.into());
        }
        *self.captured.lock() = stream.capture.lock().clone();
        if stream.is_capturing() {
            return Ok(());
        }
        let reached = Arc::<OnceLock<_>>::default();
        let stamp = Arc::clone(&reached);
        let announce = self.shared.as_ref().map(Signal::promise);
        let mark = stream.submit(move || {
            let _ = stamp.set(Instant::now());
            announce.into_iter().for_each(|announce| announce());
        });
        *self.latest.lock() = Some(Recording { mark, device: Arc::clone(&stream.device), reached });
        Ok(())
    }

    /// Makes the stream's later work wait for the latest recording.
    pub(crate) fn hold_up(&self, stream: &Stream) -> Outcome {
        if let Some(capture) = &*self.captured.lock() {
            return stream.capture.join(capture);
        }
        let device = Arc::clone(&stream.device);
        let wait = self.shared.as_ref().map(Signal::waiter);
        stream.uncaptured()?.submit_after(
            self.recording().map(|recording| recording.mark),
            move |_| {
                if let Some(Err(problem)) = wait.map(|wait| wait()) {
                    device.fail(format_args!("{problem}"));
                }
            },
        );
        Ok(())
    }

    /// An event that was never recorded counts as reached.
    pub(crate) fn query(&self) -> Outcome {
        if self.shared.as_ref().is_some_and(|signal| signal.is_pending()) {
            return Err(Code::NOT_READY.into());
        }
        let Some(Recording { mark, device, .. }) = self.recording() else { return Ok(()) };
        let is_reached = mark.is_reached();
        device.health()?;
        if is_reached { Ok(()) } else { Err(Code::NOT_READY.into()) }
    }

    pub(crate) fn synchronize(&self) -> Outcome {
        if let Some(signal) = &self.shared {
            signal.waiter()().map_err(|_| Code::LAUNCH_FAILED)?;
        }
        let Some(Recording { mark, device, .. }) = self.recording() else { return Ok(()) };
        device.wait_for(&[mark])
    }

    pub(crate) fn milliseconds_since(&self, start: &Self) -> Result<f32, Refusal> {
        if self.device != start.device {
            return Err(Code::INVALID_HANDLE.into());
        }
        let (start, end) = (start.time()?, self.time()?);
        Ok(((end - start).as_secs_f32() - (start - end).as_secs_f32()) * 1e3)
    }

    fn time(&self) -> Result<Instant, Refusal> {
        let recording = self
            .recording()
            .filter(|_| self.flags & DISABLE_TIMING == 0)
            .ok_or(Code::INVALID_HANDLE)?;
        let is_reached = recording.mark.is_reached();
        recording.device.health()?;
        recording.reached.get().copied().filter(|_| is_reached).ok_or(Code::NOT_READY.into())
    }

    fn recording(&self) -> Option<Recording> {
        self.latest.lock().clone()
    }
}
