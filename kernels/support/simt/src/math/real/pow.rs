//! Powers, as `2^(y log2(x))`. The product magnifies the logarithm's error, so that needs extra digits.

use super::bits::{
    SUBNORMAL_SHIFT, add_to_exponent, is_positive_and_normal, power_of_two, round_product, scale,
    split,
};
use super::constants::{LOG2_CUBIC, LOG2_LINEAR, LOG2_TAIL, RECIPROCAL};
use super::exp::EXP2_LIMIT;
use super::{IS_SINGLE, Real, Wide, exp2_near_zero, fma, polynomial, trunc};

#[inline]
pub(crate) fn powf(x: Real, y: Real) -> Real {
    const NORMAL_LIMIT: Real = (Real::MAX_EXP - 2) as Real;
    let log = wide_log2(x, 0);
    let (whole, exponent) = round_product(y, log.high);
    if is_positive_and_normal(x) & (whole.abs() < NORMAL_LIMIT) {
        add_to_exponent(exp2_of_rest(y, log, whole), exponent)
    } else {
        powf_of_any(x, y)
    }
}

#[inline]
pub(crate) fn powi(x: Real, exponent: i32) -> Real {
    let mut product = 1.0;
    let mut square = x;
    let mut bits = exponent.unsigned_abs();
    while bits > 0 {
        if bits % 2 == 1 {
            product *= square;
        }
        square *= square;
        bits /= 2;
    }
    if exponent < 0 { 1.0 / product } else { product }
}

/// With the special cases of IEEE 754, and results that are not normal numbers.
#[cold]
#[inline(never)]
fn powf_of_any(x: Real, y: Real) -> Real {
    if y == 0.0 || x == 1.0 {
        return 1.0;
    }
    let is_whole = trunc(y) == y;
    if x.is_nan() || y.is_nan() || x < 0.0 && x.is_finite() && !is_whole {
        return Real::NAN;
    }
    let magnitude = powf_of_magnitude(x.abs(), y);
    let is_odd = is_whole && 2.0 * trunc(0.5 * y) != y;
    if is_odd { magnitude.copysign(x) } else { magnitude }
}

#[inline(always)]
fn powf_of_magnitude(x: Real, y: Real) -> Real {
    if x == 1.0 {
        return 1.0;
    }
    let shift = if x.is_subnormal() { SUBNORMAL_SHIFT } else { 0 };
    let log = wide_log2(x * power_of_two(shift), shift);
    let (whole, exponent) = round_product(y, log.high);
    if x == 0.0 || x.is_infinite() || whole.abs() > EXP2_LIMIT {
        return if (x > 1.0) == (y > 0.0) { Real::INFINITY } else { 0.0 };
    }
    scale(exp2_of_rest(y, log, whole), exponent)
}

/// `2^(y * log - whole)`.
#[inline(always)]
fn exp2_of_rest(y: Real, log: Wide, whole: Real) -> Real {
    exp2_near_zero(fma(y, log.low, fma(y, log.high, -whole)))
}

/// `log2(x) - shift` for a positive normal `x`, from the series in `s = (m - 1) / (m + 1)`.
#[inline(always)]
fn wide_log2(x: Real, shift: i32) -> Wide {
    let (significand, exponent) = split(x, core::f64::consts::FRAC_1_SQRT_2 as Real);
    let exponent = (exponent - shift) as Real;
    let Wide { high: s, low: s_low } = ratio(significand);
    let square = s * s;

    let high = fma(s, LOG2_LINEAR.high, exponent);
    let low = fma(s, LOG2_LINEAR.low, fma(s, LOG2_LINEAR.high, exponent - high));
    // `s_low` counts by the series' slope, which is `LOG2_LINEAR * (1 + s^2 + s^4 + ...)`.
    let even_powers = if IS_SINGLE { square } else { fma(square, square, square) };
    let low = fma(s_low, fma(even_powers, LOG2_LINEAR.high, LOG2_LINEAR.high), low);

    let higher_terms = fma(square, polynomial(square, LOG2_TAIL), LOG2_CUBIC.low);
    if IS_SINGLE {
        let cube = s * square;
        Wide::ordered_sum(high, fma(cube, LOG2_CUBIC.high, fma(cube, higher_terms, low)))
    } else {
        // An `f64` has eight times the range of exponents, so here the cubic term is wide too.
        let cube = Wide::product(s, s) * Wide::from(s);
        Wide { high, low } + cube * Wide::ordered_sum(LOG2_CUBIC.high, higher_terms)
    }
}

/// `(m - 1) / (m + 1)` for an `m` near 1. In so short a range, a division is only a few FMAs.
#[inline(always)]
fn ratio(m: Real) -> Wide {
    let numerator = m - 1.0;
    let denominator = m + 1.0;
    // Each refinement triples the correct digits.
    let refine = |guess: Real| {
        let miss = fma(-denominator, guess, 1.0);
        fma(guess, fma(miss, miss, miss), guess)
    };
    let reciprocal = refine(polynomial(numerator, RECIPROCAL));
    let reciprocal = if IS_SINGLE { reciprocal } else { refine(reciprocal) };
    let high = numerator * reciprocal;
    let residual = fma(-high, numerator, fma(-2.0, high, numerator));
    Wide { high, low: residual * reciprocal }
}
