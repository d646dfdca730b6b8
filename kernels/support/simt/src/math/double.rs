//! The functions for `f64`.

type Real = f64;
type Bits = i64;

#[path = "constants/double.rs"]
mod constants;
#[path = "real/mod.rs"]
mod real;

pub(crate) use real::*;

pub(super) const HALF_TURN: Wide = constants::PI;
