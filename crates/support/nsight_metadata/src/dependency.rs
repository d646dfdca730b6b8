//! The names that `<dependency>` may hold, and those that the tools act on.

use std::fmt;

use serde::Serialize;

const KNOWN: [&str; 31] = [
    "CDP",
    "CPP11",
    "CUBLAS",
    "CUFFT",
    "CURAND",
    "CUSOLVER",
    "CUSPARSE",
    "DirectX12",
    "EGL",
    "EGLOutput",
    "EGLSync",
    "FP16",
    "FreeImage",
    "GL",
    "GLES",
    "IPC",
    "MBCG",
    "MDCG",
    "MPI",
    "NPP",
    "NVJPEG",
    "NVSCI",
    "NvMedia",
    "OpenMP",
    "Stream-Priorities",
    "UVM",
    "VULKAN",
    "X11",
    "callback",
    "only-64-bit",
    "screen",
];

/// The usual spelling of a known dependency, given in any letter case.
pub(crate) fn canonical(name: &str) -> Option<&'static str> {
    KNOWN.into_iter().find(|known| known.eq_ignore_ascii_case(name))
}

/// The known dependency that an unknown `name` is probably a slip for.
pub(crate) fn misspelling_of(name: &str) -> Option<&'static str> {
    // CPP14 is another version of something, not a slip for CPP11.
    let masked = |text: &str| text.to_ascii_lowercase().replace(|c: char| c.is_ascii_digit(), "#");
    nearest(&name.replace('+', "P"), KNOWN).filter(|known| masked(known) != masked(name))
}

/// The candidate that is a slip or two away from `word`, if any is.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let allowed = if word.len() <= 5 { 1 } else { 2 };
    let similar_length = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= 2 * allowed);
    let distance =
        |candidate: &str| strsim::osa_distance(&candidate.to_lowercase(), &word.to_lowercase());
    let best = similar_length.map(|candidate| (distance(candidate), candidate)).min();
    best.filter(|&(distance, _)| distance <= allowed).map(|(_, candidate)| candidate)
}

/// A dependency that concerns the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
#[non_exhaustive]
pub enum Flag {
    /// CUDA dynamic parallelism.
    Cdp,
    /// Multi-block cooperative groups.
    Mbcg,
    /// The C++11 language level.
    Cpp11,
    /// The library cuBLAS.
    Cublas,
    /// The library cuFFT.
    Cufft,
    /// The library cuRAND.
    Curand,
    /// The library cuSPARSE.
    Cusparse,
    /// The library cuSOLVER.
    Cusolver,
    /// The library NPP.
    Npp,
    /// The library nvJPEG.
    Nvjpeg,
    /// The Message Passing Interface.
    Mpi,
}

impl Flag {
    pub(crate) const ALL: [Self; 11] = [
        Self::Cdp,
        Self::Mbcg,
        Self::Cpp11,
        Self::Cublas,
        Self::Cufft,
        Self::Curand,
        Self::Cusparse,
        Self::Cusolver,
        Self::Npp,
        Self::Nvjpeg,
        Self::Mpi,
    ];

    /// Its name in an entry.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cdp => "CDP",
            Self::Mbcg => "MBCG",
            Self::Cpp11 => "CPP11",
            Self::Cublas => "CUBLAS",
            Self::Cufft => "CUFFT",
            Self::Curand => "CURAND",
            Self::Cusparse => "CUSPARSE",
            Self::Cusolver => "CUSOLVER",
            Self::Npp => "NPP",
            Self::Nvjpeg => "NVJPEG",
            Self::Mpi => "MPI",
        }
    }

    /// What it does to a build.
    pub fn effect(self) -> &'static str {
        match self {
            Self::Cdp => "allows device-side launch and links cudadevrt",
            Self::Mbcg => "allows grid sync and adds the cooperative-launch check",
            Self::Cpp11 => "needs nothing from Rust",
            Self::Cublas
            | Self::Cufft
            | Self::Curand
            | Self::Cusparse
            | Self::Cusolver
            | Self::Npp
            | Self::Nvjpeg => "allows that library, which is loaded at run time",
            Self::Mpi => {
                "is loaded at run time; `build-all` needs it installed, and `dist` does not"
            }
        }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
