//! Random programs, which `generator/` writes when this crate is built.
#![allow(unused, clippy::all, reason = "the code is random")]

use core::hint::black_box;

use crate::digest::bits;
use crate::inputs::{double, integer, single};

/// A real call, so that values of every type cross one.
#[inline(never)]
fn called<A, B>(a: A, b: B) -> (B, A) {
    black_box((b, a))
}

include!(concat!(env!("OUT_DIR"), "/programs.rs"));
