//! Finds what the build needs beyond Rust itself. Nothing here downloads.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use crate::{Error, Rustc};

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
            Self::RustSrc => crate::PINNED_RUSTC,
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
        let variable =
            |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let user = || {
            let system = variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA"));
            system
                .unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"))
                .join("cuda-samples-rs")
        };
        variable(CACHE_VARIABLE).unwrap_or_else(user)
    }

    /// The folder in which setup puts it.
    pub fn cache_folder(self) -> PathBuf {
        Self::cache().join(format!("{self}-{}", self.pinned_version()))
    }

    /// Where it is, if anywhere. What the system has comes before what setup fetched.
    pub fn find(self, rustc: &Rustc) -> Option<PathBuf> {
        let mut folders = self.system_folders(rustc);
        // One release's `core` compiles with no other release.
        if self != Self::RustSrc || rustc.is_pinned() {
            folders.push(self.cache_folder());
        }
        folders
            .into_iter()
            .map(|folder| folder.join(self.file_name()))
            .find(|path| self.is_at(path))
    }

    fn system_folders(self, rustc: &Rustc) -> Vec<PathBuf> {
        let libraries = format!("lib/{}-linux-gnu", env::consts::ARCH);
        let inside: &[&str] = match self {
            Self::RustSrc => return vec![rustc.sysroot().join("lib/rustlib/src/rust")],
            Self::Ptxas | Self::Nvlink => &["bin"],
            Self::DeviceRuntime => &["lib64", "lib", "lib/x64", &libraries],
        };
        let toolkits = env::var_os(TOOLKIT_VARIABLE).map(PathBuf::from).into_iter();
        let toolkits = toolkits.chain(["/usr/local/cuda", "/usr"].map(PathBuf::from));
        // Before CUDA 12 the device runtime had another interface, which only its header shows.
        let toolkits = toolkits.filter(|toolkit| {
            let header = || fs::read_to_string(toolkit.join("include/cuda_device_runtime_api.h"));
            self != Self::DeviceRuntime
                || header().ok().is_none_or(|header| header.contains("__cudaCDP2"))
        });
        toolkits.flat_map(|toolkit| inside.iter().map(move |folder| toolkit.join(folder))).collect()
    }

    /// Whether `path` is this tool.
    pub fn is_at(self, path: &Path) -> bool {
        match self {
            Self::RustSrc => path.join("core/src/lib.rs").is_file(),
            _ => path.is_file(),
        }
    }

    /// Paths that exist now and that change when the missing tool is installed.
    ///
    /// Cargo reruns a build script every time if it watches a path that does not exist.
    pub(crate) fn signs_of_arrival(self, rustc: &Rustc) -> Vec<PathBuf> {
        let folder = self.cache_folder();
        if !folder.exists() && fs::create_dir_all(&folder).is_ok() {
            // Or the folder's own creation would count as a change. Failing costs one more build.
            let _ = fs::File::open(&folder)
                .and_then(|folder| folder.set_modified(std::time::UNIX_EPOCH));
        }
        let components =
            (self == Self::RustSrc).then(|| rustc.sysroot().join("lib/rustlib/components"));
        components.into_iter().chain([folder]).filter(|path| path.exists()).collect()
    }
}

/// Each build script runs in another folder, so a relative path would mean another place to each.
pub(crate) fn refuse_relative_paths() -> Result<(), Error> {
    let is_relative = |name: &&str| {
        env::var_os(name).is_some_and(|path| !path.is_empty() && Path::new(&path).is_relative())
    };
    [CACHE_VARIABLE, TOOLKIT_VARIABLE]
        .into_iter()
        .find(is_relative)
        .map_or(Ok(()), |name| Err(Error::RelativePath(name)))
}

pub(crate) const CACHE_VARIABLE: &str = "CUDA_SAMPLES_CACHE";
pub(crate) const TOOLKIT_VARIABLE: &str = "CUDA_PATH";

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
