//! The host's bytes behind device memory and shared memory.

use std::alloc::{self, Layout};
use std::any::Any;
use std::ops::Range;

/// What fills new memory. It is a NaN as an `f32` and, doubled, as an `f64`, and no likely integer.
pub const POISON: u32 = 0xfffa_dead;

/// The size of the host's pages.
pub fn page_bytes() -> usize {
    cfg_select! {
        // SAFETY: it only answers.
        unix => { unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize } }
        _ => { 4096 }
    }
}

/// Owned, poisoned, aligned bytes.
#[derive(Debug)]
pub(crate) struct Storage {
    address: usize,
    layout: Layout,
    /// What owns the bytes, if the allocator did not give them.
    keeper: Option<Box<dyn Any + Send + Sync>>,
}

impl Storage {
    pub(crate) fn new(size: usize, align: usize) -> Option<Self> {
        let layout =
            Layout::from_size_align(size.max(1).checked_next_multiple_of(4)?, align).ok()?;
        // SAFETY: the size is at least 4.
        let address = unsafe { alloc::alloc(layout) }.expose_provenance();
        (address != 0).then(|| {
            let mut storage = Self { address, layout, keeper: None };
            storage.poison();
            storage
        })
    }

    /// `bytes` as they are, which last as long as `keeper` does.
    pub(super) fn kept_by(keeper: Box<dyn Any + Send + Sync>, bytes: Range<usize>) -> Option<Self> {
        let layout = Layout::array::<u8>(bytes.len()).ok()?;
        Some(Self { address: bytes.start, layout, keeper: Some(keeper) })
    }

    pub(crate) fn address(&self) -> usize {
        self.address
    }

    pub(super) fn size(&self) -> usize {
        self.layout.size()
    }

    pub(crate) fn poison(&mut self) {
        let words = std::ptr::with_exposed_provenance_mut::<u32>(self.address);
        for word in 0..self.layout.size() / 4 {
            // SAFETY: the word is inside the allocation, which every caller aligns to 16 or more.
            unsafe { words.add(word).write(POISON) };
        }
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        if self.keeper.is_some() {
            return;
        }
        // SAFETY: `new` allocated this address with this layout.
        unsafe { alloc::dealloc(std::ptr::with_exposed_provenance_mut(self.address), self.layout) };
    }
}
