//! The kernels of `fluids_gles`, which are all those of the `stable_fluids` crate.
#![no_std]

pub use stable_fluids::*;
