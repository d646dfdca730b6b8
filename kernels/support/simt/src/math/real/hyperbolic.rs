//! Hyperbolic functions and their inverses. Near zero, each avoids the formula that would cancel.

use super::bits::power_of_two;
use super::constants::{LN_2, SINH, TANH};
use super::exp::Exponential;
use super::{Real, fma, ln, ln_1p, odd_polynomial, sqrt};

/// Beside the square of a larger number, 1 is lost.
const LARGE: Real = power_of_two(Real::MANTISSA_DIGITS as i32 / 2 + 2);

#[inline]
pub(crate) fn sinh(x: Real) -> Real {
    if x.abs() < 1.0 {
        return odd_polynomial(x, SINH).copysign(x);
    }
    let half = half_exp(x.abs());
    (half - 0.25 / half).copysign(x)
}

#[inline]
pub(crate) fn cosh(x: Real) -> Real {
    let half = half_exp(x.abs());
    half + 0.25 / half
}

#[inline]
pub(crate) fn tanh(x: Real) -> Real {
    if x.abs() < 0.8 {
        return odd_polynomial(x, TANH);
    }
    (1.0 - 1.0 / (half_exp(2.0 * x.abs()) + 0.5)).copysign(x)
}

#[inline]
pub(crate) fn asinh(x: Real) -> Real {
    let magnitude = x.abs();
    if magnitude > LARGE {
        return (ln(magnitude) + LN_2.high).copysign(x);
    }
    let root = sqrt(fma(x, x, 1.0));
    ln_1p(fma(magnitude, magnitude / (1.0 + root), magnitude)).copysign(x)
}

#[inline]
pub(crate) fn acosh(x: Real) -> Real {
    if x < 1.0 {
        return Real::NAN;
    }
    if x > LARGE {
        return ln(x) + LN_2.high;
    }
    ln_1p(x - 1.0 + sqrt(fma(x, x, -1.0)))
}

#[inline]
pub(crate) fn atanh(x: Real) -> Real {
    let magnitude = x.abs();
    let twice = 2.0 * magnitude;
    let angle = 0.5 * ln_1p(fma(twice, magnitude / (1.0 - magnitude), twice));
    if magnitude > 1.0 { Real::NAN } else { angle.copysign(x) }
}

/// `exp(x) / 2`, which is finite a little further than `exp(x)` is.
#[inline(always)]
fn half_exp(x: Real) -> Real {
    Exponential::of(x.into()).shifted(-1)
}
