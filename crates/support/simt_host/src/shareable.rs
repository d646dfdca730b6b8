//! The file descriptors by which the driver shares memory and pools between processes.

use std::ffi::c_void;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use cuda_loader::Status;

use crate::Result;

/// Calls `export` with the place for a descriptor, and takes charge of that.
///
/// # Safety
///
/// If `export` succeeds, it has written a new descriptor there.
pub(crate) unsafe fn exported(export: impl FnOnce(*mut c_void) -> Status) -> Result<OwnedFd> {
    let mut descriptor = -1;
    export((&raw mut descriptor).cast()).result()?;
    // SAFETY: the caller's promise.
    Ok(unsafe { OwnedFd::from_raw_fd(descriptor) })
}

/// To import one, the driver takes the number itself in the place of a pointer.
pub(crate) fn as_pointer(descriptor: BorrowedFd<'_>) -> *mut c_void {
    std::ptr::without_provenance_mut(descriptor.as_raw_fd() as usize)
}
