//! A graphics API's object that is registered with CUDA.

use std::ptr;

use cuda_loader::Status;
use cuda_loader::calls::{self, Handle};
use simt_host::Result;

/// Mapping happens in the default stream.
const STREAM: Handle = ptr::null_mut();

/// A `CUgraphicsResource`. Dropping it unregisters it.
#[derive(Debug)]
pub(crate) struct Resource(Handle);

impl Resource {
    /// Takes the handle that `register` writes.
    pub(crate) fn new(register: impl FnOnce(&mut Handle) -> Status) -> Result<Self> {
        let mut handle = ptr::null_mut();
        register(&mut handle).result()?;
        Ok(Self(handle))
    }

    /// Hands it to CUDA, and waits for the graphics work on it, so that any stream may use it.
    pub(crate) fn map(&self) -> Result<Mapping<'_>> {
        // SAFETY: it reads one handle, which is registered.
        unsafe { calls::cuGraphicsMapResources(1, &mut { self.0 }, STREAM) }.result()?;
        let mapping = Mapping(self);
        // SAFETY: the default stream always exists.
        unsafe { calls::cuStreamSynchronize(STREAM) }.result()?;
        Ok(mapping)
    }

    fn unmap(&self) -> Result<()> {
        // SAFETY: it reads one handle, which is registered.
        Ok(unsafe { calls::cuGraphicsUnmapResources(1, &mut { self.0 }, STREAM) }.result()?)
    }
}

impl Drop for Resource {
    fn drop(&mut self) {
        // SAFETY: it is registered, and no mapping borrows it any more.
        let _ = unsafe { calls::cuGraphicsUnregisterResource(self.0) };
    }
}

/// A resource while CUDA has it. Dropping it hands the resource back.
#[derive(Debug)]
pub(crate) struct Mapping<'a>(&'a Resource);

impl Mapping<'_> {
    /// A buffer's address, and its size in bytes.
    pub(crate) fn memory(&self) -> Result<(u64, usize)> {
        let mut address = 0;
        let mut bytes = 0;
        // SAFETY: the resource is mapped, and the call writes an address and a size.
        unsafe { calls::cuGraphicsResourceGetMappedPointer_v2(&mut address, &mut bytes, self.0.0) }
            .result()?;
        Ok((address, bytes))
    }

    /// The array of an image's first level.
    pub(crate) fn array(&self) -> Result<Handle> {
        let mut array = ptr::null_mut();
        // SAFETY: the resource is mapped, and the call writes one handle.
        unsafe { calls::cuGraphicsSubResourceGetMappedArray(&mut array, self.0.0, 0, 0) }
            .result()?;
        Ok(array)
    }

    /// Like dropping it, with the error.
    pub(crate) fn end(self) -> Result<()> {
        std::mem::ManuallyDrop::new(self).0.unmap()
    }
}

impl Drop for Mapping<'_> {
    fn drop(&mut self) {
        let _ = self.0.unmap();
    }
}
