//! The driver's error codes, and the ways in which a call fails.

use std::ffi::CStr;
use std::fmt;

/// A `CUresult` other than success, from a driver of any age.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(pub u32);

macro_rules! codes {
    ($($name:ident = $number:literal $text:literal,)*) => {
        impl Code {
            $(
                #[doc = concat!("`CUDA_ERROR_", stringify!($name), "`.")]
                pub const $name: Self = Self($number);
            )*

            #[cfg(test)]
            pub(crate) const NAMED: &[(&str, u32)] = &[$((stringify!($name), $number)),*];

            /// What it means, for the codes that this project acts on.
            pub fn text(self) -> &'static CStr {
                match self {
                    $(Self::$name => $text,)*
                    _ => c"see CUresult in NVIDIA's driver API reference",
                }
            }
        }
    };
}

codes! {
    INVALID_VALUE = 1 c"an argument is out of range",
    OUT_OF_MEMORY = 2 c"not enough memory",
    NOT_INITIALIZED = 3 c"the driver has not been initialised",
    STUB_LIBRARY = 34 c"the library is the toolkit's stub, not a driver",
    DEVICE_UNAVAILABLE = 46 c"the GPU is busy, or closed to this process",
    NO_DEVICE = 100 c"there is no GPU",
    INVALID_DEVICE = 101 c"there is no such device",
    INVALID_IMAGE = 200 c"the driver cannot read the GPU code",
    INVALID_CONTEXT = 201 c"this thread has no current context",
    NO_BINARY_FOR_GPU = 209 c"the code is not for this GPU",
    ECC_UNCORRECTABLE = 214 c"the GPU's memory had an error that ECC could not correct",
    PEER_ACCESS_UNSUPPORTED = 217 c"these devices cannot reach each other's memory",
    INVALID_PTX = 218 c"the PTX did not compile",
    UNSUPPORTED_PTX_VERSION = 222 c"the PTX is newer than the driver",
    INVALID_HANDLE = 400 c"the handle is destroyed, unused or of another context",
    ILLEGAL_STATE = 401 c"the object is not in a state for this call",
    NOT_FOUND = 500 c"there is no such symbol",
    NOT_READY = 600 c"the work has not finished",
    ILLEGAL_ADDRESS = 700 c"a kernel used an invalid address",
    LAUNCH_OUT_OF_RESOURCES = 701 c"a block needs more registers than there are",
    LAUNCH_TIMEOUT = 702 c"a kernel ran past the GPU's time limit",
    PEER_ACCESS_ALREADY_ENABLED = 704 c"peer access is on already",
    PEER_ACCESS_NOT_ENABLED = 705 c"peer access is not on",
    ASSERT = 710 c"a kernel panicked or indexed out of bounds",
    HOST_MEMORY_ALREADY_REGISTERED = 712 c"the host memory is already registered",
    HOST_MEMORY_NOT_REGISTERED = 713 c"the host memory is not registered",
    MISALIGNED_ADDRESS = 716 c"a kernel used a misaligned address",
    LAUNCH_FAILED = 719 c"a kernel failed",
    COOPERATIVE_LAUNCH_TOO_LARGE = 720 c"the grid is too large to be resident at once",
    NOT_PERMITTED = 800 c"the call is not permitted here",
    NOT_SUPPORTED = 801 c"the call is not supported",
    SYSTEM_NOT_READY = 802 c"the system's GPU services, such as the fabric manager, are not running",
    SYSTEM_DRIVER_MISMATCH = 803 c"the driver's library and its kernel module are of different versions",
    COMPAT_NOT_SUPPORTED_ON_DEVICE = 804 c"the forward-compatibility driver does not support this GPU",
    MPS_CONNECTION_FAILED = 805 c"the MPS server cannot be reached",
    CDP_NOT_SUPPORTED = 811 c"dynamic parallelism is not supported here, as under MPS",
    STREAM_CAPTURE_UNSUPPORTED = 900 c"the call cannot be captured in a graph",
    STREAM_CAPTURE_UNJOINED = 904 c"a stream that joined the capture was not waited for",
    GRAPH_EXEC_UPDATE_FAILURE = 910 c"the new graph differs in more than its parameters",
    UNKNOWN = 999 c"the driver gives no reason",
}

impl Code {
    /// What to do about it, if the cause is in the machine and not in the program.
    pub fn fix_for_machine(self) -> Option<&'static str> {
        Some(match self {
            Self::STUB_LIBRARY => {
                "take the toolkit's `stubs` folder out of LD_LIBRARY_PATH and the loader's \
                 configuration; a container also needs `--gpus all`"
            }
            Self::DEVICE_UNAVAILABLE => {
                "see `nvidia-smi` for its compute mode and for the process that holds it"
            }
            Self::ECC_UNCORRECTABLE => {
                "take the GPU out of service, and see `nvidia-smi -q -d ECC,ROW_REMAPPER`"
            }
            Self::LAUNCH_TIMEOUT => "use a smaller size, or a GPU that drives no display",
            Self::SYSTEM_NOT_READY => "start `nvidia-fabricmanager`, of the driver's own version",
            Self::COMPAT_NOT_SUPPORTED_ON_DEVICE => {
                "take the `cuda-compat` folder out of LD_LIBRARY_PATH and the loader's \
                 configuration, so that the host's own driver is used"
            }
            Self::MPS_CONNECTION_FAILED => {
                "start `nvidia-cuda-mps-control`, or correct CUDA_MPS_PIPE_DIRECTORY"
            }
            Self::CDP_NOT_SUPPORTED => "run it outside MPS",
            _ => return None,
        })
    }

    /// The code itself if CUDA 11.4, and so cust, has it. Otherwise [`UNKNOWN`](Self::UNKNOWN).
    pub(crate) fn known_to_cust(self) -> Self {
        match self.0 {
            1..=8 | 34 | 100..=102 | 200..=202 | 205..=224 | 300..=304 | 400 | 401 | 500 | 600 => {
                self
            }
            700..=705 | 708..=720 | 800..=809 | 900..=911 => self,
            _ => Self::UNKNOWN,
        }
    }
}

/// What a [`Driver`](crate::Driver) answers to a call.
pub type Outcome = Result<(), Refusal>;

/// Why a driver did not do what it was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The call failed.
    Failed(Code),
    /// This driver does not have the call, or not with these arguments.
    Missing,
}

impl From<Code> for Refusal {
    fn from(code: Code) -> Self {
        Self::Failed(code)
    }
}

/// A driver call that did not succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DriverError {
    /// The call's name.
    pub call: &'static str,
    /// The driver's answer.
    pub refusal: Refusal,
}

impl DriverError {
    /// The driver's own code. For a missing call it is [`Code::NOT_SUPPORTED`].
    pub fn code(&self) -> Code {
        match self.refusal {
            Refusal::Failed(code) => code,
            Refusal::Missing => Code::NOT_SUPPORTED,
        }
    }

    /// Whether the driver lacks the call.
    pub fn is_missing(&self) -> bool {
        self.refusal == Refusal::Missing
    }
}

impl fmt::Display for DriverError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.refusal {
            Refusal::Missing => write!(f, "the driver has no `{}`", self.call),
            Refusal::Failed(code) => {
                write!(
                    f,
                    "`{}` failed with error {}: {}",
                    self.call,
                    code.0,
                    code.text().to_string_lossy()
                )
            }
        }
    }
}

impl std::error::Error for DriverError {}
