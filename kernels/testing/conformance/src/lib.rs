//! Kernels that use each primitive of `simt` and write down what it gave them.
#![no_std]

extern crate alloc;

pub mod atomics;
pub mod blocks;
pub mod boxes;
pub mod clusters;
pub mod collectives;
pub mod endings;
pub mod groups;
pub mod launches;
pub mod memory;
pub mod numbers;
pub mod packed;
pub mod parameters;
pub mod pipelines;
pub mod rounding;
pub mod tensor_cores;
pub mod textures;
pub mod values;
pub mod waits;
pub mod warps;
