//! Runs the manual's programs as doctests. It is a crate of its own since the others are exported
//! without `docs/`.

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/porting-a-kernel.md")]
struct PortingAKernel;

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/kernels.md")]
struct RustInAKernel;

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/math.md")]
struct Mathematics;

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/your-own-program.md")]
struct YourOwnProgram;

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/algorithms.md")]
struct Algorithms;

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/libraries.md")]
struct Libraries;
