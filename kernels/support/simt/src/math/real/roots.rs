//! Square and cube roots.

use super::bits::{SUBNORMAL_SHIFT, is_positive_and_normal, power_of_two, split};
use super::{Real, Wide, exp2_near_zero, fma, log2};
use crate::math::exact::Exact;

#[inline(always)]
pub(crate) fn sqrt(x: Real) -> Real {
    Real::root(x)
}

#[inline]
pub(crate) fn rsqrt(x: Real) -> Real {
    let root = sqrt(x);
    let guess = 1.0 / root;
    if !is_positive_and_normal(guess) {
        return guess;
    }
    // One step of Newton's method takes out the two roundings.
    let product = Wide::product(x, guess);
    let miss = fma(-product.low, guess, fma(-product.high, guess, 1.0));
    fma(0.5 * guess, miss, guess)
}

#[inline]
pub(crate) fn cbrt(x: Real) -> Real {
    if x == 0.0 || !x.is_finite() {
        return x;
    }
    let shift = if x.is_subnormal() { SUBNORMAL_SHIFT } else { 0 };
    let (significand, exponent) = split(x.abs() * power_of_two(shift), 1.0);
    let exponent = exponent - shift;

    // This is from 0.5 to 4, and what it leaves of the exponent is a multiple of 3.
    let reduced = significand * power_of_two((exponent + 1).rem_euclid(3) - 1);
    let guess = exp2_near_zero(log2(reduced) * (1.0 / 6.0));
    let guess = guess * guess;
    // One step of Newton's method, with an exact residual.
    let square = Wide::product(guess, guess);
    let miss = fma(-square.low, guess, fma(-square.high, guess, reduced));
    let root = guess + miss / (3.0 * square.high);
    (root * power_of_two((exponent + 1).div_euclid(3))).copysign(x)
}

#[inline]
pub(crate) fn hypot(x: Real, y: Real) -> Real {
    const LARGE: Real = power_of_two(Real::MAX_EXP / 4);
    const SHIFT: Real = power_of_two(Real::MAX_EXP * 7 / 10);
    if x.is_infinite() || y.is_infinite() {
        return Real::INFINITY;
    }
    let (before, after) = match x.abs().max(y.abs()) {
        larger if larger > LARGE => (1.0 / SHIFT, SHIFT),
        larger if larger < 1.0 / LARGE => (SHIFT, 1.0 / SHIFT),
        _ => (1.0, 1.0),
    };
    let (x, y) = (x * before, y * before);
    sqrt(fma(x, x, y * y)) * after
}
