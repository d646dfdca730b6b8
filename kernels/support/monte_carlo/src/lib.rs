//! What the Monte Carlo samples' kernels share.
#![no_std]

pub mod darts;

use simt::math::Float;
use simt::prelude::*;
use simt::random::Philox;

/// `f32` or `f64`: the precision that a simulation runs in.
pub trait Number: Float + Into<f64> {
    /// The gap between 1 and the next larger value.
    const GAP: f64;

    /// The nearest value to `value`.
    fn rounded(value: f64) -> Self;

    /// The nearest value to `bits / 2^32`.
    fn fraction(bits: u32) -> Self;

    /// Draws a uniform value from 0 up to but not including 1.
    fn uniform(random: &mut Philox) -> Self;

    /// Draws a normal value with mean 0 and standard deviation 1.
    fn normal(random: &mut Philox) -> Self;
}

macro_rules! number {
    ($type:ident, $uniform:ident, $normal:ident) => {
        impl Number for $type {
            const GAP: f64 = $type::EPSILON as f64;

            #[inline(always)]
            fn rounded(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn fraction(bits: u32) -> Self {
                bits as Self / (1u64 << 32) as Self
            }

            #[inline(always)]
            fn uniform(random: &mut Philox) -> Self {
                random.$uniform()
            }

            #[inline(always)]
            fn normal(random: &mut Philox) -> Self {
                random.$normal()
            }
        }
    };
}
number!(f32, uniform_f32, normal_f32);
number!(f64, uniform_f64, normal_f64);

/// All that a mean and its standard error need to know of some outcomes, beside their number.
///
/// These are `f64`s in any precision. An `f32` sum of a million outcomes would lose the last ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C)]
pub struct Sums {
    /// The sum of the outcomes.
    pub total: f64,
    /// The sum of their squares.
    pub squares: f64,
}

impl Sums {
    /// The sums of a single outcome.
    #[inline(always)]
    pub fn of(outcome: f64) -> Self {
        Self { total: outcome, squares: outcome * outcome }
    }

    /// The sums of both sets of outcomes together.
    #[inline(always)]
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self { total: self.total + other.total, squares: self.squares + other.squares }
    }
}
