//! NVIDIA's packages: their versions, and the names of their files.

use std::fmt;
use std::path::PathBuf;

/// A major release of CUDA. Each has its own builds of the libraries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Release {
    /// CUDA 12.
    Cuda12,
    /// CUDA 13, which needs driver 580, and sm_75 or later.
    Cuda13,
}

impl Release {
    /// The latest that is known here.
    pub const NEWEST: Self = Self::Cuda13;

    pub(crate) const NEWEST_FIRST: [Self; 2] = [Self::Cuda13, Self::Cuda12];

    /// The newest whose libraries run on a GPU of this `sm`, under a driver for CUDA `driver_major`.
    pub fn newest_for(driver_major: u32, sm: u32) -> Self {
        if driver_major >= 13 && sm >= 75 { Self::Cuda13 } else { Self::Cuda12 }
    }

    /// Its number, such as 13.
    pub fn major(self) -> u32 {
        match self {
            Self::Cuda12 => 12,
            Self::Cuda13 => 13,
        }
    }

    /// The folder in which setup puts its libraries. They share one, since they load each other.
    pub fn cache_folder(self) -> PathBuf {
        crate::cache().join(format!("libraries-{}", self.major()))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CUDA {}", self.major())
    }
}

/// The one file whose name has the minor version too.
const NVRTC_BUILTINS: &str = "nvrtc-builtins";

/// Shared libraries that NVIDIA releases together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Package {
    pub(crate) name: &'static str,
    /// Its files' names less prefix, version and extension, each after those that it needs.
    stems: &'static [&'static str],
    /// What setup fetches: the versions of CUDA 12.9 and of CUDA 13.0.
    versions: [&'static str; 2],
}

impl Package {
    pub(crate) const CUBLAS: Self =
        Self { name: "cublas", stems: &["cublasLt", "cublas"], versions: ["12.9.1.4", "13.1.0.3"] };
    pub(crate) const CUFFT: Self =
        Self { name: "cufft", stems: &["cufft"], versions: ["11.4.1.4", "12.0.0.61"] };
    pub(crate) const CURAND: Self =
        Self { name: "curand", stems: &["curand"], versions: ["10.3.10.19", "10.4.0.35"] };
    pub(crate) const CUSPARSE: Self =
        Self { name: "cusparse", stems: &["cusparse"], versions: ["12.5.10.65", "12.6.3.3"] };
    pub(crate) const CUSOLVER: Self =
        Self { name: "cusolver", stems: &["cusolver"], versions: ["11.7.5.82", "12.0.4.66"] };
    pub(crate) const NPP: Self = Self {
        name: "npp",
        stems: &[
            "nppc", "nppial", "nppicc", "nppidei", "nppif", "nppig", "nppim", "nppist", "nppisu",
            "nppitc", "npps",
        ],
        versions: ["12.4.1.87", "13.0.1.2"],
    };
    pub(crate) const NVJPEG: Self =
        Self { name: "nvjpeg", stems: &["nvjpeg"], versions: ["12.4.0.76", "13.0.1.86"] };
    pub(crate) const NVJITLINK: Self =
        Self { name: "nvjitlink", stems: &["nvJitLink"], versions: ["12.9.86", "13.0.88"] };
    pub(crate) const NVRTC: Self =
        Self { name: "nvrtc", stems: &[NVRTC_BUILTINS, "nvrtc"], versions: ["12.9.86", "13.0.88"] };

    /// Its name in lower case, such as `cublas`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Its name for pip.
    pub fn wheel_name(self, release: Release) -> String {
        let group = if self == Self::NVRTC { "cuda-" } else { "" };
        let suffix = if release == Release::Cuda12 { "-cu12" } else { "" };
        format!("nvidia-{group}{}{suffix}", self.name)
    }

    /// Its name in conda-forge.
    pub fn conda_name(self) -> String {
        let group = if self == Self::NVRTC { "cuda-" } else { "lib" };
        format!("{group}{}", self.name)
    }

    /// The version that setup fetches.
    pub fn pinned_version(self, release: Release) -> &'static str {
        match release {
            Release::Cuda12 => self.versions[0],
            Release::Cuda13 => self.versions[1],
        }
    }

    /// The names of its files on this system, each after those that it needs.
    pub fn file_names(self, release: Release) -> Vec<String> {
        self.file_names_on(cfg!(windows), release)
    }

    /// A file is named for the major version of its package, which is not always that of CUDA.
    fn file_names_on(self, windows: bool, release: Release) -> Vec<String> {
        let mut numbers = self.pinned_version(release).split('.');
        let major = numbers.next().unwrap_or_default();
        let minor = numbers.next().unwrap_or_default();
        let name = |&stem: &&str| match (windows, stem) {
            (true, NVRTC_BUILTINS) => format!("{stem}64_{major}{minor}.dll"),
            (true, "nvrtc") => format!("{stem}64_{major}0_0.dll"),
            (true, "nvJitLink") => format!("{stem}_{major}0_0.dll"),
            (true, _) => format!("{stem}64_{major}.dll"),
            (false, NVRTC_BUILTINS) => format!("lib{stem}.so.{major}.{minor}"),
            (false, _) => format!("lib{stem}.so.{major}"),
        };
        self.stems.iter().map(name).collect()
    }
}

#[test]
fn files_are_named_as_in_nvidias_packages() {
    for (package, windows, release, name) in [
        (Package::CUFFT, false, Release::Cuda12, "libcufft.so.11"),
        (Package::CUSOLVER, false, Release::Cuda13, "libcusolver.so.12"),
        (Package::CURAND, true, Release::Cuda13, "curand64_10.dll"),
        (Package::NVJITLINK, true, Release::Cuda12, "nvJitLink_120_0.dll"),
    ] {
        assert_eq!(package.file_names_on(windows, release), [name]);
    }
    let nvrtc = |windows| Package::NVRTC.file_names_on(windows, Release::Cuda13);
    assert_eq!(nvrtc(false), ["libnvrtc-builtins.so.13.0", "libnvrtc.so.13"]);
    assert_eq!(nvrtc(true), ["nvrtc-builtins64_130.dll", "nvrtc64_130_0.dll"]);
}

#[test]
fn an_older_driver_or_gpu_gets_cuda_12() {
    let majors = [(13, 75), (14, 120), (12, 90), (13, 70)]
        .map(|(driver, sm)| Release::newest_for(driver, sm).major());
    assert_eq!(majors, [13, 13, 12, 12]);
}
