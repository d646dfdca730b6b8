//! Sine, cosine and tangent, from whole quarter turns and what is left.

use super::bits::{negate_times, power_of_two, round_product};
use super::constants::{COS, COS_PI, PI, QUARTER_TURN, SIN, SIN_PI, TAN};
use super::{IS_SINGLE, Real, Wide, fma, odd_polynomial, polynomial, round_ties_even};
use crate::math::turns;

/// From here on, three parts of `pi / 2` are too few.
const HUGE_ANGLE: Real = power_of_two(if IS_SINGLE { 17 } else { 30 });

#[inline]
pub(crate) fn sin(x: Real) -> Real {
    with_reduced(x, |quarters, rest| turned(quarters, sin_cos_near_zero(rest.high)))
}

#[inline]
pub(crate) fn cos(x: Real) -> Real {
    with_reduced(x, |quarters, rest| turned(quarters.wrapping_add(1), sin_cos_near_zero(rest.high)))
}

#[inline]
pub(crate) fn sin_cos(x: Real) -> (Real, Real) {
    with_reduced(x, |quarters, rest| {
        let pair = sin_cos_near_zero(rest.high);
        (turned(quarters, pair), turned(quarters.wrapping_add(1), pair))
    })
}

#[inline]
pub(crate) fn tan(x: Real) -> Real {
    if x == 0.0 {
        return x;
    }
    with_reduced(x, |quarters, Wide { high, low }| {
        let square = high * high;
        let tail = fma(square * high, polynomial(square, TAN), fma(low, square, low));
        let tangent = Wide::ordered_sum(high, tail);
        if quarters & 1 == 0 {
            return tangent.high;
        }
        let guess = -1.0 / tangent.high;
        fma(guess, fma(guess, tangent.low, fma(guess, tangent.high, 1.0)), guess)
    })
}

#[inline]
pub(crate) fn sin_pi(x: Real) -> Real {
    let (quarters, pair) = reduce_half_turns(x);
    let sine = turned(quarters, pair);
    if sine == 0.0 { sine.copysign(x) } else { sine }
}

#[inline]
pub(crate) fn cos_pi(x: Real) -> Real {
    let (quarters, pair) = reduce_half_turns(x);
    // Adding zero makes every zero positive.
    turned(quarters.wrapping_add(1), pair) + 0.0
}

/// The sine of an angle that is `quarters` further on than one with this sine and cosine.
#[inline(always)]
fn turned(quarters: i32, (sine, cosine): (Real, Real)) -> Real {
    negate_times(if quarters & 1 == 0 { sine } else { cosine }, quarters >> 1)
}

#[inline(always)]
fn sin_cos_near_zero(x: Real) -> (Real, Real) {
    let square = x * x;
    (odd_polynomial(x, SIN), fma(square, polynomial(square, COS), 1.0))
}

/// Gives `finish` the nearest number of quarter turns, and the radians that are left.
#[inline(always)]
fn with_reduced<R>(x: Real, finish: impl Fn(i32, Wide) -> R) -> R {
    if x.abs() >= HUGE_ANGLE {
        return with_huge_reduced(x, finish);
    }
    // Cody and Waite's reduction. The first subtraction is exact.
    let [first, second, third] = QUARTER_TURN;
    let (whole, quarters) = round_product(x, 2.0 / PI.high);
    let rough = fma(whole, -first, x);
    let high = fma(whole, -third, fma(whole, -second, rough));
    // Only the tangent uses the low word. The other functions do not pay for it.
    let product = Wide::product(whole, -second);
    let sum = Wide::sum(rough, product.high);
    let low = fma(whole, -third, sum.high - high + product.low) + sum.low;
    finish(quarters, Wide { high, low })
}

/// It calls `finish` itself, because returning three values would take a stack frame.
#[cold]
#[inline(never)]
#[allow(clippy::unnecessary_cast, reason = "the casts are needed for one of the two precisions")]
fn with_huge_reduced<R>(x: Real, finish: impl Fn(i32, Wide) -> R) -> R {
    let (quarters, rest) = turns::quarter_turns(x as f64);
    let high = if x.is_finite() { rest.high as Real } else { Real::NAN };
    let low = (rest.high - high as f64 + rest.low) as Real;
    finish(quarters, Wide { high, low })
}

/// The quarter turns in `pi * x`, and the sine and cosine of the rest. The reduction is exact.
#[inline(always)]
fn reduce_half_turns(x: Real) -> (i32, (Real, Real)) {
    let within_a_turn = fma(-2.0, round_ties_even(0.5 * x), x);
    let (whole, quarters) = round_product(within_a_turn, 2.0);
    let rest = fma(-0.5, whole, within_a_turn);
    let square = rest * rest;
    let sine = fma(rest, PI.high, rest * polynomial(square, SIN_PI));
    (quarters, (sine, fma(square, polynomial(square, COS_PI), 1.0)))
}
