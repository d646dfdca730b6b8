//! What the checks and the benchmark know of `f32` and `f64`.

use gravity::Real;

/// A type that the steps are computed in.
pub trait Precision: Real {
    /// The gap between 1 and the next number.
    const EPSILON: f64;
    /// The word for it in the report.
    const NAME: &str;
    /// The operations that an interaction counts as, by convention. A root costs more in `f64`.
    const FLOPS: f64;
}

impl Precision for f32 {
    const EPSILON: f64 = f32::EPSILON as f64;
    const NAME: &str = "single";
    const FLOPS: f64 = 20.0;
}

impl Precision for f64 {
    const EPSILON: f64 = f64::EPSILON;
    const NAME: &str = "double";
    const FLOPS: f64 = 30.0;
}
