//! Damages one element of a result, to show that the host's check would notice.

use std::ptr::with_exposed_provenance_mut as pointer;

use simt_executor::Extent;

/// What an argument held before its kernel ran.
pub(crate) struct Snapshot<'a> {
    extent: &'a Extent,
    before: Vec<u8>,
}

impl<'a> Snapshot<'a> {
    /// # Safety
    ///
    /// While the snapshot lives the bytes stay allocated, and only the kernel uses them.
    pub(crate) unsafe fn take(extent: &'a Extent) -> Self {
        let start = pointer::<u8>(extent.bytes.start);
        let len = extent.bytes.len();
        // SAFETY: the caller's promise, and the kernel has not started.
        Self { extent, before: unsafe { std::slice::from_raw_parts(start, len) }.to_vec() }
    }

    /// Damages a number that the kernel changed, from the middle on. What it left alone stays right.
    pub(crate) fn damage_one_change(self) {
        let start = pointer::<u8>(self.extent.bytes.start);
        let len = self.before.len();
        // SAFETY: the promise made to `take`, and the kernel has ended.
        let after = unsafe { std::slice::from_raw_parts_mut(start, len) };
        let changed = (len / 2..len).chain(0..len / 2).find(|&at| after[at] != self.before[at]);
        if let Some(at) = changed {
            // Its top byte, so that no tolerance hides the change. A download flips another bit,
            // and the 1 stays if a second kernel flips this one back, so nothing cancels.
            let top = &mut after[at | (self.extent.align.min(8) - 1)];
            *top = (*top ^ 0x20).wrapping_add(1);
        }
    }
}

/// Damages the top byte of a number in the middle of a download, so that no tolerance hides the change.
///
/// # Safety
///
/// The `len` bytes at `start` are writable.
pub(crate) unsafe fn damage_download(start: usize, len: usize) {
    if let Some(last) = len.checked_sub(1) {
        // SAFETY: the byte is one of the caller's.
        unsafe { *pointer::<u8>(start + ((len / 2) | 7).min(last)) ^= 0x40 };
    }
}
