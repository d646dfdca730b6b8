//! CUDA's side of what Vulkan exports.

use std::ptr;

use cuda_loader::Status;
use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::{ArrayShape, ExternalBuffer, ExternalMemory, ExternalMipmap};
use cust::context::CurrentContext;
use simt_host::Result;
use simt_host::virtual_memory::PhysicalMemory;

use super::memory::Memory;

/// A file descriptor on its way from one API to the other. It is closed unless it arrives.
pub(super) struct Descriptor(i32);

impl Descriptor {
    /// # Safety
    ///
    /// It is open, and nothing else closes it.
    pub(super) unsafe fn new(number: i32) -> Self {
        Self(number)
    }

    /// Exports CUDA's memory, with `cuMemExportToShareableHandle`.
    pub(super) fn of(memory: &PhysicalMemory) -> Result<Self> {
        cfg_select! {
            unix => { Ok(Self(std::os::fd::IntoRawFd::into_raw_fd(memory.export()?))) }
            _ => { unreachable!("{memory:?} is shared only where there are file descriptors") }
        }
    }

    pub(super) fn number(&self) -> i32 {
        self.0
    }

    /// An import that succeeds takes the descriptor over.
    pub(super) fn give_away(self) {
        std::mem::forget(self);
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        #[cfg(unix)]
        // SAFETY: this is its only owner.
        drop(unsafe { <std::os::fd::OwnedFd as std::os::fd::FromRawFd>::from_raw_fd(self.0) });
    }
}

/// An object of the CUDA driver. Dropping it waits for the device, and destroys it.
pub(super) struct DriverObject<H: Copy> {
    pub(super) handle: H,
    destroy: unsafe extern "C" fn(H) -> Status,
}

impl<H: Copy + Default> DriverObject<H> {
    /// Takes the handle that `create` writes.
    ///
    /// # Safety
    ///
    /// `destroy` is the call for that kind of handle.
    pub(super) unsafe fn new(
        create: impl FnOnce(&mut H) -> Status,
        destroy: unsafe extern "C" fn(H) -> Status,
    ) -> Result<Self> {
        let mut handle = H::default();
        create(&mut handle).result()?;
        Ok(Self { handle, destroy })
    }
}

impl<H: Copy> Drop for DriverObject<H> {
    fn drop(&mut self) {
        // If this fails, the device has stopped anyway.
        let _ = CurrentContext::synchronize();
        // SAFETY: this is its only owner, and the work that used it has ended.
        let _ = unsafe { (self.destroy)(self.handle) };
    }
}

/// Vulkan's memory, and what CUDA has mapped onto it: an address, or a mipmapped array.
pub(super) struct Mapped<H: Copy> {
    /// It is first, so that it is freed before the memory is let go.
    pub(super) mapping: DriverObject<H>,
    _memory: DriverObject<Handle>,
}

/// Imports `memory`, and maps its first `bytes`.
pub(super) fn map_buffer(memory: &Memory, bytes: u64) -> Result<Mapped<u64>> {
    let memory = import(memory)?;
    let range = ExternalBuffer { bytes, ..Default::default() };
    let range = ptr::from_ref(&range).cast();
    // SAFETY: the call checks the range, and writes an address that is freed like any other.
    let mapping = unsafe {
        DriverObject::new(
            |address| calls::cuExternalMemoryGetMappedBuffer(address, memory.handle, range),
            calls::cuMemFree_v2,
        )
    }?;
    Ok(Mapped { mapping, _memory: memory })
}

/// Imports `memory`, and maps it as an image of this shape.
pub(super) fn map_image(memory: &Memory, shape: ArrayShape, levels: u32) -> Result<Mapped<Handle>> {
    let memory = import(memory)?;
    let shape = ExternalMipmap { shape, levels, ..Default::default() };
    // SAFETY: the call checks that the image fits, and writes the handle of a mipmapped array.
    let mapping = unsafe {
        DriverObject::new(
            |mipmap| calls::cuExternalMemoryGetMappedMipmappedArray(mipmap, memory.handle, &shape),
            calls::cuMipmappedArrayDestroy,
        )
    }?;
    Ok(Mapped { mapping, _memory: memory })
}

fn import(memory: &Memory) -> Result<DriverObject<Handle>> {
    let descriptor = memory.export()?;
    let source = ExternalMemory {
        kind: ExternalMemory::FILE_DESCRIPTOR,
        descriptor: descriptor.number(),
        bytes: memory.bytes,
        flags: ExternalMemory::DEDICATED,
        ..Default::default()
    };
    // SAFETY: the descriptor is of a dedicated allocation of that size, on the current device.
    let imported = unsafe {
        DriverObject::new(
            |handle| calls::cuImportExternalMemory(handle, ptr::from_ref(&source).cast()),
            calls::cuDestroyExternalMemory,
        )
    }?;
    descriptor.give_away();
    Ok(imported)
}
