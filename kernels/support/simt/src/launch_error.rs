//! The device runtime's errors, for launches and for the streams that they go in.

/// Why a launch from a kernel was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaunchError(pub(crate) u32);

impl LaunchError {
    /// No GPU accepts the [`LaunchConfig`](crate::LaunchConfig).
    pub const INVALID_CONFIGURATION: Self = Self(9);
    /// More launches are waiting than `ResourceLimit::DeviceRuntimePendingLaunchCount` allows.
    pub const TOO_MANY_PENDING: Self = Self(69);

    /// The CUDA runtime's error code, which is never 0.
    pub fn code(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn check(code: u32) -> Result<(), Self> {
        if code == 0 { Ok(()) } else { Err(Self(code)) }
    }
}
