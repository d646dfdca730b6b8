//! The bodies of the kernels. `declare!` wraps each in a `#[kernel]` for the user's types.
#![allow(missing_docs, reason = "only the macro names what is public here")]

pub mod by_key;
pub mod by_segment;
pub mod histogram;
pub(crate) mod look_back;
pub mod merge_sort;
mod prefix;
pub mod radix_sort;
pub mod reduce;
pub mod scan;
pub mod search;
pub mod select;
pub(crate) mod tile;
pub(crate) mod unordered;
