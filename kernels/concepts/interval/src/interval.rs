//! Interval arithmetic: a number is known only to lie between two bounds.
//!
//! Each operation rounds its lower bound down and its upper bound up. So whatever is computed, the
//! exact result stays inside, and rounding errors show as width.

use core::ops::{Add, Mul, Sub};

use simt::Element;
use simt::math::Rounding::{Down, Up};

/// The real numbers from `lower` to `upper`, both included.
#[derive(Clone, Copy, Debug, Default, Element)]
#[repr(C)]
pub struct Interval {
    /// Its smallest number.
    pub lower: f64,
    /// Its largest number.
    pub upper: f64,
}

impl Interval {
    pub(crate) const EMPTY: Self = Self::new(f64::INFINITY, f64::NEG_INFINITY);
    const EVERYTHING: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);

    /// The interval between these bounds.
    pub const fn new(lower: f64, upper: f64) -> Self {
        Self { lower, upper }
    }

    /// Whether `x` is in it.
    pub fn contains(self, x: f64) -> bool {
        self.lower <= x && x <= self.upper
    }

    /// The distance between its bounds.
    pub fn width(self) -> f64 {
        self.upper - self.lower
    }

    pub(crate) fn point(x: f64) -> Self {
        Self::new(x, x)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.lower > self.upper
    }

    pub(crate) fn middle(self) -> f64 {
        0.5 * (self.lower + self.upper)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::new(self.lower.max(other.lower), self.upper.min(other.upper))
    }

    /// All `q` that solve `q * d = n`, for some `n` in this interval and some `d` in `divisor`.
    ///
    /// This is *extended division*. A divisor with 0 inside gives two half-lines, the lower one first.
    /// Where the result is in one piece, the first is empty.
    pub(crate) fn divided_by(self, divisor: Self) -> [Self; 2] {
        if !divisor.contains(0.0) {
            let quotients = self.corners(divisor, |a, b| Self::new(Down.div(a, b), Up.div(a, b)));
            return [Self::EMPTY, quotients];
        }
        if self.contains(0.0) {
            return [Self::EMPTY, Self::EVERYTHING];
        }
        // Negating both sides changes no quotient, and makes the dividend positive.
        let (least, divisor) = match self.lower > 0.0 {
            true => (self.lower, divisor),
            false => (-self.upper, Self::new(-divisor.upper, -divisor.lower)),
        };
        let mut pieces = [Self::EMPTY; 2];
        if divisor.lower < 0.0 {
            pieces[0] = Self::new(f64::NEG_INFINITY, Up.div(least, divisor.lower));
        }
        if divisor.upper > 0.0 {
            pieces[1] = Self::new(Down.div(least, divisor.upper), f64::INFINITY);
        }
        pieces
    }

    /// A product or a quotient is at its extremes where both operands are at a bound.
    #[inline(always)]
    fn corners(self, other: Self, operation: impl Fn(f64, f64) -> Self) -> Self {
        let hull = |a: Self, b: Self| Self::new(a.lower.min(b.lower), a.upper.max(b.upper));
        let with = |bound| hull(operation(bound, other.lower), operation(bound, other.upper));
        hull(with(self.lower), with(self.upper))
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(Down.add(self.lower, other.lower), Up.add(self.upper, other.upper))
    }
}

impl Sub for Interval {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(Down.sub(self.lower, other.upper), Up.sub(self.upper, other.lower))
    }
}

impl Mul for Interval {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.corners(other, |a, b| Self::new(Down.mul(a, b), Up.mul(a, b)))
    }
}
