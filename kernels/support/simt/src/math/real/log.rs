//! Logarithms, as the exponent plus a polynomial of the significand.

use super::bits::{SUBNORMAL_SHIFT, power_of_two, split};
use super::constants::{LN, LN_2, LN_FINE, LOG2_E, LOG10_2, LOG10_E};
use super::{Real, Wide, fma, polynomial};

const LOWEST_SIGNIFICAND: Real = 2.0 / 3.0;

#[inline]
pub(crate) fn ln(x: Real) -> Real {
    with_reduced(x, |fraction, exponent| {
        let ln_of_significand = fma(fraction * polynomial(fraction, LN), fraction, fraction);
        fma(exponent, LN_2.high, ln_of_significand)
    })
}

#[inline]
pub(crate) fn log2(x: Real) -> Real {
    with_reduced(x, |fraction, exponent| plus_scaled_ln_1p(exponent.into(), LOG2_E, fraction))
}

#[inline]
pub(crate) fn log10(x: Real) -> Real {
    with_reduced(x, |fraction, exponent| {
        plus_scaled_ln_1p(Wide::from(exponent) * LOG10_2, LOG10_E, fraction)
    })
}

#[inline]
pub(crate) fn log(x: Real, base: Real) -> Real {
    ln(x) / ln(base)
}

#[inline]
pub(crate) fn ln_1p(x: Real) -> Real {
    const HUGE: Real = power_of_two(Real::MAX_EXP / 2);
    if !(x > -1.0 && x < HUGE) {
        return ln(1.0 + x);
    }
    // The rounded sum only chooses the exponent. The fraction comes from `x`, with all its digits.
    let (_, exponent) = split(1.0 + x, LOWEST_SIGNIFICAND);
    let factor = power_of_two(-exponent);
    let fraction = fma(x, factor, factor - 1.0);
    let lost = fma(x, factor, factor - 1.0 - fraction);
    let tail = fma(fraction * polynomial(fraction, LN), fraction, fma(-lost, fraction, lost));
    fma(exponent as Real, LN_2.high, fraction + tail).copysign(x)
}

/// Gives `finish` the two numbers of `x = (1 + fraction) * 2^exponent`, and sees to the special cases.
#[inline(always)]
fn with_reduced(x: Real, finish: impl Fn(Real, Real) -> Real) -> Real {
    let is_tiny = x < Real::MIN_POSITIVE;
    let normal = if is_tiny { x * power_of_two(SUBNORMAL_SHIFT) } else { x };
    let (significand, exponent) = split(normal, LOWEST_SIGNIFICAND);
    let exponent = exponent as Real;
    let exponent = if is_tiny { exponent - SUBNORMAL_SHIFT as Real } else { exponent };
    super::super::with_log_edges(finish(significand - 1.0, exponent), normal)
}

/// `ordinary`, unless the logarithm of `x` is infinite or NaN.
#[inline(always)]
pub(crate) fn with_log_edges(ordinary: Real, x: Real) -> Real {
    match x {
        0.0 => Real::NEG_INFINITY,
        Real::INFINITY => Real::INFINITY,
        _ if x > 0.0 => ordinary,
        _ => Real::NAN,
    }
}

/// `base + factor * ln(1 + x)`, for `x` from -1/3 to 1/3. The two terms may nearly cancel.
#[inline(always)]
fn plus_scaled_ln_1p(base: Wide, factor: Wide, x: Real) -> Real {
    let leading = fma(x, factor.high, base.high);
    let lost = fma(x, factor.high, base.high - leading) + base.low;
    let correction = fma(x * polynomial(x, LN_FINE), factor.high, factor.low);
    leading + fma(x, correction, lost)
}
