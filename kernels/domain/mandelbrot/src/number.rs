//! The three precisions.

use simt::math::fma;
use simt::prelude::*;

/// What a point's coordinates are computed in.
pub trait Number: Element {
    /// The nearest value to `exact`.
    fn nearest(exact: f64) -> Self;
    /// A small whole number or fraction, with no rounding.
    fn exactly(value: f32) -> Self;
    /// `self * factor + term`.
    fn times_plus(self, factor: Self, term: Self) -> Self;
    /// `-self`.
    fn negated(self) -> Self;
    /// `2 * self`.
    fn doubled(self) -> Self;
    /// Whether the point `(self, y)` is nearer to 0 than the root of `limit`. With a NaN it is not.
    fn is_within(self, y: Self, limit: f32) -> bool;
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Number for $float {
            #[inline(always)]
            fn nearest(exact: f64) -> Self {
                exact as Self
            }

            #[inline(always)]
            fn exactly(value: f32) -> Self {
                Self::from(value)
            }

            #[inline(always)]
            fn times_plus(self, factor: Self, term: Self) -> Self {
                fma(self, factor, term)
            }

            #[inline(always)]
            fn negated(self) -> Self {
                -self
            }

            #[inline(always)]
            fn doubled(self) -> Self {
                self + self
            }

            #[inline(always)]
            fn is_within(self, y: Self, limit: f32) -> bool {
                fma(self, self, y * y) < Self::from(limit)
            }
        }
    )*};
}
floats!(f32 f64);

/// The sum of two `f32`, which has about 48 bits. It is for GPUs whose `f64` is slow.
///
/// It recovers each rounding error exactly, which works because Rust never fuses or reorders floats.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct DoubleSingle {
    high: f32,
    low: f32,
}

impl Number for DoubleSingle {
    #[inline(always)]
    fn nearest(exact: f64) -> Self {
        let high = exact as f32;
        Self { high, low: (exact - f64::from(high)) as f32 }
    }

    #[inline(always)]
    fn exactly(high: f32) -> Self {
        Self { high, low: 0.0 }
    }

    #[inline(always)]
    fn times_plus(self, factor: Self, term: Self) -> Self {
        let product = self.high * factor.high;
        let lost_in_product = fma(self.high, factor.high, -product);
        let small = fma(self.high, factor.low, fma(self.low, factor.high, lost_in_product));

        // This is Knuth's two-sum.
        let sum = product + term.high;
        let from_term = sum - product;
        let lost_in_sum = (product - (sum - from_term)) + (term.high - from_term);

        let rest = lost_in_sum + (small + term.low);
        let high = sum + rest;
        Self { high, low: rest - (high - sum) }
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }

    #[inline(always)]
    fn doubled(self) -> Self {
        Self { high: self.high + self.high, low: self.low + self.low }
    }

    #[inline(always)]
    fn is_within(self, y: Self, limit: f32) -> bool {
        self.high.is_within(y.high, limit)
    }
}
