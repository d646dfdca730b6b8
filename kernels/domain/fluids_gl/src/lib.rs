//! The kernels of `fluids_gl`, which are all those of the `stable_fluids` crate.
#![no_std]

pub use stable_fluids::*;
