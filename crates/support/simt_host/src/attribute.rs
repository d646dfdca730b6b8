//! What a device and its driver can do, beyond what cust asks.

use cuda_loader::{Code, DriverError, calls};
use cust::context::{CurrentContext, ResourceLimit};
use cust::device::Device;

use crate::error::{Context, Result, ensure};

/// A device attribute that is newer than cust's `DeviceAttribute`. Flags are 0 or 1, and sizes are bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attribute {
    /// Whether a grid can be launched so that it may synchronise.
    CooperativeLaunch = 95,
    /// The most shared memory that a block can opt in to.
    MaxSharedMemoryPerBlockOptIn = 97,
    /// Whether the program's own memory can be page-locked.
    HostRegisterSupported = 99,
    /// Whether addresses and physical memory can be managed apart.
    VirtualMemoryManagementSupported = 102,
    /// Whether physical memory can be shared as a file descriptor.
    FileDescriptorHandlesSupported = 103,
    /// The most blocks that a multiprocessor holds.
    MaxBlocksPerMultiprocessor = 106,
    /// Whether physical memory can be made compressible.
    GenericCompressionSupported = 107,
    /// How much of the L2 cache can be set aside for data that should stay.
    MaxPersistingL2CacheSize = 108,
    /// The longest range that a stream can have a cache policy for.
    MaxAccessPolicyWindowSize = 109,
    /// The shared memory that the system takes for each block.
    ReservedSharedMemoryPerBlock = 111,
    /// Whether there is a stream-ordered allocator.
    MemoryPoolsSupported = 115,
    /// How pools can be shared, as bits. The lowest is for file descriptors.
    MemoryPoolHandleTypes = 119,
    /// Whether blocks can be launched in clusters.
    ClusterLaunch = 120,
    /// Whether events can be shared between processes. Drivers for CUDA 12 or later tell.
    IpcEventSupported = 125,
    /// Whether this process shares the device through MPS.
    MpsEnabled = 133,
}

impl Attribute {
    /// Its value for `device`. It is 0 if the driver is too old to know it.
    pub fn of(self, device: Device) -> Result<i32> {
        let mut value = 0;
        // SAFETY: it writes one integer.
        match unsafe { calls::cuDeviceGetAttribute(&mut value, self as u32, device.as_raw()) }
            .result()
        {
            Err(error) if error.code() != Code::INVALID_VALUE => Err(error.into()),
            _ => Ok(value),
        }
    }
}

/// Raises a limit of the current device to `needed`, unless it is that high already, and gives the
/// higher of the two.
///
/// The device heap and the queue of launches from kernels are set aside once, so do it before the
/// first launch.
pub fn raise_limit(limit: ResourceLimit, needed: usize) -> Result<usize> {
    let current = CurrentContext::get_resource_limit(limit)?;
    if current < needed {
        CurrentContext::set_resource_limit(limit, needed)
            .with_context(|| format!("raising {limit:?} to {needed}"))?;
    }
    Ok(current.max(needed))
}

/// Fails as [`Unsupported`](crate::ErrorKind::Unsupported) unless the driver is for CUDA `major.minor`
/// or later, which `feature` needs.
pub fn require_driver(needed @ (major, minor): (i32, i32), feature: &str) -> Result<()> {
    let installed @ (has_major, has_minor) = driver_version()?;
    ensure!(
        installed >= needed,
        unsupported "a driver for CUDA {major}.{minor} or later is needed for {feature}, \
                     and this one is for {has_major}.{has_minor}; update it"
    );
    Ok(())
}

/// The newest CUDA that the current driver supports, as its major and minor number.
pub(crate) fn driver_version() -> Result<(i32, i32), DriverError> {
    let mut version = 0;
    // SAFETY: it writes one integer.
    unsafe { calls::cuDriverGetVersion(&mut version) }.result()?;
    Ok((version / 1000, version % 1000 / 10))
}
