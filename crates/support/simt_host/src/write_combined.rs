//! Page-locked memory that the host's caches leave alone.

use std::ops::{Deref, DerefMut};

use cuda_loader::calls;
use cust::context::CurrentContext;
use simt::Element;

use crate::backend::Home;
use crate::error::{Context, Result};

/// Page-locked memory for uploads. A device reads it without asking the host's caches, which can be
/// faster. The host writes it quickly in order, and reads it very slowly.
#[derive(Debug)]
pub struct WriteCombined<T: Element> {
    start: *mut T,
    len: usize,
    home: Home,
}

impl<T: Element> WriteCombined<T> {
    /// Allocates `len` copies of `value`, with `cuMemHostAlloc`.
    pub fn new(value: T, len: usize) -> Result<Self> {
        const PORTABLE_AND_WRITE_COMBINED: u32 = 1 | 4;
        let bytes = len.saturating_mul(size_of::<T>()).max(1);
        let mut start = std::ptr::null_mut();
        let home = lasting_context()?;
        home.enter(|| {
            // SAFETY: it writes one pointer.
            let status =
                unsafe { calls::cuMemHostAlloc(&mut start, bytes, PORTABLE_AND_WRITE_COMBINED) };
            status.result().context("allocating write-combined memory")
        })?;
        let start = start.cast::<T>();
        // SAFETY: each is an element of the allocation, whose start suits any type.
        (0..len).for_each(|index| unsafe { start.add(index).write(value) });
        Ok(Self { start, len, home })
    }
}

/// The current device's primary context, held for good. Memory is freed with its context, so in any
/// other it could be gone while the host still has a slice of it.
fn lasting_context() -> Result<Home> {
    Home::current()?.enter(|| {
        std::mem::forget(cust::context::Context::new(CurrentContext::get_device()?)?);
        Home::current()
    })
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

impl<T: Element> AsRef<[T]> for WriteCombined<T> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T: Element> AsMut<[T]> for WriteCombined<T> {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<T: Element> Drop for WriteCombined<T> {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it, and no copy is in flight any more.
        self.home.release_when_idle(|| unsafe { calls::cuMemFreeHost(self.start.cast()) });
    }
}
