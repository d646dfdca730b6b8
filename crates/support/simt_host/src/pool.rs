//! The pool that stream-ordered allocations come from.

use cuda_loader::calls::{self, Handle};

use crate::error::{Result, ensure};
use crate::{Attribute, Gpu};

const RELEASE_THRESHOLD: u32 = 4;
const RESERVED_BYTES: u32 = 5;

/// A device's default memory pool, which is behind cust's `uninitialized_async` and `drop_async`.
#[derive(Debug)]
pub struct MemoryPool(Handle);

impl MemoryPool {
    /// The default pool of `gpu`. If the device has no pools, the error is [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn default_of(gpu: &Gpu) -> Result<Self> {
        let supported = Attribute::MemoryPoolsSupported.of(gpu.device())?;
        ensure!(supported != 0, unsupported "this device has no stream-ordered allocator");
        let device = gpu.device().as_raw();
        let mut pool = std::ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuDeviceGetDefaultMemPool(&mut pool, device) }.result()?;
        Ok(Self(pool))
    }

    /// Lets the pool keep this much when the host synchronises. Unused memory beyond it goes back to
    /// the system then, and is slow to get again. It starts at 0.
    pub fn set_release_threshold(&self, mut bytes: u64) -> Result<()> {
        let value = (&raw mut bytes).cast();
        // SAFETY: a default pool is never destroyed, and the threshold is a `u64`.
        Ok(unsafe { calls::cuMemPoolSetAttribute(self.0, RELEASE_THRESHOLD, value) }.result()?)
    }

    /// What [`set_release_threshold`](Self::set_release_threshold) last set.
    pub fn release_threshold(&self) -> Result<u64> {
        self.bytes(RELEASE_THRESHOLD)
    }

    /// How much of the device's memory the pool holds, whether allocated or not.
    pub fn reserved_bytes(&self) -> Result<u64> {
        self.bytes(RESERVED_BYTES)
    }

    fn bytes(&self, attribute: u32) -> Result<u64> {
        let mut bytes = 0u64;
        // SAFETY: every attribute that counts bytes writes one `u64`.
        unsafe { calls::cuMemPoolGetAttribute(self.0, attribute, (&raw mut bytes).cast()) }
            .result()?;
        Ok(bytes)
    }
}
