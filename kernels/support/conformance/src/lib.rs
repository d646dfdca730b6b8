//! Kernels that use each primitive of `simt` and write down what it gave them.
#![no_std]

extern crate alloc;

pub mod atomics;
pub mod blocks;
pub mod boxes;
pub mod endings;
pub mod graphs;
pub mod groups;
pub mod launches;
pub mod memory;
pub mod numbers;
pub mod pipelines;
pub mod tensor_cores;
pub mod textures;
pub mod waits;
pub mod warps;
