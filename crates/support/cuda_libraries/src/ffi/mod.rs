//! Declares a library's functions and types, in such a way that a test can hold them against its header.

mod declare;
#[cfg(test)]
pub(crate) mod header;

use std::ffi::c_void;

pub(crate) use declare::{enums, functions, newtypes, structs};
use simt_host::{Error, ErrorKind, Result};

use crate::{CallError, Library};

newtypes! {
    cudaStream_t(*mut c_void);
    /// C's `long long`, which is another type than `int64_t`.
    LongLong(i64) = "long long";
    UnsignedLongLong(u64) = "unsigned long long";
}

/// The function `name` of a library that has been loaded.
///
/// # Safety
///
/// `F` is its type.
#[cold]
pub(crate) unsafe fn find<F: Copy>(library: Library, name: &str) -> Result<F> {
    // SAFETY: the caller's promise.
    let function = library.loaded().and_then(|loaded| unsafe { loaded.function(name) });
    function.ok_or_else(|| {
        let loaded = library.loaded().map(|loaded| format!(" {loaded}")).unwrap_or_default();
        Error::new(ErrorKind::Unsupported, format!("{library}{loaded} has no `{name}`"))
            .with_fix("set CUDA_PATH to a toolkit of CUDA 12.9 or 13.0")
    })
}

/// What `function` meant by a `status` other than 0.
#[cold]
pub(crate) fn judge(
    library: Library,
    function: &'static str,
    status: i32,
    names: &[(&'static str, i32)],
) -> Result<()> {
    // NPP's positive statuses are warnings, after which the result stands.
    if library == Library::Npp && status > 0 {
        return Ok(());
    }
    let status_name = names.iter().find(|(_, number)| *number == status).map(|(name, _)| *name);
    Err(CallError { library, function, status, status_name }.into())
}
