//! Turns an error into words that name the cause and the fix.

use std::fmt;

use cuda_loader::DriverError;
use cust::error::CudaError;
use simt_host::__private::Anyhow;
use simt_host::{Error, ErrorKind};

use crate::usage::Usage;

/// An error that means "this cannot run here" and not "this is wrong". The sample exits with 2.
///
/// ```
/// fn peer_copy(gpus: usize) -> harness::Result<()> {
///     anyhow::ensure!(gpus >= 2, harness::Waived::because("it needs two GPUs"));
///     Ok(())
/// }
/// assert!(peer_copy(1).unwrap_err().is::<harness::Waived>());
/// ```
#[derive(Debug)]
pub struct Waived(String);

impl Waived {
    /// A waiver, with what is lacking.
    pub fn because(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

impl fmt::Display for Waived {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Waived {}

/// An error of `simt_host` as this crate's functions give it: a [`Waived`] for what is unsupported,
/// and otherwise its own cause, so that a caller can downcast to that.
pub(crate) fn lift(error: Error) -> anyhow::Error {
    if error.kind() == ErrorKind::Unsupported && error.driver_error().is_none() {
        let reason = error.fixes().iter().fold(error.problem(), |text, fix| text + "; " + fix);
        return Waived::because(reason).into();
    }
    let cause = (error.into_cause().map(|(actions, Anyhow(cause))| (actions, cause)))
        .or_else(|error| error.into_cause::<DriverError>().map(erase))
        .or_else(|error| error.into_cause::<CudaError>().map(erase));
    match cause {
        Ok((actions, cause)) => actions.into_iter().rev().fold(cause, anyhow::Error::context),
        Err(error) => error.into(),
    }
}

fn erase<E: Into<anyhow::Error>>(
    (actions, cause): (Vec<String>, E),
) -> (Vec<String>, anyhow::Error) {
    (actions, cause.into())
}

/// Takes out an error that has passed through a call of `simt_host`, such as a scope.
pub(crate) fn unwrapped(error: anyhow::Error) -> anyhow::Error {
    let has_no_context = error.chain().len() == 1;
    if has_no_context { error.downcast().map_or_else(|error| error, lift) } else { error }
}

/// A missing call whose error was dropped, as cust does in places.
pub(crate) fn unnoticed() -> Option<anyhow::Error> {
    cuda_loader::failures().into_iter().find(DriverError::is_missing).map(Into::into)
}

/// The reason, if `error` waives the sample.
pub(crate) fn waiver(error: &anyhow::Error) -> Option<String> {
    let unsupported = |error: &Error| {
        // For a missing call, the fix says it all.
        let reason = || match error.fixes().first() {
            Some(fix) if error.driver_error().is_some_and(|error| error.is_missing()) => {
                fix.clone()
            }
            Some(fix) => format!("{}; {fix}", error.problem()),
            None => error.problem(),
        };
        (error.kind() == ErrorKind::Unsupported).then(reason)
    };
    let waived = error.downcast_ref::<Waived>().map(ToString::to_string);
    waived.or_else(|| with_diagnosis(error, unsupported).flatten())
}

/// The error's chain of causes, and its fixes.
pub(crate) fn explain(error: &anyhow::Error, usage: &Usage) -> String {
    const CHECK: &str =
        "run it with `--check`, and the CPU device will say which thread went wrong and where";
    let words = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<Error>() {
        Some(error) => error.problem(),
        None => driver_error(cause).map_or_else(|| cause.to_string(), |error| error.to_string()),
    };
    let fixes = |error: &Error| {
        let mut fixes = error.fixes().to_vec();
        if let (ErrorKind::KernelFailed, Some(first)) = (error.kind(), fixes.first_mut()) {
            *first = CHECK.into();
        }
        fixes
    };
    let problem = error.chain().map(words).collect::<Vec<_>>().join(": ");
    let fixes = with_diagnosis(error, fixes).unwrap_or_default();
    let problem = match with_diagnosis(error, Error::kind) {
        Some(ErrorKind::OutOfMemory) => problem + &usage.advice_on_memory().unwrap_or_default(),
        _ => problem,
    };
    fixes.iter().fold(problem, |text, fix| format!("{text}\n  fix: {fix}"))
}

/// Gives `read` what `simt_host` makes of the first cause that it knows.
fn with_diagnosis<R>(error: &anyhow::Error, read: impl Fn(&Error) -> R) -> Option<R> {
    error.chain().find_map(|cause| match cause.downcast_ref::<Error>() {
        Some(error) => Some(read(error)),
        None => driver_error(cause).map(|error| read(&error.into())),
    })
}

/// The call and the true code behind a cause. cust's errors have neither, but the loader saw both.
fn driver_error(cause: &(dyn std::error::Error + 'static)) -> Option<DriverError> {
    let from_cust = || {
        let &error = cause.downcast_ref::<CudaError>()?;
        let failures = cuda_loader::failures();
        let same_code = failures.iter().rfind(|failure| failure.code().0 == error as u32);
        same_code.or(failures.last().filter(|_| error == CudaError::UnknownError)).copied()
    };
    cause.downcast_ref::<DriverError>().copied().or_else(from_cust)
}
