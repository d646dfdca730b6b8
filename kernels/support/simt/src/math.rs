//! The functions of `std`'s floats that `core` lacks, and those that CUDA adds.
//!
//! Each is a function here, and a method once [`Float`] is imported.
//!
//! ```
//! use simt::math::{self, Float};
//! use simt::prelude::*;
//!
//! #[kernel]
//! fn bell_curve(xs: View<f32>, densities: ViewMut<f32>) {
//!     for i in thread::grid_stride(xs.len()) {
//!         let x = xs.get(i);
//!         densities.set(i, (-0.5 * x * x).exp() * core::f32::consts::TAU.rsqrt());
//!     }
//! }
//!
//! assert_eq!(math::cbrt(27.0), 3.0);
//! assert_eq!(math::norm_cdf(0.0f32), 0.5);
//! ```
//!
//! All are within the errors that CUDA C++ documents, for every argument. `docs/math.md` has the
//! figures. [`fast`] has the hardware's approximations, and [`Rounding`] has arithmetic that rounds
//! up, down or toward zero.
//!
//! The functions give the same bits on a GPU and on the CPU device, except for [`exp`], [`exp2`] and
//! [`rsqrt`] of an `f32`, where a GPU has hardware. A method that `std` has too, such as `x.sin()`, is
//! `std`'s own on the CPU device, and so can differ in the last bits.

mod directed;
mod double;
mod exact;
pub mod fast;
mod functions;
mod single;
mod turns;

pub use directed::Rounding;
pub use functions::*;

/// `a * b + c`, in one instruction and with one rounding.
///
/// nvcc fuses these by itself. Rust never does, so a kernel limited by arithmetic has to ask.
///
/// ```
/// // The product is 1 - 2^-46, which a separate multiplication would round to 1.
/// let (a, b) = (1.0 + f32::EPSILON, 1.0 - f32::EPSILON);
/// assert_eq!(simt::math::fma(a, b, -1.0), -f32::EPSILON * f32::EPSILON);
/// ```
#[inline(always)]
pub fn fma<T: Float>(a: T, b: T, c: T) -> T {
    exact::Exact::fused(a, b, c)
}

/// `%` on each float type, for a GPU, whose compiler gets it wrong.
#[cfg(target_os = "cuda")]
pub(crate) use {double::remainder as remainder_f64, single::remainder as remainder_f32};

/// Calls a method of [`Float`] if that is imported, and a stand-in if it is not.
#[doc(hidden)]
#[macro_export]
macro_rules! __mark_float_import_as_used {
    () => {{
        #[allow(dead_code)]
        trait NotImported {
            fn __mark_import_as_used(&self) {}
        }
        impl NotImported for f32 {}
        0f32.__mark_import_as_used();
    }};
}
