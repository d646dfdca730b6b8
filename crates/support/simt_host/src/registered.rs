//! Page-locks memory that the program allocated itself.

use std::ops::{Deref, DerefMut};

use cuda_loader::calls;
use cust::context::CurrentContext;
use simt::Element;

use crate::Attribute;
use crate::backend::Home;
use crate::error::{Context, Result, ensure};

/// A `Vec` that is registered with the driver, so that copies to and from it can be asynchronous, and
/// kernels can use it where it is.
///
/// cust's `LockedBuffer` has the driver allocate such memory. This is for memory that exists already.
#[derive(Debug)]
pub struct Registered<T: Element> {
    memory: Vec<T>,
    /// Where kernels find it, which need not be where the host does.
    pub(crate) on_device: *mut T,
    home: Home,
}

// SAFETY: the pointer is only an address for kernels, and the rest is a `Vec` of elements.
unsafe impl<T: Element> Send for Registered<T> {}

impl<T: Element> Registered<T> {
    /// Registers `memory`, which is not empty, with `cuMemHostRegister`.
    pub fn new(mut memory: Vec<T>) -> Result<Self> {
        const DEVICE_MAP: u32 = 2;
        ensure!(
            Attribute::HostRegisterSupported.of(CurrentContext::get_device()?)? != 0,
            unsupported "this device cannot page-lock the program's own memory"
        );
        let home = Home::current()?;
        // SAFETY: the allocation neither moves nor is freed before `drop` has unregistered it.
        let status = unsafe {
            calls::cuMemHostRegister_v2(
                memory.as_mut_ptr().cast(),
                size_of_val(&*memory),
                DEVICE_MAP,
            )
        };
        status.result().context("page-locking host memory")?;
        let mut registered = Self { memory, on_device: std::ptr::null_mut(), home };
        let mut address = 0;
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

impl<T: Element> AsRef<[T]> for Registered<T> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T: Element> AsMut<[T]> for Registered<T> {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<T: Element> Drop for Registered<T> {
    fn drop(&mut self) {
        let start = self.memory.as_mut_ptr().cast();
        // SAFETY: `new` registered this address, and no copy is in flight any more.
        if !self.home.release_when_idle(|| unsafe { calls::cuMemHostUnregister(start) }) {
            // The driver still knows these pages, so they must not become something else's.
            std::mem::forget(std::mem::take(&mut self.memory));
        }
    }
}
