//! The functions for `f32`. On a GPU, a few take a shorter way through its special function unit.

type Real = f32;
type Bits = i32;

#[path = "constants/single.rs"]
mod constants;
#[cfg(target_os = "cuda")]
mod hardware;
#[path = "real/mod.rs"]
#[allow(clippy::duplicate_mod, reason = "one source serves both precisions")]
#[cfg_attr(target_os = "cuda", allow(dead_code, reason = "`hardware` replaces some functions"))]
mod real;

#[cfg(target_os = "cuda")]
pub(crate) use hardware::{exp, exp2, rsqrt, with_log_edges};
pub(crate) use real::*;
