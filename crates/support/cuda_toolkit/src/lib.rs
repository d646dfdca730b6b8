//! Knows NVIDIA's libraries by name, and finds them on this computer. Nothing here downloads.
//!
//! `cuda_libraries` calls what it loads, `doctor` reports it, and `setup` fetches what it lacks.

mod library;
mod load;
mod package;
mod places;

pub use library::Library;
pub use load::{LoadError, Loaded};
pub use package::{Package, Release};
pub use places::{
    CACHE_VARIABLE, TOOLKIT_VARIABLE, cache, find_headers, has_headers, headers_cache_folder,
    toolkits,
};
