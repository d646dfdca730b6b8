//! Page-locks memory that the program allocated itself.

use std::ops::{Deref, DerefMut};

use anyhow::{Context, Result};
use cuda_loader::calls;
use simt::Element;

/// A `Vec` that is registered with the driver, so that copies to and from it can be asynchronous, and
/// kernels can use it where it is.
///
/// cust's `LockedBuffer` has the driver allocate such memory. This is for memory that exists already.
#[derive(Debug)]
pub struct Registered<T: Element> {
    memory: Vec<T>,
    /// Where kernels find it, which need not be where the host does.
    pub(crate) on_device: *mut T,
}

// SAFETY: the pointer is only an address for kernels, and the rest is a `Vec` of elements.
unsafe impl<T: Element> Send for Registered<T> {}

impl<T: Element> Registered<T> {
    /// Registers `memory`, which is not empty, with `cuMemHostRegister`.
    pub fn new(mut memory: Vec<T>) -> Result<Self> {
        const DEVICE_MAP: u32 = 2;
        // SAFETY: the allocation neither moves nor is freed before `drop` has unregistered it.
        let status = unsafe {
            calls::cuMemHostRegister_v2(
                memory.as_mut_ptr().cast(),
                size_of_val(&*memory),
                DEVICE_MAP,
            )
        };
        status.result().context("page-locking host memory")?;
        let (mut registered, mut address) = (Self { memory, on_device: std::ptr::null_mut() }, 0);
        // SAFETY: the memory has just been registered, and the call writes one address.
        unsafe {
            calls::cuMemHostGetDevicePointer_v2(&mut address, registered.as_mut_ptr().cast(), 0)
        }
        .result()?;
        registered.on_device = std::ptr::with_exposed_provenance_mut(address as usize);
        Ok(registered)
    }
}

impl<T: Element> Deref for Registered<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.memory
    }
}

impl<T: Element> DerefMut for Registered<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.memory
    }
}

impl<T: Element> Drop for Registered<T> {
    fn drop(&mut self) {
        // An early return can leave a copy in flight. If this fails, the device has stopped anyway.
        let _ = cust::context::CurrentContext::synchronize();
        // SAFETY: `new` registered this address.
        let _ = unsafe { calls::cuMemHostUnregister(self.memory.as_mut_ptr().cast()) };
    }
}
