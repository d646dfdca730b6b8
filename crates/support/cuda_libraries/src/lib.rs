//! Safe calls of NVIDIA's libraries, on the buffers, streams and scopes that kernels use.
//!
//! Each library is a module behind a cargo feature of the same name. It is loaded when its first
//! handle is made, so a program builds with no CUDA toolkit and starts without the library.
//!
//! A call is queued in a [`scope`](simt_host::scope) as a launch is. It checks its buffers' lengths,
//! keeps them borrowed until the scope has waited, and is refused if it would race.
//!
//! Errors are `simt_host`'s. A library that is not installed, or the CPU device, gives the kind
//! [`Unsupported`](simt_host::ErrorKind::Unsupported). [`cause_as`](simt_host::Error::cause_as) gives
//! the [`LoadError`], or the [`CallError`] of a call that failed.

// What the libraries share, of which a build with only some of them uses only a part.
#[allow(dead_code)]
mod breakdown;
mod csr;
#[allow(dead_code, unused_imports, unused_macros)]
mod error;
#[allow(dead_code, unused_imports, unused_macros)]
mod ffi;
#[allow(dead_code)]
mod handle;
#[allow(dead_code, unused_imports, unused_macros)]
mod real;
#[allow(dead_code)]
mod workspace;

#[cfg(any(feature = "cublas", test))]
pub mod cublas;
#[cfg(any(feature = "cufft", test))]
pub mod cufft;
#[cfg(any(feature = "curand", test))]
pub mod curand;
#[cfg(any(feature = "cusolver", test))]
pub mod cusolver;
#[cfg(any(feature = "cusparse", test))]
pub mod cusparse;
#[cfg(any(feature = "npp", test))]
pub mod npp;
#[cfg(any(feature = "nvjpeg", test))]
pub mod nvjpeg;

pub use breakdown::Breakdown;
pub use csr::Csr;
pub use cuda_toolkit::{Library, LoadError};
pub use error::CallError;
pub use real::Real;
