//! Memory from a pool.

use std::ops::{Deref, DerefMut};

use cuda_loader::calls;
use cust::memory::{DevicePointer, DeviceSlice};
use cust::stream::Stream;
use simt::Element;

use super::{Kind, MemoryPool};
use crate::error::{Context, Result, ensure};
use crate::graph;

/// Device memory from a [`MemoryPool`]. It is a kernel's argument as a `DeviceBuffer` is.
///
/// Dropping it queues the free in its stream, and does not wait for the device.
#[derive(Debug)]
pub struct PoolBuffer<'a, T: Element> {
    elements: DeviceSlice<T>,
    /// What was allocated. `elements` is lent out, and could be replaced.
    pub(super) address: u64,
    #[cfg_attr(not(unix), allow(dead_code))]
    pub(super) bytes: usize,
    pub(super) pool: &'a MemoryPool,
    stream: &'a Stream,
}

impl MemoryPool {
    /// Allocates `len` elements in `stream`, at least one. They hold garbage.
    ///
    /// It waits until the stream has reached the allocation, so that any stream, device or process may
    /// then use it. To run ahead of the device, use cust's `uninitialized_async`, which is `unsafe`.
    pub fn allocate<'a, T: Element>(
        &'a self,
        len: usize,
        stream: &'a Stream,
    ) -> Result<PoolBuffer<'a, T>> {
        let bytes = len.saturating_mul(size_of::<T>());
        ensure!(bytes > 0, "an empty buffer cannot come from a pool");
        ensure!(
            self.kind != Kind::Imported,
            "an imported pool cannot allocate";
            fix "allocate in the process that made the pool, and import the buffer"
        );
        ensure!(
            !graph::thread_is_capturing(),
            "a safe allocation waits for its stream, and work that is captured does not run";
            fix "in a capture, use cust's `uninitialized_async`"
        );
        self.home.enter(|| {
            let mut address = 0;
            // SAFETY: the pool and the stream are alive, and the call writes one address.
            unsafe {
                calls::cuMemAllocFromPoolAsync(
                    &mut address,
                    bytes,
                    self.handle,
                    stream.as_inner().cast(),
                )
            }
            .result()
            .with_context(|| format!("allocating {bytes} bytes from a pool"))?;
            // SAFETY: those bytes are new, and the stream reaches them before the buffer is handed out.
            let buffer = unsafe { PoolBuffer::new(address, bytes, self, stream) };
            stream.synchronize()?;
            Ok(buffer)
        })
    }
}

impl<'a, T: Element> PoolBuffer<'a, T> {
    /// # Safety
    ///
    /// `pool` has allocated or imported `bytes` at `address`, and nothing else in this process frees them.
    pub(super) unsafe fn new(
        address: u64,
        bytes: usize,
        pool: &'a MemoryPool,
        stream: &'a Stream,
    ) -> Self {
        let len = bytes / size_of::<T>().max(1);
        // SAFETY: the caller vouches for the size, and any bytes are valid elements.
        let elements =
            unsafe { DeviceSlice::from_raw_parts(DevicePointer::from_raw(address), len) };
        Self { elements, address, bytes, pool, stream }
    }
}

impl<T: Element> Deref for PoolBuffer<'_, T> {
    type Target = DeviceSlice<T>;

    fn deref(&self) -> &DeviceSlice<T> {
        &self.elements
    }
}

impl<T: Element> DerefMut for PoolBuffer<'_, T> {
    fn deref_mut(&mut self) -> &mut DeviceSlice<T> {
        &mut self.elements
    }
}

impl<T: Element> Drop for PoolBuffer<'_, T> {
    fn drop(&mut self) {
        let _ = self.pool.home.enter(|| {
            // SAFETY: every scope that used the buffer has waited, and the stream waits for the default
            // one, where cust's own fills and copies are.
            unsafe { calls::cuMemFreeAsync(self.address, self.stream.as_inner().cast()) }
                .result()?;
            // The exporter may free its buffer only once this free has run.
            if self.pool.kind == Kind::Imported {
                self.stream.synchronize()?;
            }
            Ok(())
        });
    }
}
