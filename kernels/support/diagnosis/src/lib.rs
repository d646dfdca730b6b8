//! What `samples diagnose` runs on a GPU.
#![no_std]

pub mod faults;
pub mod patterns;
pub mod products;
