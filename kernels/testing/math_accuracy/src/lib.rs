//! Kernels that measure the errors of `simt::math`, and the loops that time it.
#![no_std]

pub mod double;
pub mod loops;
mod reference;
pub mod single;
