//! The error function and the normal distribution.

use super::bits::scale;
use super::constants::{
    ERF, ERFC, ERFC_LIMIT, ERFC_PIVOT, QUANTILE_CENTRE, QUANTILE_FAR_TAIL, QUANTILE_TAIL,
};
use super::exp::Exponential;
use super::{Real, Wide, fma, ln, polynomial, sqrt};

#[inline]
pub(crate) fn erf(x: Real) -> Real {
    if x.abs() < 1.0 {
        return fma(x, polynomial(x * x, ERF), x);
    }
    (1.0 - erfc(x.abs())).copysign(x)
}

#[inline]
pub(crate) fn erfc(x: Real) -> Real {
    let magnitude = x.abs().clamp(0.0, ERFC_LIMIT);
    let tail = upper_tail(magnitude, Wide::product(magnitude, magnitude), 0);
    if x < 0.0 { 2.0 - tail } else { tail }
}

#[inline]
pub(crate) fn norm_cdf(x: Real) -> Real {
    const ROOT_HALF: Real = core::f64::consts::FRAC_1_SQRT_2 as Real;
    let magnitude = x.abs().clamp(0.0, ERFC_LIMIT / ROOT_HALF);
    // The square comes from `x` itself, since the exponential would magnify any rounding.
    let tail = upper_tail(magnitude * ROOT_HALF, Wide::product(0.5 * magnitude, magnitude), -1);
    if x > 0.0 { 1.0 - tail } else { tail }
}

/// In the variable `w`, which is Giles's, the function is smooth all the way into the tails.
#[inline]
pub(crate) fn norm_cdf_inv(p: Real) -> Real {
    let centred = fma(2.0, p, -1.0);
    let w = -ln(4.0 * p * (1.0 - p));
    if w < 6.0 {
        return centred * polynomial(w - 3.0, QUANTILE_CENTRE);
    }
    let ln_w = ln(w);
    let factor = match w {
        ..36.0 => polynomial(ln_w - 2.75, QUANTILE_TAIL),
        ..Real::INFINITY => polynomial(ln_w - 4.75, QUANTILE_FAR_TAIL),
        _ => 1.0,
    };
    (sqrt(w) * factor).copysign(centred)
}

/// `erfc(x) * 2^shift` for a positive `x` with this `square`, in Shepherd and Laframboise's form.
#[inline(always)]
fn upper_tail(x: Real, square: Wide, shift: i32) -> Real {
    let reciprocal = 1.0 / (x + ERFC_PIVOT);
    let rough = (x - ERFC_PIVOT) * reciprocal;
    let residual = fma(-rough, x, fma(-ERFC_PIVOT, rough + 1.0, x));
    let excess = polynomial(fma(reciprocal, residual, rough), ERFC);

    // `(1 + excess) / (1 + 2 x)`, with neither sum rounded.
    let reciprocal = 1.0 / fma(2.0, x, 1.0);
    let rough = fma(excess, reciprocal, reciprocal);
    let residual = fma(-2.0 * x, rough, 1.0) + (excess - rough);
    let quotient = fma(reciprocal, residual, rough);

    let bell = Exponential::of(-square);
    scale(fma(quotient, bell.excess(), quotient), bell.exponent.wrapping_add(shift))
}
