//! What the driver's codes mean for a program, and what to do about each.

use cuda_loader::calls::NEWEST_CALL;
use cuda_loader::{Code, DriverError};
use cust::error::CudaError;

use super::{Error, ErrorKind};
use crate::attribute::driver_version;
use crate::backend::Backend;
use crate::stack;

impl From<DriverError> for Error {
    fn from(error: DriverError) -> Self {
        Self::new(ErrorKind::Driver, error).explained_by(error)
    }
}

/// cust's errors name no call, and lose the codes that they have no variant for. The loader saw both.
impl From<CudaError> for Error {
    fn from(error: CudaError) -> Self {
        let plain = Self::new(ErrorKind::Driver, error);
        match cuda_loader::last_failure(error as u32) {
            Some(failure) => plain.explained_by(failure),
            // The size in bytes overflowed, so cust did not ask the driver.
            None if error == CudaError::InvalidMemoryAllocation => {
                plain.with_kind(ErrorKind::OutOfMemory).with_fix(USE_LESS_MEMORY)
            }
            None => plain,
        }
    }
}

const USE_LESS_MEMORY: &str = "use a smaller size, or stop other programs that hold memory";

impl Error {
    fn explained_by(mut self, failure: DriverError) -> Self {
        if failure.is_missing() {
            return self.for_missing(failure);
        }
        self.0.driver_error = Some(failure);
        let (kind, fix) = match failure.code() {
            Code::ASSERT
            | Code::ILLEGAL_ADDRESS
            | Code::MISALIGNED_ADDRESS
            | Code::LAUNCH_FAILED => {
                return self.for_kernel(failure.code());
            }
            Code::OUT_OF_MEMORY => (ErrorKind::OutOfMemory, USE_LESS_MEMORY),
            Code::LAUNCH_OUT_OF_RESOURCES => (
                ErrorKind::InvalidArgument,
                "use fewer threads in a block, or give the kernel a `max_threads`",
            ),
            Code::COOPERATIVE_LAUNCH_TOO_LARGE => {
                (ErrorKind::InvalidArgument, "launch no more blocks than `resident_blocks` gives")
            }
            Code::INVALID_VALUE if failure.call.starts_with("cuLaunch") => (
                ErrorKind::InvalidArgument,
                "keep the grid, the block and its shared memory above zero and within the device's limits",
            ),
            Code::INVALID_CONTEXT | Code::NOT_INITIALIZED => (ErrorKind::NoDevice, MAKE_CURRENT),
            code => match code.fix_for_machine() {
                Some(fix) if code == Code::CDP_NOT_SUPPORTED => (ErrorKind::Unsupported, fix),
                Some(fix) => (ErrorKind::Driver, fix),
                None => return self,
            },
        };
        self.with_kind(kind).with_fix(fix)
    }

    fn for_kernel(self, code: Code) -> Self {
        let error = self.with_kind(ErrorKind::KernelFailed);
        if let Some(fault) = Backend::current().cpu().and_then(|driver| driver.fault_so_far()) {
            return error.with_report(fault);
        }
        let error = error.with_fix(
            "run it on the CPU device with its checks on, which says which thread went wrong and where",
        );
        match stack::advice() {
            Some(advice) if code == Code::ILLEGAL_ADDRESS => error.with_fix(advice),
            _ => error,
        }
    }

    /// A driver is called too old only if it is. One that is not, and still lacks a call, is a failure.
    fn for_missing(mut self, failure: DriverError) -> Self {
        self.0.driver_error = Some(failure);
        let call = failure.call;
        if Backend::current().cpu().is_some() {
            let fix = format!("the CPU device does not implement this use of `{call}`; use a GPU");
            return self.with_kind(ErrorKind::Unsupported).with_fix(fix);
        }
        match driver_version() {
            Err(_) => self.with_kind(ErrorKind::NoDevice).with_fix(MAKE_CURRENT),
            Ok(version) if version < NEWEST_CALL => self
                .with_kind(ErrorKind::Unsupported)
                .with_fix(format!("the NVIDIA driver is too old to have `{call}`; update it")),
            Ok((major, minor)) => self.with_fix(format!(
                "a driver for CUDA {major}.{minor} should have it; reinstall the driver, or report this as a bug"
            )),
        }
    }
}

const MAKE_CURRENT: &str = "open a `Gpu` on this thread first, or call its `make_current`";
