//! The two precisions that the libraries compute in.

use std::fmt::Debug;
use std::ops::{Div, Neg};

use simt::Element;

/// `f32` or `f64`. The libraries have each function twice, with an `S` or a `D` in its name.
pub trait Real:
    Element
    + Debug
    + Default
    + PartialOrd
    + From<f32>
    + Into<f64>
    + Neg<Output = Self>
    + Div<Output = Self>
    + Sealed
{
    /// The gap between 1 and the next larger value.
    const EPSILON: f64;

    /// The nearest value to `value`.
    fn nearest(value: f64) -> Self;
}

impl Real for f32 {
    const EPSILON: f64 = f32::EPSILON as f64;

    fn nearest(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    const EPSILON: f64 = f64::EPSILON;

    fn nearest(value: f64) -> Self {
        value
    }
}

#[allow(unreachable_pub, reason = "so that no other crate can implement `Real`")]
pub trait Sealed {}
impl Sealed for f32 {}
impl Sealed for f64 {}

/// Calls the first function if `$T` is `f32`, and the second if it is `f64`. Pass pointers to `$T`
/// with `.cast()`.
macro_rules! in_precision {
    ($T:ty, $single:path, $double:path, ($($argument:expr),* $(,)?)) => {
        if size_of::<$T>() == size_of::<f32>() {
            $single($($argument),*)
        } else {
            $double($($argument),*)
        }
    };
}
pub(crate) use in_precision;
