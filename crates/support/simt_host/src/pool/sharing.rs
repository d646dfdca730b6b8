//! Pools that several processes share.

use std::os::fd::{BorrowedFd, OwnedFd};

use cuda_loader::calls;
use cuda_loader::layouts::IpcHandle;
use cuda_loader::layouts::handle_type::FILE_DESCRIPTOR;
use cust::stream::Stream;
use simt::Element;

use super::{Kind, MemoryPool, PoolBuffer, create};
use crate::error::{Context, Result, ensure};
use crate::{Attribute, Gpu, ipc, shareable};

/// Sharing has two steps. The pool goes to the other process once, as a file descriptor, which takes a
/// Unix socket or inheritance. After that each buffer needs only its [handle](PoolBuffer::handle).
impl MemoryPool {
    /// A new pool on `gpu` that can be [exported](Self::export). A default pool cannot.
    ///
    /// If the device has no such pools, the error is [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn shareable(gpu: &Gpu) -> Result<Self> {
        Self::get(gpu, Kind::Shareable, |pool| {
            let types = Attribute::MemoryPoolHandleTypes.of(gpu.device())? as u32;
            ensure!(
                types & FILE_DESCRIPTOR != 0,
                unsupported "this device cannot share a memory pool as a file descriptor"
            );
            create(pool, gpu.device(), FILE_DESCRIPTOR)
        })
    }

    /// What another process needs for [`import`](Self::import).
    pub fn export(&self) -> Result<OwnedFd> {
        self.require_shareable()?;
        // SAFETY: the pool is alive, and for this type of handle the call writes a new descriptor.
        let export = || unsafe {
            shareable::exported(|place| {
                calls::cuMemPoolExportToShareableHandle(place, self.handle, FILE_DESCRIPTOR, 0)
            })
        };
        self.home.enter(export).context("exporting a memory pool")
    }

    /// Another process's pool, whose memory is on `gpu`. Only that device has access to it at first.
    pub fn import(gpu: &Gpu, descriptor: BorrowedFd<'_>) -> Result<Self> {
        Self::get(gpu, Kind::Imported, |pool| {
            // SAFETY: it writes one handle, and refuses a descriptor that is not a pool's.
            shareable::imported(descriptor, |shared| unsafe {
                calls::cuMemPoolImportFromShareableHandle(pool, shared, FILE_DESCRIPTOR, 0)
            })
            .context("importing another process's memory pool")
        })
    }

    /// Another process's buffer, from the pool that this one was imported from. Dropping it frees it
    /// here, in `stream`, and waits for that.
    ///
    /// # Safety
    ///
    /// `handle` is unchanged from [`PoolBuffer::handle`], and that buffer outlives the result. No
    /// other process, and no other import of it, writes the buffer while a kernel has it as a `View`.
    pub unsafe fn open<'a, T: Element>(
        &'a self,
        handle: ipc::Handle,
        stream: &'a Stream,
    ) -> Result<PoolBuffer<'a, T>> {
        ensure!(
            self.kind == Kind::Imported,
            "only an imported pool can open another process's buffer";
            fix "import the pool that the buffer came from"
        );
        let ipc::Handle { mut raw, bytes } = handle;
        let mut address = 0;
        self.home.enter(|| {
            // SAFETY: the pool is alive, the caller vouches for the handle, and it writes one address.
            unsafe { calls::cuMemPoolImportPointer(&mut address, self.handle, &mut raw) }
                .result()
                .context("opening a buffer of another process's pool")
        })?;
        // SAFETY: it has just been imported, and the caller vouches for its size.
        Ok(unsafe { PoolBuffer::new(address, bytes, self, stream) })
    }

    fn require_shareable(&self) -> Result<()> {
        ensure!(
            self.kind == Kind::Shareable,
            "this pool and its buffers cannot be exported";
            fix "make the pool with `MemoryPool::shareable`"
        );
        Ok(())
    }
}

impl<T: Element> PoolBuffer<'_, T> {
    /// What a process that has imported the pool needs for [`MemoryPool::open`].
    pub fn handle(&self) -> Result<ipc::Handle> {
        self.pool.require_shareable()?;
        let mut raw = IpcHandle([0; 64]);
        // SAFETY: it writes one handle.
        let export =
            || Ok(unsafe { calls::cuMemPoolExportPointer(&mut raw, self.address) }.result()?);
        self.pool.home.enter(export)?;
        Ok(ipc::Handle { raw, bytes: self.bytes })
    }
}
