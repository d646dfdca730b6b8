//! The context that one side of a stream belongs to.

use std::ptr;

use cuda_loader::calls::{self, Handle};
use simt_host::Result;

#[derive(Clone, Copy, Debug)]
pub(super) struct Context(Handle);

impl Context {
    pub(super) fn current() -> Result<Self> {
        let mut context = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuCtxGetCurrent(&mut context) }.result()?;
        Ok(Self(context))
    }

    /// Makes it current while `work` runs.
    pub(super) fn enter<R>(self, work: impl FnOnce() -> Result<R>) -> Result<R> {
        // SAFETY: the driver gave this handle, and refuses it if its context has been destroyed.
        unsafe { calls::cuCtxPushCurrent_v2(self.0) }.result()?;
        let result = work();
        // SAFETY: it writes one handle.
        let popped = unsafe { calls::cuCtxPopCurrent_v2(&mut ptr::null_mut()) }.result();
        let value = result?;
        popped?;
        Ok(value)
    }

    /// Waits for its work, so that a frame that changes hands is ready for any stream.
    pub(super) fn synchronize(self) -> Result<()> {
        // SAFETY: it takes no pointer.
        self.enter(|| Ok(unsafe { calls::cuCtxSynchronize() }.result()?))
    }
}
