//! Eight tiled matrix products, which differ only in how their tiles reach shared memory.
//!
//! | module | a tile comes |
//! |---|---|
//! | [`naive`] | through registers, while the block waits |
//! | [`single_stage`] | by asynchronous copies, while the block waits |
//! | [`multi_stage`] | by asynchronous copies, while the block multiplies earlier tiles |
//! | [`producer`] | the same, but from a warp that does nothing else |
//!
//! A *chunk* is what one instruction copies: an `f32`, or in the `wide` kernels four of them. Every
//! kernel computes `c = a b` for matrices by rows whose sides are multiples of [`TILE`].
#![no_std]

pub mod multi_stage;
pub mod naive;
pub mod producer;
pub mod single_stage;
mod tiles;

pub use tiles::{Shape, THREADS, TILE};
