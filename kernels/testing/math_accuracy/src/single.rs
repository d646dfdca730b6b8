//! The error of each `f32` function at every argument, against the `libm` crate's `f64` function.

use core::f32::consts::PI;

use simt::math::{self, fast};
use simt::prelude::*;

use crate::reference;

/// A function, and the error that it must stay within.
pub struct Row {
    /// The function's name, and the arguments if the row is not about all of them.
    pub name: &'static str,
    /// In ulp from the correctly rounded result, unless the name gives another unit.
    pub bound: f32,
}

macro_rules! rows {
    ($($name:literal, $bound:literal, $error:expr;)*) => {
        /// What [`sweep`] can measure.
        pub const ROWS: &[Row] = &[$(Row { name: $name, bound: $bound }),*];

        fn error(row: u32, x: f32) -> f64 {
            let mut rows = 0..;
            $(if rows.next() == Some(row) {
                return ($error)(x);
            })*
            f64::INFINITY
        }
    };
}

// The bounds are those that CUDA C++ documents.
rows! {
    "exp", 2.0, against(math::exp, libm::exp);
    "exp2", 2.0, against(math::exp2, libm::exp2);
    "exp10", 2.0, against(math::exp10, libm::exp10);
    "exp_m1", 1.0, against(math::exp_m1, libm::expm1);
    "ln", 1.0, against(math::ln, libm::log);
    "ln_1p", 1.0, against(math::ln_1p, libm::log1p);
    "log2", 1.0, against(math::log2, libm::log2);
    "log10", 2.0, against(math::log10, libm::log10);
    "powf", 4.0, of_pair(exponent_for, math::powf, libm::pow);
    "sqrt", 0.0, against(math::sqrt, libm::sqrt);
    "rsqrt", 2.0, against(math::rsqrt, |x| 1.0 / libm::sqrt(x));
    "cbrt", 1.0, against(math::cbrt, libm::cbrt);
    "hypot", 3.0, of_pair(neighbour_of, math::hypot, libm::hypot);
    "sin", 2.0, against(math::sin, libm::sin);
    "cos", 2.0, against(math::cos, libm::cos);
    "tan", 4.0, against(math::tan, libm::tan);
    "sin_pi", 1.0, against(math::sin_pi, reference::sin_pi);
    "cos_pi", 1.0, against(math::cos_pi, reference::cos_pi);
    "asin", 2.0, against(math::asin, libm::asin);
    "acos", 2.0, against(math::acos, libm::acos);
    "atan", 2.0, against(math::atan, libm::atan);
    "atan2", 3.0, of_pair(neighbour_of, math::atan2, libm::atan2);
    "sinh", 3.0, against(math::sinh, libm::sinh);
    "cosh", 2.0, against(math::cosh, libm::cosh);
    "tanh", 2.0, against(math::tanh, libm::tanh);
    "asinh", 3.0, against(math::asinh, libm::asinh);
    "acosh", 4.0, against(math::acosh, |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) });
    "atanh", 3.0, against(math::atanh, libm::atanh);
    "erf", 2.0, against(math::erf, libm::erf);
    "erfc", 4.0, against(math::erfc, libm::erfc);
    "norm_cdf", 5.0, against(math::norm_cdf, reference::norm_cdf);
    "norm_cdf_inv", 5.0, against(math::norm_cdf_inv, reference::norm_cdf_inv);
    "floor", 0.0, against(math::floor, libm::floor);
    "ceil", 0.0, against(math::ceil, libm::ceil);
    "round", 0.0, against(math::round, libm::round);
    "round_ties_even", 0.0, against(math::round_ties_even, libm::rint);
    "trunc", 0.0, against(math::trunc, libm::trunc);
    "fract", 0.0, against(math::fract, |x| x - libm::trunc(x));
    "%", 0.0, of_pair(scrambled, |x, y| x % y, libm::fmod);

    "fast::exp2", 2.0, where_normal(fast::exp2, libm::exp2);
    "fast::exp, less 1.2 |x|", 2.0, |x: f32| where_normal(fast::exp, libm::exp)(x) - 1.2 * f64::from(x.abs().min(100.0));
    "fast::log2 outside 0.5 to 2", 2.0, away_from_one(where_normal(fast::log2, libm::log2));
    "fast::log2 inside, in 2^-24", 4.0, absolute(0.5, 2.0, fast::log2, libm::log2);
    "fast::ln outside 0.5 to 2", 3.0, away_from_one(where_normal(fast::ln, libm::log));
    "fast::ln inside, in 2^-24", 8.0, absolute(0.5, 2.0, fast::ln, libm::log);
    "fast::sin to pi, in 2^-24", 8.0, absolute(-PI, PI, fast::sin, libm::sin);
    "fast::cos to pi, in 2^-24", 8.0, absolute(-PI, PI, fast::cos, libm::cos);
    "fast::recip", 1.0, where_normal(fast::recip, |x| 1.0 / x);
    "fast::sqrt", 1.0, where_normal(fast::sqrt, libm::sqrt);
    "fast::rsqrt", 2.0, where_normal(fast::rsqrt, |x| 1.0 / libm::sqrt(x));
}

