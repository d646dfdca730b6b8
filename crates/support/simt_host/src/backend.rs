//! Which driver, and which of its contexts, a thread's CUDA calls go to.

use std::cell::Cell;
use std::ptr;

use cpu_device::CpuDriver;
use cuda_loader::calls::{self, Handle};

use crate::Result;

/// NVIDIA's driver, or one of the CPU drivers.
#[derive(Clone, Copy)]
pub(crate) enum Backend {
    Nvidia,
    Cpu(&'static CpuDriver),
}

thread_local! {
    static BOUND: Cell<Option<Backend>> = const { Cell::new(None) };
}

impl Backend {
    /// That of the device which this thread last made current, or else the process's.
    pub(crate) fn current() -> Self {
        BOUND.get().or(cpu_device::installed().map(Self::Cpu)).unwrap_or(Self::Nvidia)
    }

    pub(crate) fn cpu(self) -> Option<&'static CpuDriver> {
        match self {
            Self::Nvidia => None,
            Self::Cpu(driver) => Some(driver),
        }
    }

    pub(crate) fn is_current(self) -> bool {
        self.is(Self::current())
    }

    pub(crate) fn is(self, other: Self) -> bool {
        self.cpu().map(ptr::from_ref) == other.cpu().map(ptr::from_ref)
    }

    /// The one that this thread has chosen, if it has. [`bind`] puts it back.
    pub(crate) fn bound() -> Option<Self> {
        BOUND.get()
    }

    /// Sends this thread's calls here from now on.
    pub(crate) fn make_current(self) {
        bind(Some(self));
    }

    /// Sends this thread's calls here while `work` runs.
    pub(crate) fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        let before = BOUND.get();
        self.make_current();
        let result = work();
        bind(before);
        result
    }
}

pub(crate) fn bind(backend: Option<Backend>) {
    BOUND.set(backend);
    cuda_loader::bind_thread(backend.map(|backend| match backend {
        Backend::Nvidia => cuda_loader::system_driver(),
        Backend::Cpu(driver) => driver,
    }));
}

/// The context that an object was made in. It is waited for and freed there, whichever is current.
#[derive(Clone, Copy)]
pub(crate) struct Home {
    pub(crate) backend: Backend,
    context: usize,
}

impl Home {
    pub(crate) fn current() -> Result<Self> {
        let mut context = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuCtxGetCurrent(&mut context) }.result()?;
        Ok(Self { backend: Backend::current(), context: context.expose_provenance() })
    }

    pub(crate) fn context(self) -> Handle {
        ptr::with_exposed_provenance_mut(self.context)
    }

    /// Makes this context current while `work` runs.
    pub(crate) fn enter<R>(self, work: impl FnOnce() -> Result<R>) -> Result<R> {
        let before = Self::current();
        let result = self.backend.enter(|| self.set_context().and_then(|()| work()));
        // A thread that had no working driver has no context to go back to.
        if let Ok(before) = before {
            before.set_context()?;
        }
        result
    }

    /// Waits for the context's work, and then calls `release` in it. It is for `Drop`.
    pub(crate) fn release_when_idle(self, release: impl FnOnce() -> cuda_loader::Status) -> bool {
        let released = self.enter(|| {
            // If this fails, the device has stopped anyway.
            let _ = cust::context::CurrentContext::synchronize();
            Ok(release().result()?)
        });
        released.is_ok()
    }

    fn set_context(self) -> Result<()> {
        // SAFETY: the driver gave this handle, and refuses it if its context has been destroyed.
        Ok(unsafe { calls::cuCtxSetCurrent(self.context()) }.result()?)
    }
}

impl std::fmt::Debug for Home {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.context().fmt(f)
    }
}
