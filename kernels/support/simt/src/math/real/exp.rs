//! Exponentials, as `2^n` times a polynomial of what is left.

use super::bits::{power_of_two, round_product, scale};
use super::constants::{EXP, EXP2, LN_2, LOG2_10, LOG2_E, LOG10_2};
use super::{Real, Wide, fma, polynomial};

/// 2 to this power overflows and to its negative underflows, with room to spare.
pub(super) const EXP2_LIMIT: Real = (Real::MAX_EXP + 2 * Real::MANTISSA_DIGITS as i32) as Real;
const EXP_LIMIT: Real = EXP2_LIMIT * LN_2.high;

/// An exponential before it is rounded: `(1 + linear + tail) * 2^exponent`.
pub(super) struct Exponential {
    linear: Real,
    tail: Real,
    pub(super) exponent: i32,
}

impl Exponential {
    /// Cody and Waite's reduction. The first subtraction is exact.
    #[inline(always)]
    pub(super) fn of(x: Wide) -> Self {
        let high = x.high.clamp(-EXP_LIMIT, EXP_LIMIT);
        let (whole, exponent) = round_product(high, LOG2_E.high);
        let linear = fma(whole, -LN_2.high, high);
        let low = fma(whole, -LN_2.low, x.low);
        let rest = linear + low;
        Self { linear, tail: fma(rest * rest, polynomial(rest, EXP), low), exponent }
    }

    /// What it is above 1, before the exponent applies.
    #[inline(always)]
    pub(super) fn excess(&self) -> Real {
        self.linear + self.tail
    }

    /// Its value times `2^shift`.
    #[inline(always)]
    pub(super) fn shifted(&self, shift: i32) -> Real {
        scale(1.0 + self.excess(), self.exponent.wrapping_add(shift))
    }
}

#[inline]
pub(crate) fn exp(x: Real) -> Real {
    Exponential::of(x.into()).shifted(0)
}

#[inline]
pub(crate) fn exp2(x: Real) -> Real {
    let x = x.clamp(-EXP2_LIMIT, EXP2_LIMIT);
    let (whole, exponent) = round_product(x, 1.0);
    scale(exp2_near_zero(x - whole), exponent)
}

#[inline]
pub(crate) fn exp10(x: Real) -> Real {
    const LIMIT: Real = EXP2_LIMIT * LOG10_2.high;
    let x = x.clamp(-LIMIT, LIMIT);
    let (whole, exponent) = round_product(x, LOG2_10.high);
    let product = Wide::product(x, LOG2_10.high);
    let rest = (product.high - whole) + fma(x, LOG2_10.low, product.low);
    scale(exp2_near_zero(rest), exponent)
}

#[inline]
pub(crate) fn exp_m1(x: Real) -> Real {
    // Beyond this exponent, one of the two terms is lost in the rounding of the other.
    const FAR: i32 = Real::MANTISSA_DIGITS as i32 + 4;
    let power = Exponential::of(x.into());
    if x == 0.0 {
        return x;
    }
    if !(-FAR..=FAR).contains(&power.exponent) {
        return power.shifted(0) - 1.0;
    }
    let factor = power_of_two(power.exponent);
    let leading = Wide::sum(factor, -1.0) + Wide::from(factor * power.linear);
    leading.high + fma(factor, power.tail, leading.low)
}

/// `2^x` from -0.5 to 0.5.
#[inline(always)]
pub(super) fn exp2_near_zero(x: Real) -> Real {
    fma(polynomial(x, EXP2), x, 1.0)
}
