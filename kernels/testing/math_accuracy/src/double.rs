//! The `f64` functions. No device has a wider type, so the host judges their results.

use simt::prelude::*;

macro_rules! functions {
    ($($name:ident $(($second:ident))?),*) => {
        /// What [`evaluate`] can compute.
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];

        fn apply(function: u32, x: f64, y: f64) -> f64 {
            let mut functions = 0..;
            $(if functions.next() == Some(function) {
                $(let $second = y;)?
                return math::$name(x $(, $second)?);
            })*
            f64::NAN
        }
    };
}

functions! {
    exp, exp2, exp10, exp_m1, ln, ln_1p, log2, log10, powf(y), sqrt, rsqrt, cbrt, hypot(y),
    sin, cos, tan, sin_pi, cos_pi, asin, acos, atan, atan2(y),
    sinh, cosh, tanh, asinh, acosh, atanh, erf, erfc, norm_cdf, norm_cdf_inv
}

/// Applies one of [`NAMES`] to each pair. A function of one argument takes the first.
#[kernel]
pub fn evaluate(function: u32, arguments: View<[f64; 2]>, results: ViewMut<f64>) {
    for i in thread::grid_stride(results.len()) {
        let [x, y] = arguments.get(i);
        results.set(i, apply(function, x, y));
    }
}
