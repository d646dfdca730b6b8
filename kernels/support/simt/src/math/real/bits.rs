//! Taking a number apart into its significand and exponent, and putting it together.

use super::{Bits, Real, fma};

const FRACTION_BITS: u32 = Real::MANTISSA_DIGITS - 1;

/// A subnormal number times 2 to this power is normal.
pub(super) const SUBNORMAL_SHIFT: i32 = Real::MANTISSA_DIGITS as i32;

/// `2^exponent`, which must be a normal number.
#[inline(always)]
pub(super) const fn power_of_two(exponent: i32) -> Real {
    add_to_exponent(1.0, exponent)
}

/// `x * 2^exponent`, where both `x` and the result are normal.
#[inline(always)]
pub(super) const fn add_to_exponent(x: Real, exponent: i32) -> Real {
    let bits = x.to_bits().cast_signed().wrapping_add((exponent as Bits) << FRACTION_BITS);
    Real::from_bits(bits.cast_unsigned())
}

/// `x * 2^exponent` for an `x` near 1. The result may be subnormal, zero or infinite.
#[inline(always)]
pub(super) fn scale(x: Real, exponent: i32) -> Real {
    let half = exponent >> 1;
    x * power_of_two(half) * power_of_two(exponent - half)
}

/// A positive normal `x` as `significand * 2^exponent`, with the first from `lowest` to twice that.
#[inline(always)]
#[allow(clippy::unnecessary_cast, reason = "it is needed where `Real` is `f64`")]
pub(super) fn split(x: Real, lowest: Real) -> (Real, i32) {
    let exponent =
        (x.to_bits().wrapping_sub(lowest.to_bits()).cast_signed() >> FRACTION_BITS) as i32;
    (add_to_exponent(x, -exponent), exponent)
}

/// The whole number nearest to a product that is far below `2^FRACTION_BITS`, in both forms.
///
/// Adding a large constant pushes the fraction out. A GPU does that faster than a conversion.
#[inline(always)]
pub(super) fn round_product(x: Real, factor: Real) -> (Real, i32) {
    const SHIFT: Real = 1.5 * power_of_two(FRACTION_BITS as i32);
    let shifted = fma(x, factor, SHIFT);
    (shifted - SHIFT, shifted.to_bits().wrapping_sub(SHIFT.to_bits()) as i32)
}

/// `-x` if `count` is odd, and `x` if it is even.
#[inline(always)]
pub(super) fn negate_times(x: Real, count: i32) -> Real {
    Real::from_bits(x.to_bits() ^ ((count as Bits) << (Bits::BITS - 1)).cast_unsigned())
}

/// One comparison of integers stands for two of floats.
#[inline(always)]
pub(super) fn is_positive_and_normal(x: Real) -> bool {
    (Real::MIN_POSITIVE.to_bits()..Real::INFINITY.to_bits()).contains(&x.to_bits())
}
