//! Page-locked memory that the host's caches leave alone.

use std::ops::{Deref, DerefMut};

use anyhow::{Context, Result};
use cuda_loader::calls;
use simt::Element;

/// Page-locked memory for uploads. A device reads it without asking the host's caches, which can be
/// faster. The host writes it quickly in order, and reads it very slowly.
#[derive(Debug)]
pub struct WriteCombined<T: Element> {
    start: *mut T,
    len: usize,
}

impl<T: Element> WriteCombined<T> {
    /// Allocates `len` copies of `value`, with `cuMemHostAlloc`.
    pub fn new(value: T, len: usize) -> Result<Self> {
        const WRITE_COMBINED: u32 = 4;
        let (mut start, bytes) = (std::ptr::null_mut(), len.saturating_mul(size_of::<T>()).max(1));
        // SAFETY: it writes one pointer.
        unsafe { calls::cuMemHostAlloc(&mut start, bytes, WRITE_COMBINED) }
            .result()
            .context("allocating write-combined memory")?;
        let start = start.cast::<T>();
        // SAFETY: each is an element of the allocation, whose start suits any type.
        (0..len).for_each(|index| unsafe { start.add(index).write(value) });
        Ok(Self { start, len })
    }
}

impl<T: Element> Deref for WriteCombined<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: `new` allocated and wrote that many.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T: Element> DerefMut for WriteCombined<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: `new` allocated and wrote that many, and this is their only owner.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.len) }
    }
}

impl<T: Element> Drop for WriteCombined<T> {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it, and the driver waits for copies that are in flight.
        let _ = unsafe { calls::cuMemFreeHost(self.start.cast()) };
    }
}
