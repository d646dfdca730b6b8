//! Holds every call, struct and constant of this crate against NVIDIA's `cuda.h`.
//!
//! Rust's side of each is written out as `_Static_assert`s, which the system's C compiler judges.

mod bindings;
mod compiler;
mod layouts;
mod shape;

pub(crate) use bindings::Binding;
pub(crate) use shape::Shaped;

use self::compiler::{Claim, Header};
use crate::Code;

/// Declares tests that need the header, which NVIDIA makes for few systems, and a `cc`.
macro_rules! header_tests {
    ($(fn $name:ident() $body:block)*) => {$(
        #[test]
        #[cfg_attr(
            not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
            ignore = "it needs NVIDIA's headers for Linux"
        )]
        fn $name() $body
    )*};
}
use header_tests;

#[track_caller]
fn assert_none(problems: &[String]) {
    assert!(problems.is_empty(), "cuda.h disagrees:\n{}", problems.join("\n"));
}

header_tests! {
    fn every_error_code_has_the_headers_number() {
        let claim = |(name, number): &(&str, u32)| {
            Claim::new(format!("CUDA_ERROR_{name} == {number}"), format!("Code::{name} is {number}"))
        };
        let claims: Vec<Claim> = Code::NAMED.iter().map(claim).collect();
        assert_none(&Header::find().refute(&claims));
    }
}
