//! The folders in which NVIDIA's files may be.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::{Library, Release};

/// The variable that moves setup's folder.
pub const CACHE_VARIABLE: &str = "CUDA_SAMPLES_CACHE";

/// The variable that names a CUDA toolkit.
pub const TOOLKIT_VARIABLE: &str = "CUDA_PATH";

const USUAL_TOOLKIT: &str = "/usr/local/cuda";

/// Setup's own folder: `CUDA_SAMPLES_CACHE`, or else one in the user's cache.
pub fn cache() -> PathBuf {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let user = || {
        let system = variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA"));
        system
            .unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"))
            .join("cuda-samples-rs")
    };
    variable(CACHE_VARIABLE).unwrap_or_else(user)
}

/// The folders in which a CUDA toolkit may be, best first: `CUDA_PATH`, and NVIDIA's default.
pub fn toolkits() -> impl Iterator<Item = PathBuf> {
    chosen_toolkit().into_iter().chain([USUAL_TOOLKIT.into()])
}

fn chosen_toolkit() -> Option<PathBuf> {
    env::var_os(TOOLKIT_VARIABLE).map(PathBuf::from)
}

/// Where to look for the libraries of `newest` and earlier releases, best first.
///
/// The empty path stands for the system's own search, as by `LD_LIBRARY_PATH` and `ldconfig`.
pub(crate) fn library_folders(newest: Release) -> Vec<(PathBuf, Release)> {
    let inside: &[&str] = if cfg!(windows) { &["bin/x64", "bin"] } else { &["lib64", "lib"] };
    let within = |toolkit: PathBuf| inside.iter().map(move |folder| toolkit.join(folder));
    // A relative one would load code from wherever the program happens to be started.
    let chosen = chosen_toolkit().filter(|toolkit| toolkit.is_absolute());
    let mut installed: Vec<PathBuf> = chosen.into_iter().flat_map(within).collect();
    installed.push(PathBuf::new());
    installed.extend(within(USUAL_TOOLKIT.into()));

    let releases = || Release::NEWEST_FIRST.into_iter().filter(move |&release| release <= newest);
    let mut folders = Vec::new();
    for folder in installed {
        folders.extend(releases().map(|release| (folder.clone(), release)));
    }
    folders.extend(releases().map(|release| (release.cache_folder(), release)));
    folders
}

/// The folder in which setup puts the libraries' headers.
pub fn headers_cache_folder() -> PathBuf {
    cache().join("library-headers-13.0")
}

/// A folder with the headers of all the libraries: a toolkit's, or else setup's. Only tests need them.
pub fn find_headers() -> Option<PathBuf> {
    let installed = toolkits().map(|toolkit| toolkit.join("include"));
    installed.chain([headers_cache_folder()]).find(|folder| has_headers(folder))
}

/// Whether `folder` holds the headers of all the libraries, of a release that is known here.
pub fn has_headers(folder: &Path) -> bool {
    let driver_header = fs::read_to_string(folder.join("cuda.h")).unwrap_or_default();
    let is_of = |release: Release| {
        driver_header.contains(&format!("#define CUDA_VERSION {}", release.major()))
    };
    Release::NEWEST_FIRST.into_iter().any(is_of)
        && Library::ALL.iter().all(|library| folder.join(library.header()).is_file())
}
