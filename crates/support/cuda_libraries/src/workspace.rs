//! Device memory that the wrappers allocate for a library.

use cuda_loader::calls;
use cust::memory::DeviceBuffer;
use simt::{Element, ViewMut};
use simt_host::Result;
use simt_host::foreign::Call;

/// Bytes that only the library reads and writes.
pub(crate) struct Workspace(DeviceBuffer<u8>);

impl Workspace {
    /// Some functions refuse a null pointer even where they asked for nothing, so it is never empty.
    pub(crate) fn new(bytes: usize) -> Result<Self> {
        // SAFETY: a byte is valid whatever its bits.
        Ok(Self(unsafe { DeviceBuffer::uninitialized(bytes.max(1)) }?))
    }

    /// It is aligned for any type.
    pub(crate) fn start<T>(&self) -> *mut T {
        self.0.as_device_ptr().as_mut_ptr().cast()
    }

    /// Notes that `call` writes it, so that a call in another stream cannot use it at the same time.
    pub(crate) fn lend_to<'scope>(&'scope self, call: &mut Call<'scope, '_>) {
        // SAFETY: these are its own bytes, which are borrowed for as long as the scope lasts.
        call.writes::<u8>(unsafe { ViewMut::<u8>::from_raw_parts(self.start(), self.0.len()) });
    }
}

/// A buffer that holds `values` when this returns.
///
/// cust's copy may still be on its way in the default stream, for which a non-blocking stream does not
/// wait. A library there would follow indices or pointers that had not arrived.
pub(crate) fn uploaded<T: Element>(values: &[T]) -> Result<DeviceBuffer<T>> {
    let buffer = DeviceBuffer::from_slice(values)?;
    // SAFETY: null is the default stream.
    unsafe { calls::cuStreamSynchronize(std::ptr::null_mut()) }.result()?;
    Ok(buffer)
}
