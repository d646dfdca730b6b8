//! The libraries that a program can ask for.

use std::fmt;

use crate::{Package, Release};

/// One of NVIDIA's libraries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Library {
    /// Dense linear algebra.
    Cublas,
    /// Fourier transforms.
    Cufft,
    /// Random numbers.
    Curand,
    /// Sparse linear algebra.
    Cusparse,
    /// Factorisations and solvers.
    Cusolver,
    /// Image processing.
    Npp,
    /// JPEG decoding and encoding.
    Nvjpeg,
}

impl Library {
    /// All of them.
    pub const ALL: [Self; 7] = [
        Self::Cublas,
        Self::Cufft,
        Self::Curand,
        Self::Cusparse,
        Self::Cusolver,
        Self::Npp,
        Self::Nvjpeg,
    ];

    /// The library of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|library| library.package().name.eq_ignore_ascii_case(name))
    }

    /// The package that it comes in.
    pub fn package(self) -> Package {
        match self {
            Self::Cublas => Package::CUBLAS,
            Self::Cufft => Package::CUFFT,
            Self::Curand => Package::CURAND,
            Self::Cusparse => Package::CUSPARSE,
            Self::Cusolver => Package::CUSOLVER,
            Self::Npp => Package::NPP,
            Self::Nvjpeg => Package::NVJPEG,
        }
    }

    /// The packages that it cannot do without, in the order of loading. Its own is the last.
    pub fn packages(self) -> Vec<Package> {
        let needed: &[Package] = match self {
            Self::Cusparse => &[Package::NVJITLINK],
            Self::Cusolver => &[Package::CUBLAS, Package::NVJITLINK, Package::CUSPARSE],
            _ => &[],
        };
        needed.iter().copied().chain([self.package()]).collect()
    }

    /// The packages that it loads by itself, for only a few calls: cuFFT's, to link a callback.
    pub fn extras(self, release: Release) -> &'static [Package] {
        match (self, release) {
            (Self::Cufft, Release::Cuda13) => &[Package::NVJITLINK, Package::NVRTC],
            _ => &[],
        }
    }

    /// The files of its [`packages`](Self::packages), in the order of loading.
    pub(crate) fn file_names(self, release: Release) -> Vec<String> {
        self.packages().into_iter().flat_map(|package| package.file_names(release)).collect()
    }

    /// Its main header.
    pub(crate) fn header(self) -> String {
        match self {
            Self::Cusolver => "cusolverDn.h".into(),
            _ => format!("{}.h", self.package().name),
        }
    }
}

/// As NVIDIA writes it.
impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cublas => "cuBLAS",
            Self::Cufft => "cuFFT",
            Self::Curand => "cuRAND",
            Self::Cusparse => "cuSPARSE",
            Self::Cusolver => "cuSOLVER",
            Self::Npp => "NPP",
            Self::Nvjpeg => "nvJPEG",
        })
    }
}
