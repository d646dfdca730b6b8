//! Whole numbers and remainders. All of these give what `std` gives, to the bit.

use super::bits::power_of_two;
use super::{Real, fma};
use crate::math::exact::Exact;

#[inline(always)]
pub(crate) fn abs(x: Real) -> Real {
    x.abs()
}

#[inline(always)]
pub(crate) fn min(x: Real, other: Real) -> Real {
    x.min(other)
}

#[inline(always)]
pub(crate) fn max(x: Real, other: Real) -> Real {
    x.max(other)
}

#[inline(always)]
pub(crate) fn floor(x: Real) -> Real {
    Real::round_down(x)
}

#[inline(always)]
pub(crate) fn ceil(x: Real) -> Real {
    Real::round_up(x)
}

#[inline(always)]
pub(crate) fn round_ties_even(x: Real) -> Real {
    Real::round_to_even(x)
}

#[inline(always)]
pub(crate) fn trunc(x: Real) -> Real {
    Real::round_toward_zero(x)
}

#[inline(always)]
pub(crate) fn round(x: Real) -> Real {
    // A whole half would carry the number just below 0.5 up to 1.
    const ALMOST_HALF: Real = Real::next_down(0.5);
    trunc(x + ALMOST_HALF.copysign(x))
}

#[inline(always)]
pub(crate) fn fract(x: Real) -> Real {
    x - trunc(x)
}

#[inline]
pub(crate) fn rem_euclid(x: Real, divisor: Real) -> Real {
    let rest = remainder(x, divisor);
    if rest < 0.0 { rest + divisor.abs() } else { rest }
}

#[inline]
pub(crate) fn div_euclid(x: Real, divisor: Real) -> Real {
    let quotient = trunc(x / divisor);
    if remainder(x, divisor) < 0.0 { quotient - divisor.signum() } else { quotient }
}

/// `x % divisor`, which is always exact. It is long division, with digits that a `Real` can hold.
#[inline]
pub(crate) fn remainder(x: Real, divisor: Real) -> Real {
    const BASE: Real = power_of_two(Real::MANTISSA_DIGITS as i32 - 2);
    let divisor = divisor.abs();
    let mut rest = x.abs();
    if rest < divisor {
        return x;
    }
    if !(rest.is_finite() && divisor > 0.0) {
        return Real::NAN;
    }

    let mut step = divisor;
    while step * BASE <= rest {
        step *= BASE;
    }
    loop {
        rest = fma(-floor(rest / step), step, rest);
        // The division may have rounded up to the next digit.
        if rest < 0.0 {
            rest += step;
        }
        if step == divisor {
            return rest.copysign(x);
        }
        step /= BASE;
    }
}
