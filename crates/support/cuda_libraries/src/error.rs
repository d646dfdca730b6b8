//! What a library's failure, and a refused argument, turn into.

use std::fmt;

use simt_host::{Error, ErrorKind, Result};

use crate::Library;

/// A library's function that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallError {
    /// Whose it is.
    pub library: Library,
    /// Its name, such as `cublasSgemm_v2`.
    pub function: &'static str,
    /// What it returned.
    pub status: i32,
    /// The header's name for that, if it is known here.
    pub status_name: Option<&'static str>,
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { function, status, .. } = self;
        match self.status_name {
            Some(name) => write!(f, "{function} failed with {name} ({status})"),
            None => write!(f, "{function} failed with status {status}"),
        }
    }
}

impl std::error::Error for CallError {}

impl From<CallError> for Error {
    fn from(error: CallError) -> Self {
        let name = error.status_name.unwrap_or_default();
        if name.contains("ALLOC") {
            Self::new(ErrorKind::OutOfMemory, error).with_fix("use a smaller size")
        } else if name.ends_with("ARCH_MISMATCH") {
            let fix = format!("install a release of {} that supports this GPU", error.library);
            Self::new(ErrorKind::Unsupported, error).with_fix(fix)
        } else {
            Self::new(ErrorKind::Library, error)
        }
    }
}

/// A size as the `int` that most functions take. `what` names it, as in "the number of rows".
#[inline(always)]
pub(crate) fn int(size: usize, what: &str) -> Result<i32> {
    require!(
        size <= i32::MAX as usize,
        "{what} is {size}, and the library counts only up to {}", i32::MAX;
        fix "do the work in parts"
    );
    Ok(size as i32)
}

/// It is out of line, to keep the checks of a call small. The library's own code pushes them out of
/// the instruction cache each time.
#[cold]
#[inline(never)]
pub(crate) fn refusal(problem: fmt::Arguments<'_>, fix: fmt::Arguments<'_>) -> Error {
    Error::invalid_argument(problem.to_string(), fix.to_string())
}

/// Refuses an argument unless the condition holds.
macro_rules! require {
    ($holds:expr, $problem:literal $(, $value:expr)*; fix $fix:literal) => {
        if !$holds {
            return Err($crate::error::refusal(format_args!($problem $(, $value)*), format_args!($fix)));
        }
    };
}
pub(crate) use require;

#[test]
fn a_failure_keeps_its_function_and_gets_the_kind_of_its_status() {
    for (status_name, kind) in [
        (Some("CUFFT_ALLOC_FAILED"), ErrorKind::OutOfMemory),
        (Some("CUBLAS_STATUS_ARCH_MISMATCH"), ErrorKind::Unsupported),
        // A wrong argument gives this one too, and must not waive a sample.
        (Some("CUBLAS_STATUS_NOT_SUPPORTED"), ErrorKind::Library),
        (None, ErrorKind::Library),
    ] {
        let cause = CallError { library: Library::Cublas, function: "f", status: 3, status_name };
        let error = Error::from(cause);
        assert_eq!((error.kind(), error.cause_as()), (kind, Some(&cause)));
    }
}
