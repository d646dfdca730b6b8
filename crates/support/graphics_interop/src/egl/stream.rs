//! The stream itself, and waiting on it.

use std::cell::RefCell;
#[cfg(unix)]
use std::os::fd::{FromRawFd, OwnedFd};
use std::thread;
use std::time::{Duration, Instant};

use khronos_egl::{Enum, Int, TRUE};
use simt_host::{Error, Result};

use super::allocation::Allocation;
use super::library::RawStream;
use super::{Consumer, Display, Format, Memory, Producer};

const STATE: Enum = 0x3214;
/// Neither side has connected.
pub(super) const CREATED: Int = 0x3215;
pub(super) const NEW_FRAME_AVAILABLE: Int = 0x3218;
pub(super) const DISCONNECTED: Int = 0x321A;

/// An `EGLStreamKHR`. It comes from a [`Display`], and serves one consumer and one producer in its life.
#[derive(Debug)]
pub struct EglStream {
    display: Display,
    pub(super) raw: RawStream,
    /// The producer's frames. CUDA forbids freeing them before it has disconnected, and a consumer may
    /// still have one after that.
    pub(super) allocations: RefCell<Vec<Allocation>>,
}

impl EglStream {
    pub(super) fn new(display: Display, raw: RawStream, action: &str) -> Result<Self> {
        if raw.is_null() {
            return Err(display.egl.error(action));
        }
        Ok(Self { display, raw, allocations: RefCell::default() })
    }

    /// What another process can [`import`](Display::import), once a Unix socket has carried it there.
    ///
    /// A stream gives one, and both steps come before either side connects.
    #[cfg(unix)]
    pub fn descriptor(&self) -> Result<OwnedFd> {
        let Display { egl, raw: display } = self.display;
        // SAFETY: the stream is this display's.
        match unsafe { (egl.export_stream)(display, self.raw) } {
            ..0 => Err(egl.error("exporting a stream")),
            // SAFETY: EGL has opened it for the caller, who is to close it.
            number => Ok(unsafe { OwnedFd::from_raw_fd(number) }),
        }
    }

    /// Connects the current context as the consumer. It will wait up to `patience` for each frame.
    pub fn consumer<F: Format>(&self, patience: Duration) -> Result<Consumer<'_, F>> {
        Consumer::connect(self, patience)
    }

    /// Connects the current context as the producer of frames of this width and height.
    ///
    /// It waits up to `patience` for the consumer, which connects first, and later for each frame to
    /// come back.
    pub fn producer<F: Format>(
        &self,
        size: [usize; 2],
        memory: Memory,
        patience: Duration,
    ) -> Result<Producer<'_, F>> {
        Producer::connect(self, size, memory, patience)
    }

    pub(super) fn state(&self) -> Result<Int> {
        let Display { egl, raw: display } = self.display;
        let mut state = 0;
        // SAFETY: the stream is this display's, and the call writes one number.
        match unsafe { (egl.query_stream)(display, self.raw, STATE, &mut state) } {
            TRUE => Ok(state),
            _ => Err(egl.error("asking for a stream's state")),
        }
    }
}

impl Drop for EglStream {
    fn drop(&mut self) {
        // SAFETY: the stream is this display's, and nothing borrows it any more.
        unsafe { (self.display.egl.destroy_stream)(self.display.raw, self.raw) };
    }
}

/// Calls `attempt` until it has a result. EGL has no call that waits for a stream's state.
pub(super) fn wait_for<T>(
    awaited: &str,
    patience: Duration,
    mut attempt: impl FnMut() -> Result<Option<T>>,
) -> Result<T> {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt()? {
            return Ok(result);
        }
        if start.elapsed() >= patience {
            let error = Error::other(format!("{awaited} did not come in {patience:?}"));
            return Err(error.with_fix("see that the stream's other side is running"));
        }
        thread::sleep(Duration::from_micros(20));
    }
}

#[test]
fn a_wait_ends_with_the_result_or_with_what_was_awaited() {
    let mut answers = [None, None, Some(7)].into_iter();
    assert_eq!(wait_for("", Duration::MAX, || Ok(answers.next().unwrap())).unwrap(), 7);
    let error = wait_for::<()>("a frame", Duration::from_millis(1), || Ok(None)).unwrap_err();
    assert_eq!(error.problem(), "a frame did not come in 1ms");
}
