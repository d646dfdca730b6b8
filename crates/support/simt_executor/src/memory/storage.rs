//! The host's bytes behind device memory and shared memory.

use std::alloc::{self, Layout};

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
}

impl Storage {
    pub(crate) fn new(size: usize, align: usize) -> Option<Self> {
        let layout =
            Layout::from_size_align(size.max(1).checked_next_multiple_of(4)?, align).ok()?;
        // SAFETY: the size is at least 4.
        let address = unsafe { alloc::alloc(layout) }.expose_provenance();
        (address != 0).then(|| {
            let mut storage = Self { address, layout };
            storage.poison();
            storage
        })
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
        // SAFETY: `new` allocated this address with this layout.
        unsafe { alloc::dealloc(std::ptr::with_exposed_provenance_mut(self.address), self.layout) };
    }
}