/// Measures one of [`ROWS`] at every `step`-th pattern of bits.
///
/// `worst[row]` gets the largest error as an `f32` in its high half, and the argument in its low one.
#[kernel]
pub fn sweep(row: u32, step: u32, worst: ViewMut<u64>) {
    let mut own_worst = 0;
    for index in thread::grid_stride((1usize << 32).div_ceil(step as usize)) {
        let bits = index as u32 * step;
        let error = error(row, f32::from_bits(bits)) as f32;
        // Positive floats are in the order of their bits, with NaN on top.
        let error = if error < 0.0 { 0.0 } else { error.abs() };
        own_worst = own_worst.max(u64::from(error.to_bits()) << 32 | u64::from(bits));
    }
    worst.atomic_max(row, own_worst);
}

/// The error in units of the last place. A wrong sign or a wrong NaN is infinitely wrong.
fn ulps(actual: f32, exact: f64) -> f64 {
    const BEYOND_THE_LARGEST: f64 = (1u128 << 127) as f64 * 2.0;
    if actual.is_nan() && exact.is_nan() {
        return 0.0;
    }
    if actual.is_nan() || exact.is_nan() || actual.is_sign_negative() != exact.is_sign_negative() {
        return f64::INFINITY;
    }
    let [actual, exact] = [actual.into(), exact].map(|x: f64| x.abs().min(BEYOND_THE_LARGEST));
    let normal = exact.clamp(f32::MIN_POSITIVE.into(), f32::MAX.into());
    let leading_bit = f64::from_bits(normal.to_bits() >> 52 << 52);
    (actual - exact).abs() / (leading_bit * f64::from(f32::EPSILON))
}

fn against(function: impl Fn(f32) -> f32, exact: impl Fn(f64) -> f64) -> impl Fn(f32) -> f64 {
    move |x| ulps(function(x), exact(x.into()))
}

/// Each first argument is tried with one second argument.
fn of_pair(
    second: impl Fn(f32) -> f32,
    function: impl Fn(f32, f32) -> f32,
    exact: impl Fn(f64, f64) -> f64,
) -> impl Fn(f32) -> f64 {
    move |x| ulps(function(x, second(x)), exact(x.into(), second(x).into()))
}

/// Leaves out what the hardware flushes to zero.
fn where_normal(function: impl Fn(f32) -> f32, exact: impl Fn(f64) -> f64) -> impl Fn(f32) -> f64 {
    move |x| {
        let exact = exact(x.into());
        let is_tiny = exact != 0.0 && exact.abs() < f64::from(f32::MIN_POSITIVE) * 1.0001;
        if x.is_subnormal() || is_tiny { 0.0 } else { ulps(function(x), exact) }
    }
}

fn away_from_one(error: impl Fn(f32) -> f64) -> impl Fn(f32) -> f64 {
    move |x| if (0.5..=2.0).contains(&x) { 0.0 } else { error(x) }
}

fn absolute(
    lowest: f32,
    highest: f32,
    function: impl Fn(f32) -> f32,
    exact: impl Fn(f64) -> f64,
) -> impl Fn(f32) -> f64 {
    move |x| {
        if !(lowest..=highest).contains(&x) {
            return 0.0;
        }
        (f64::from(function(x)) - exact(x.into())).abs() * f64::from(1 << 24)
    }
}

/// Any other `f32`.
fn scrambled(x: f32) -> f32 {
    let mixed = u64::from(x.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    f32::from_bits((mixed >> 32) as u32)
}

/// A number of either sign, within a factor of 16.
fn neighbour_of(x: f32) -> f32 {
    f32::from_bits(x.to_bits() ^ scrambled(x).to_bits() & 0x81ff_ffff)
}

/// An exponent that takes the power anywhere from underflow to overflow. A negative base gets a whole one.
fn exponent_for(x: f32) -> f32 {
    let log_of_power =
        f64::from(scrambled(x).to_bits().cast_signed()) / f64::from(i32::MAX) * 152.0;
    let exponent = log_of_power / libm::log2(x.abs().into());
    (if x < 0.0 { libm::rint(exponent) } else { exponent }) as f32
}
