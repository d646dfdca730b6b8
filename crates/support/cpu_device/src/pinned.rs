//! Page-locked host memory. Here it is ordinary memory, but only copies to it are asynchronous.

use std::alloc::{self, Layout};
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ops::Range;

use cuda_loader::{Code, Outcome, Refusal};
use parking_lot::Mutex;
use simt_executor::{POISON, page_bytes};

/// By start: the end, and the layout if the driver allocated it.
#[derive(Default)]
pub(crate) struct Pinned(Mutex<BTreeMap<usize, (usize, Option<Layout>)>>);

impl Pinned {
    pub(crate) fn allocate(&self, bytes: usize) -> Result<*mut c_void, Refusal> {
        let layout = Layout::from_size_align(bytes.max(1), page_bytes())
            .map_err(|_| Code::OUT_OF_MEMORY)?
            .pad_to_align();
        // SAFETY: the size is at least a page.
        let start = unsafe { alloc::alloc(layout) }.cast::<u32>();
        if start.is_null() {
            return Err(Code::OUT_OF_MEMORY.into());
        }
        for word in 0..layout.size() / 4 {
            // SAFETY: the word is inside the allocation.
            unsafe { start.add(word).write(POISON) };
        }
        self.0.lock().insert(start.expose_provenance(), (start.addr() + bytes, Some(layout)));
        Ok(start.cast())
    }

    /// Returns false if `start` is not a live result of [`allocate`](Self::allocate).
    pub(crate) fn free(&self, start: *mut c_void) -> bool {
        let mut ranges = self.0.lock();
        let Some(&(_, Some(layout))) = ranges.get(&start.addr()) else { return false };
        ranges.remove(&start.addr());
        // SAFETY: `allocate` made it with this layout, and it has just left the table.
        unsafe { alloc::dealloc(start.cast(), layout) };
        true
    }

    pub(crate) fn register(&self, bytes: Range<usize>) -> Outcome {
        let mut ranges = self.0.lock();
        if bytes.start == 0 || bytes.is_empty() {
            return Err(Code::INVALID_VALUE.into());
        }
        if ranges.range(..bytes.end).next_back().is_some_and(|(_, (end, _))| *end > bytes.start) {
            return Err(Code::HOST_MEMORY_ALREADY_REGISTERED.into());
        }
        ranges.insert(bytes.start, (bytes.end, None));
        Ok(())
    }

    pub(crate) fn unregister(&self, start: usize) -> Outcome {
        let mut ranges = self.0.lock();
        let removed = ranges.extract_if(start..=start, |_, (_, layout)| layout.is_none()).next();
        removed.map(drop).ok_or(Code::HOST_MEMORY_NOT_REGISTERED.into())
    }

    /// For the start of a page-locked range, whether the driver allocated it, in whole pages.
    pub(crate) fn is_allocated(&self, start: usize) -> Option<bool> {
        self.0.lock().get(&start).map(|(_, layout)| layout.is_some())
    }

    /// The end of the page-locked range that `address` is in.
    pub(crate) fn end_of(&self, address: usize) -> Option<usize> {
        self.0
            .lock()
            .range(..=address)
            .next_back()
            .map(|(_, (end, _))| *end)
            .filter(|&end| address < end)
    }
}
