//! Buffers and textures that kernels and a graphics API both use, with no copy through the host.
//!
//! Each API is a cargo feature, and a module of that name. Where CUDA cannot share the memory, as on
//! the CPU device, the same code works by way of a copy. The [`Route`] says which it is.

#[cfg(feature = "egl")]
pub mod egl;
#[cfg(feature = "opengl")]
pub mod opengl;
#[cfg(feature = "opengl")]
mod resource;
#[cfg(feature = "vulkan")]
pub mod vulkan;

use std::fmt;

/// How a kernel's results reach the graphics API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Route {
    /// Both use the same memory on the GPU.
    Shared,
    /// Each has memory of its own, and a mapping copies between the two through the host.
    Copied(Obstacle),
    /// There is no graphics API, and only kernels use the memory.
    DeviceOnly,
}

/// Why memory cannot be shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The kernels run on the CPU device.
    CpuDevice,
    /// The graphics driver is not NVIDIA's, or draws on another GPU.
    OtherDevice,
    /// Vulkan's memory is shared as a file descriptor, which this system or its driver lacks.
    NoFileDescriptors,
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Shared => "shared memory on the GPU, with no copy",
            Self::Copied(Obstacle::CpuDevice) => "a copy, since kernels run on the CPU device",
            Self::Copied(Obstacle::OtherDevice) => "a copy, since this GPU does not do the drawing",
            Self::Copied(Obstacle::NoFileDescriptors) => {
                "a copy, since this system shares no memory by file descriptors"
            }
            Self::DeviceOnly => "none, since nothing is drawn",
        })
    }
}
