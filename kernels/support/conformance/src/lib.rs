//! Kernels that use each primitive of `simt` and write down what it gave them.
#![no_std]

pub mod atomics;
pub mod blocks;
pub mod endings;
pub mod launches;
pub mod memory;
pub mod waits;
pub mod warps;
