//! Lets generic host code name a generic kernel's instances.

use gravity::{Real, Step};
use simt::{Kernel, Vec4, View, ViewMut};

type Stepper<T> = fn() -> Kernel<(Step<T>,)>;
type Converter<T> = fn() -> Kernel<(View<Vec4<T>>, ViewMut<[f32; 4]>)>;

/// A type that the kernels are compiled for.
pub(crate) trait Precision: Real {
    const STEP_PLAIN: Stepper<Self>;
    const STEP_TUNED: Stepper<Self>;
    const TO_VERTICES: Converter<Self>;
    /// The gap between 1 and the next number.
    const EPSILON: f64;
    const NAME: &str;
    /// The operations that an interaction counts as, by convention. A root costs more in `f64`.
    const FLOPS: f64;
}

impl Precision for f32 {
    const STEP_PLAIN: Stepper<Self> = kernels::step_plain::<Self>;
    const STEP_TUNED: Stepper<Self> = kernels::step_tuned::<Self>;
    const TO_VERTICES: Converter<Self> = kernels::to_vertices::<Self>;
    const EPSILON: f64 = f32::EPSILON as f64;
    const NAME: &str = "single";
    const FLOPS: f64 = 20.0;
}

impl Precision for f64 {
    const STEP_PLAIN: Stepper<Self> = kernels::step_plain::<Self>;
    const STEP_TUNED: Stepper<Self> = kernels::step_tuned::<Self>;
    const TO_VERTICES: Converter<Self> = kernels::to_vertices::<Self>;
    const EPSILON: f64 = f64::EPSILON;
    const NAME: &str = "double";
    const FLOPS: f64 = 30.0;
}
