//! Ordinary Rust, as small functions that a device must compute exactly as the host does.
//!
//! Each case takes a number below [`INPUTS`] and gives a value, of which a digest is compared.
#![no_std]

#[macro_use]
mod group;

mod calls;
mod casts;
mod crates;
mod data;
mod digest;
mod floats;
mod formatting;
mod inputs;
mod integers;
mod iterators;
mod mathematics;
mod random;
mod slices;
mod text;
mod traps;

#[cfg(not(target_os = "cuda"))]
pub use group::{Case, Group};

/// Each case runs on the numbers below this.
pub const INPUTS: u32 = 1000;

/// All the cases.
#[cfg(not(target_os = "cuda"))]
pub const GROUPS: &[&[Group]] = &[
    &[traps::GROUP],
    integers::GROUPS,
    floats::GROUPS,
    &[casts::GROUP, slices::GROUP, iterators::GROUP, text::GROUP, data::GROUP],
    &[calls::GROUP, formatting::GROUP, crates::GROUP, mathematics::GROUP],
    random::GROUPS,
];
