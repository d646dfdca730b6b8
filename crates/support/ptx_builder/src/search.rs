//! Finds the tools on this computer. Nothing here downloads.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::Rustc;
use crate::assemble::release_of;
use crate::tools::Tool;

impl Tool {
    /// The folders in which a CUDA toolkit may be, best first: `CUDA_PATH`, and NVIDIA's default.
    pub fn toolkits() -> impl Iterator<Item = PathBuf> {
        cuda_toolkit::toolkits()
    }

    /// A folder with the [`DRIVER_HEADERS`](Self::DRIVER_HEADERS) of CUDA 13: a toolkit's, or else setup's.
    pub fn find_driver_headers() -> Option<PathBuf> {
        let installed = prefixes().map(|prefix| prefix.join("include"));
        let mut folders = installed.chain([Self::driver_headers_cache_folder()]);
        folders.find(|folder| Self::has_driver_headers(folder))
    }

    /// Whether `folder` holds the [`DRIVER_HEADERS`](Self::DRIVER_HEADERS) of CUDA 13.
    pub fn has_driver_headers(folder: &Path) -> bool {
        let header = fs::read_to_string(folder.join("cuda.h")).unwrap_or_default();
        header.contains("#define CUDA_VERSION 13")
            && Self::DRIVER_HEADERS.iter().all(|name| folder.join(name).is_file())
    }

    /// Where it is, if anywhere. What the system has comes before what setup fetched, unless it is
    /// from before CUDA 12.
    pub fn find(self, rustc: &Rustc) -> Option<PathBuf> {
        let mut folders = self.system_folders(rustc);
        // One release's `core` compiles with no other release.
        if self != Self::RustSrc || rustc.is_pinned() {
            folders.push(self.cache_folder());
        }
        folders
            .into_iter()
            .map(|folder| folder.join(self.file_name()))
            .find(|path| self.is_at(path) && !self.is_outdated(path))
    }

    /// Before CUDA 12 the tools knew neither Hopper's PTX nor today's device runtime.
    fn is_outdated(self, path: &Path) -> bool {
        matches!(self, Self::Ptxas | Self::Nvlink)
            && release_of(path).is_some_and(|(major, _)| major < 12)
    }

    fn system_folders(self, rustc: &Rustc) -> Vec<PathBuf> {
        let libraries = format!("lib/{}-linux-gnu", env::consts::ARCH);
        let inside: &[&str] = match self {
            Self::RustSrc => return vec![rustc.sysroot().join("lib/rustlib/src/rust")],
            Self::Ptxas | Self::Nvlink => &["bin"],
            Self::DeviceRuntime => &["lib64", "lib", "lib/x64", &libraries],
        };
        // Before CUDA 12 the device runtime had another interface, which only its header shows.
        let toolkits = prefixes().filter(|toolkit| {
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

/// The toolkits, and then `/usr`, into which a Linux distribution's packages put the same files.
fn prefixes() -> impl Iterator<Item = PathBuf> {
    Tool::toolkits().chain(["/usr".into()])
}
