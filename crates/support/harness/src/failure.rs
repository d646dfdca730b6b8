//! Turns an error into words that name the cause and the fix.

use std::fmt;

use cuda_loader::{Code, DriverError};
use cust::error::CudaError;

use crate::selection::cpu_driver;
use crate::stack;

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

/// The reason, if `error` waives the sample.
pub(crate) fn waiver(error: &anyhow::Error) -> Option<String> {
    let missing = error.chain().filter_map(driver_error).find(DriverError::is_missing);
    error
        .downcast_ref::<Waived>()
        .map(ToString::to_string)
        .or(missing.map(|missing| lacks(missing.call)))
}

/// The waiver for a missing call whose error was dropped, as cust does in places.
pub(crate) fn unnoticed_waiver() -> Option<String> {
    cuda_loader::failures()
        .into_iter()
        .find(DriverError::is_missing)
        .map(|missing| lacks(missing.call))
}

fn lacks(call: &str) -> String {
    match cpu_driver() {
        Some(_) => format!(
            "the CPU device does not implement this use of `{call}`; run the sample on a GPU"
        ),
        None => format!("the NVIDIA driver is too old to have `{call}`; update it"),
    }
}

/// The error's chain of causes, and advice where the driver's code suggests some.
pub(crate) fn explain(error: &anyhow::Error) -> String {
    let words =
        |cause| driver_error(cause).map_or_else(|| cause.to_string(), |error| error.to_string());
    let mut text = error.chain().map(words).collect::<Vec<_>>().join(": ");
    let fix = error.chain().find_map(driver_error).and_then(|error| match error.code() {
        Code::OUT_OF_MEMORY => Some("use a smaller size, or stop other programs that hold memory"),
        Code::ASSERT | Code::ILLEGAL_ADDRESS | Code::MISALIGNED_ADDRESS | Code::LAUNCH_FAILED => {
            Some("run it with `--check`, and the CPU device will say which thread went wrong and where")
        }
        Code::LAUNCH_OUT_OF_RESOURCES => Some("use fewer threads in a block, or give the kernel a `max_threads`"),
        Code::COOPERATIVE_LAUNCH_TOO_LARGE => Some("launch no more blocks than `resident_blocks` gives"),
        Code::INVALID_VALUE if error.call.starts_with("cuLaunch") => {
            Some("keep the grid, the block and its shared memory above zero and within the device's limits")
        }
        _ => None,
    });
    if let Some(fix) = fix {
        text += &format!("\n  fix: {fix}");
    }
    let is_bad_address = |error: DriverError| error.code() == Code::ILLEGAL_ADDRESS;
    if error.chain().filter_map(driver_error).any(is_bad_address)
        && let Some(fix) = stack::advice()
    {
        text += &format!("\n  fix: {fix}");
    }
    text
}

/// The call and the true code behind a cause. cust's errors have neither, but the loader saw both.
fn driver_error(cause: &(dyn std::error::Error + 'static)) -> Option<DriverError> {
    let from_cust = || {
        let (&error, failures) = (cause.downcast_ref::<CudaError>()?, cuda_loader::failures());
        let same_code = failures.iter().rfind(|failure| failure.code().0 == error as u32);
        same_code.or(failures.last().filter(|_| error == CudaError::UnknownError)).copied()
    };
    cause.downcast_ref::<DriverError>().copied().or_else(from_cust)
}
