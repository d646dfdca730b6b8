//! A thread's stack of contexts. Its CUDA calls go to the one on top.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use cuda_loader::calls;

use crate::backend::{self, Backend, Home};
use crate::{Gpu, Result};

/// A context that is on this thread's stack. It comes from [`Gpu::push_current`].
///
/// Dropping it pops the stack, as [`pop`](Self::pop) does. Pop the latest push first.
#[must_use = "dropping it pops the context at once"]
pub struct PushedContext {
    backend: Backend,
    before: Option<Backend>,
    /// Each thread has a stack of its own.
    thread: PhantomData<*const ()>,
}

impl Gpu {
    /// Makes this the calling thread's device until the result is popped or dropped. Then the thread
    /// has the device that it had before, or none.
    ///
    /// So a library or a pool's thread can use a GPU without disturbing its caller, which
    /// [`make_current`](Self::make_current) would. Several threads can have one context at once.
    pub fn push_current(&self) -> Result<PushedContext> {
        let Home { backend, .. } = self.home;
        // SAFETY: the context is never released.
        backend.enter(|| unsafe { calls::cuCtxPushCurrent_v2(self.home.context()) }.result())?;
        let before = Backend::bound();
        backend.make_current();
        Ok(PushedContext { backend, before, thread: PhantomData })
    }

    /// Whether the calling thread's CUDA calls go to this device.
    pub fn is_current(&self) -> bool {
        self.home.backend.is_current()
            && Home::current().is_ok_and(|current| current.context() == self.home.context())
    }
}

impl PushedContext {
    /// Takes the context off the stack. Its memory and its queued work are not affected.
    pub fn pop(self) -> Result<()> {
        ManuallyDrop::new(self).pop_once()
    }

    fn pop_once(&self) -> Result<()> {
        let mut context = std::ptr::null_mut();
        // SAFETY: it writes one handle.
        let pop = || Ok(unsafe { calls::cuCtxPopCurrent_v2(&mut context) }.result()?);
        let popped = self.backend.enter(pop);
        backend::bind(self.before);
        popped
    }
}

impl Drop for PushedContext {
    fn drop(&mut self) {
        let _ = self.pop_once();
    }
}
