//! The angle with a given sine, cosine or tangent.

use super::constants::{ASIN, ATAN, PI};
use super::{Real, Wide, fma, odd_polynomial, polynomial, sqrt};

const RIGHT_ANGLE: Wide = Wide { high: PI.high / 2.0, low: PI.low / 2.0 };

#[inline]
pub(crate) fn asin(x: Real) -> Real {
    let magnitude = x.abs();
    let angle = if magnitude <= 0.5 {
        odd_polynomial(magnitude, ASIN)
    } else {
        minus(RIGHT_ANGLE, acos_near_one(magnitude))
    };
    angle.copysign(x)
}

#[inline]
pub(crate) fn acos(x: Real) -> Real {
    if x.abs() <= 0.5 {
        return minus(RIGHT_ANGLE, asin_terms(x, x * x));
    }
    let [leading, tail] = acos_near_one(x.abs());
    if x > 0.0 { leading + tail } else { minus(PI, [leading, tail]) }
}

#[inline]
pub(crate) fn atan(x: Real) -> Real {
    let is_steep = x.abs() > 1.0;
    let angle = odd_polynomial(if is_steep { 1.0 / x.abs() } else { x.abs() }, ATAN);
    if is_steep { minus(RIGHT_ANGLE, [angle, 0.0]) } else { angle }.copysign(x)
}

#[inline]
pub(crate) fn atan2(y: Real, x: Real) -> Real {
    let is_steep = y.abs() > x.abs();
    let (shorter, longer) = if is_steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let slope = match (shorter, longer) {
        (0.0, 0.0) => 0.0,
        (Real::INFINITY, Real::INFINITY) => 1.0,
        _ => shorter / longer,
    };
    let from_axis = odd_polynomial(slope, ATAN);
    let angle = match (is_steep, x.is_sign_negative()) {
        (false, false) => from_axis,
        (false, true) => minus(PI, [from_axis, 0.0]),
        (true, _) => minus(RIGHT_ANGLE, [from_axis.copysign(x), 0.0]),
    };
    angle.copysign(y)
}

/// `acos(x)` from 0.5 to 1, as two terms, by the half-angle formula.
#[inline(always)]
fn acos_near_one(x: Real) -> [Real; 2] {
    let square = fma(-0.5, x, 0.5);
    asin_terms(2.0 * sqrt(square), square)
}

/// The leading term of `asin` and the rest, both scaled as `x` is against the root of `square`.
#[inline(always)]
fn asin_terms(x: Real, square: Real) -> [Real; 2] {
    [x, x * square * polynomial(square, ASIN)]
}

/// `angle - leading - tail`, with the small terms summed first.
#[inline(always)]
fn minus(angle: Wide, [leading, tail]: [Real; 2]) -> Real {
    let difference = Wide::ordered_sum(angle.high, -leading);
    difference.high + (difference.low + angle.low - tail)
}
