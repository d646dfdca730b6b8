//! What the build needs beyond Rust itself, in which versions, and where setup puts it.

use std::env::consts::EXE_SUFFIX;
use std::fmt;
use std::path::PathBuf;

pub(crate) use cuda_toolkit::{CACHE_VARIABLE, TOOLKIT_VARIABLE};

/// The release whose GPU code has been tested on hardware. Any other must pass the barrier probe.
pub const PINNED_RUSTC: &str = "1.95.0";

/// Something that `cargo xtask setup` provides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// The source of `core`, which has to be compiled for the GPU.
    RustSrc,
    /// NVIDIA's assembler, for building cubins ahead of time.
    Ptxas,
    /// NVIDIA's linker, for cubins that launch kernels.
    Nvlink,
    /// NVIDIA's device runtime, for launching kernels from kernels.
    DeviceRuntime,
}

impl Tool {
    /// All of them.
    pub const ALL: [Self; 4] = [Self::RustSrc, Self::Ptxas, Self::Nvlink, Self::DeviceRuntime];

    /// The headers of the driver API, which come in one package with the device runtime. No build
    /// needs them. `cuda_loader`'s tests hold its declarations against them.
    pub const DRIVER_HEADERS: [&str; 6] = [
        "cuda.h",
        "cudaTypedefs.h",
        "cudaGL.h",
        "cudaGLTypedefs.h",
        "cudaEGL.h",
        "cudaEGLTypedefs.h",
    ];

    /// The name of its file or, for `rust-src`, its folder.
    pub fn file_name(self) -> String {
        match self {
            Self::RustSrc => "library".into(),
            Self::Ptxas | Self::Nvlink => format!("{self}{EXE_SUFFIX}"),
            Self::DeviceRuntime => {
                if cfg!(windows) { "cudadevrt.lib" } else { "libcudadevrt.a" }.into()
            }
        }
    }

    /// The version that setup fetches.
    pub fn pinned_version(self) -> &'static str {
        match self {
            Self::RustSrc => PINNED_RUSTC,
            Self::Ptxas | Self::Nvlink => "13.0.88",
            Self::DeviceRuntime => "13.0.96",
        }
    }

    /// How to get it where there is no xtask: in an exported project, or under `cargo install`.
    pub(crate) fn by_hand(self) -> &'static str {
        match self {
            Self::RustSrc => "run `rustup component add rust-src`",
            _ => "set CUDA_PATH to a toolkit of CUDA 12 or later",
        }
    }

    /// Setup's own folder: `CUDA_SAMPLES_CACHE`, or else one in the user's cache.
    pub fn cache() -> PathBuf {
        cuda_toolkit::cache()
    }

    /// The folder in which setup puts it.
    pub fn cache_folder(self) -> PathBuf {
        Self::cache().join(format!("{self}-{}", self.pinned_version()))
    }

    /// The folder in which setup puts the [`DRIVER_HEADERS`](Self::DRIVER_HEADERS).
    pub fn driver_headers_cache_folder() -> PathBuf {
        Self::cache().join(format!("cuda.h-{}", Self::DeviceRuntime.pinned_version()))
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::RustSrc => "rust-src",
            Self::Ptxas => "ptxas",
            Self::Nvlink => "nvlink",
            Self::DeviceRuntime => "libcudadevrt.a",
        })
    }
}
