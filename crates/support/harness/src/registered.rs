//! Page-locks memory that the program allocated itself.

use std::ops::{Deref, DerefMut};

use anyhow::{Context, Result};
use cuda_loader::calls;
use simt::Element;

/// A `Vec` that is registered with the driver, so that copies to and from it can be asynchronous.
///
/// cust's `LockedBuffer` has the driver allocate such memory. This is for memory that exists already.
#[derive(Debug)]
pub struct Registered<T: Element>(Vec<T>);

impl<T: Element> Registered<T> {
    /// Registers `memory`, which is not empty, with `cuMemHostRegister`.
    pub fn new(mut memory: Vec<T>) -> Result<Self> {
        // SAFETY: the allocation neither moves nor is freed before `drop` has unregistered it.
        let status = unsafe {
            calls::cuMemHostRegister_v2(memory.as_mut_ptr().cast(), size_of_val(&*memory), 0)
        };
        status.result().context("page-locking host memory")?;
        Ok(Self(memory))
    }
}

impl<T: Element> Deref for Registered<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Element> DerefMut for Registered<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Element> Drop for Registered<T> {
    fn drop(&mut self) {
        // An early return can leave a copy in flight. If this fails, the device has stopped anyway.
        let _ = cust::context::CurrentContext::synchronize();
        // SAFETY: `new` registered this address.
        let _ = unsafe { calls::cuMemHostUnregister(self.0.as_mut_ptr().cast()) };
    }
}
