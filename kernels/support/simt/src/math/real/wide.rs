//! Double-word arithmetic, for the steps that need more digits than a `Real` has.

use core::ops::{Add, Mul, Neg};

use super::{Real, fma};

/// The number `high + low`, where `low` is what rounding took from `high`.
#[derive(Clone, Copy)]
pub(crate) struct Wide {
    pub(crate) high: Real,
    pub(crate) low: Real,
}

impl Wide {
    /// The exact sum, by Knuth's two-sum.
    #[inline(always)]
    pub(crate) fn sum(a: Real, b: Real) -> Self {
        let high = a + b;
        let b_share = high - a;
        Self { high, low: (a - (high - b_share)) + (b - b_share) }
    }

    /// The exact sum in half the steps, where the order of sizes is known.
    #[inline(always)]
    pub(crate) fn ordered_sum(larger: Real, smaller: Real) -> Self {
        let high = larger + smaller;
        Self { high, low: smaller - (high - larger) }
    }

    /// The exact product.
    #[inline(always)]
    pub(crate) fn product(a: Real, b: Real) -> Self {
        let high = a * b;
        Self { high, low: fma(a, b, -high) }
    }
}

impl From<Real> for Wide {
    #[inline(always)]
    fn from(high: Real) -> Self {
        // The compiler can leave out adding -0, which changes no number.
        Self { high, low: -0.0 }
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let sum = Self::sum(self.high, other.high);
        Self::ordered_sum(sum.high, sum.low + (self.low + other.low))
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let product = Self::product(self.high, other.high);
        let low = fma(self.high, other.low, fma(self.low, other.high, product.low));
        Self::ordered_sum(product.high, low)
    }
}

impl Neg for Wide {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}
