//! Kernels that measure the errors of `simt::math`.
#![no_std]

pub mod double;
mod reference;
pub mod single;
