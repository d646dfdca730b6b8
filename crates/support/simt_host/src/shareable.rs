//! The file descriptors by which the driver shares memory and pools between processes.

use std::ffi::c_void;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use cuda_loader::Status;

use crate::{Error, Result};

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

/// Calls `import` with the descriptor as the driver takes it: the number in the place of a pointer.
pub(crate) fn imported(
    descriptor: BorrowedFd<'_>,
    import: impl FnOnce(*mut c_void) -> Status,
) -> Result<()> {
    // The driver takes descriptor 0 for a null pointer. A copy never has that number.
    let copy = descriptor.try_clone_to_owned().map_err(Error::other)?;
    Ok(import(std::ptr::without_provenance_mut(copy.as_raw_fd() as usize)).result()?)
}
