//! The functions of `simt::math` that promise the same bits on every device.

use simt::math;

use crate::digest::bits;
use crate::inputs::{double, single};

/// A function's results in both precisions, with an argument for each salt.
macro_rules! both {
    ($function:ident($x:ident; $($salt:literal),*)) => {
        (bits(math::$function($(single($x, $salt)),*)), bits(math::$function($(double($x, $salt)),*)))
    };
}

group! {
    mathematics;

    fn exp10(x) { both!(exp10(x; 1)) }
    fn exp_m1(x) { both!(exp_m1(x; 1)) }
    fn ln(x) { both!(ln(x; 1)) }
    fn ln_1p(x) { both!(ln_1p(x; 1)) }
    fn log2(x) { both!(log2(x; 1)) }
    fn log10(x) { both!(log10(x; 1)) }
    fn sqrt(x) { both!(sqrt(x; 1)) }
    fn cbrt(x) { both!(cbrt(x; 1)) }
    fn sin(x) { both!(sin(x; 1)) }
    fn cos(x) { both!(cos(x; 1)) }
    fn tan(x) { both!(tan(x; 1)) }
    fn sin_pi(x) { both!(sin_pi(x; 1)) }
    fn cos_pi(x) { both!(cos_pi(x; 1)) }
    fn asin(x) { both!(asin(x; 1)) }
    fn acos(x) { both!(acos(x; 1)) }
    fn atan(x) { both!(atan(x; 1)) }
    fn sinh(x) { both!(sinh(x; 1)) }
    fn cosh(x) { both!(cosh(x; 1)) }
    fn tanh(x) { both!(tanh(x; 1)) }
    fn asinh(x) { both!(asinh(x; 1)) }
    fn acosh(x) { both!(acosh(x; 1)) }
    fn atanh(x) { both!(atanh(x; 1)) }
    fn erf(x) { both!(erf(x; 1)) }
    fn erfc(x) { both!(erfc(x; 1)) }
    fn norm_cdf(x) { both!(norm_cdf(x; 1)) }
    fn norm_cdf_inv(x) { both!(norm_cdf_inv(x; 1)) }
    fn floor(x) { both!(floor(x; 1)) }
    fn ceil(x) { both!(ceil(x; 1)) }
    fn round(x) { both!(round(x; 1)) }
    fn round_ties_even(x) { both!(round_ties_even(x; 1)) }
    fn trunc(x) { both!(trunc(x; 1)) }
    fn fract(x) { both!(fract(x; 1)) }
    fn powf(x) { both!(powf(x; 1, 2)) }
    fn log(x) { both!(log(x; 1, 2)) }
    fn hypot(x) { both!(hypot(x; 1, 2)) }
    fn atan2(x) { both!(atan2(x; 1, 2)) }
    fn rem_euclid(x) { both!(rem_euclid(x; 1, 2)) }
    fn div_euclid(x) { both!(div_euclid(x; 1, 2)) }
    fn powi(x) { bits(math::powi(single(x, 1), x as i32 % 40 - 20)) }
    fn sin_cos(x) { <[f32; 2]>::from(math::sin_cos(single(x, 1))).map(bits) }
    fn hardware_has_no_double(x) { [math::exp(double(x, 1)), math::exp2(double(x, 1)), math::rsqrt(double(x, 1))].map(bits) }
    // Written out, this is not a `%`, and must keep its rounding error.
    fn remainder_by_hand(x) {
        let (a, b) = (single(x, 1), single(x, 2));
        bits(math::fma(-math::trunc(a / b), b, a))
    }
}
