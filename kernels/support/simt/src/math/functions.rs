//! The list of functions, from which come both the trait's methods and the free functions.

use core::fmt::{Debug, Display};
use core::ops::{AddAssign, DivAssign, MulAssign, Neg, SubAssign};

use super::directed::Directed;
use super::exact::Exact;
use super::{double, single};
use crate::vector::Component;

macro_rules! functions {
    ($($(#[$doc:meta])* fn $name:ident($first:ident $(, $rest:ident)*);)*) => {
        /// `f32` or `f64`. Import it for methods such as `x.exp()`, or use it as a bound.
        ///
        /// In generic code, `T::from(0.5)` is a constant.
        pub trait Float:
            Exact + Directed + Component + Default + Debug + Display + PartialOrd + From<f32>
            + Neg<Output = Self> + AddAssign + SubAssign + MulAssign + DivAssign
        {
            $($(#[$doc])* #[must_use] fn $name(self $(, $rest: Self)*) -> Self;)*

            /// `self * a + b` with one rounding: [`fma`](super::fma) by `std`'s name.
            #[inline(always)]
            #[must_use]
            fn mul_add(self, a: Self, b: Self) -> Self {
                super::fma(self, a, b)
            }

            /// The sine and the cosine, for little more than the cost of one.
            fn sin_cos(self) -> (Self, Self);

            /// A whole power, by repeated squaring. Its error grows with the exponent.
            #[must_use]
            fn powi(self, exponent: i32) -> Self;

            /// `#[kernel]` calls this. The host finds most methods in `std`, and would otherwise
            /// report the import as unused.
            #[doc(hidden)]
            #[inline(always)]
            fn __mark_import_as_used(self) {}
        }

        functions!(@implement f32, single, $($name($($rest),*))*);
        functions!(@implement f64, double, $($name($($rest),*))*);

        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name<T: Float>($first: T $(, $rest: T)*) -> T {
                $first.$name($($rest),*)
            }
        )*
    };
    (@implement $type:ty, $module:ident, $($name:ident($($rest:ident),*))*) => {
        impl Float for $type {
            $(
                #[inline(always)]
                fn $name(self $(, $rest: Self)*) -> Self {
                    $module::$name(self $(, $rest)*)
                }
            )*

            #[inline(always)]
            fn sin_cos(self) -> (Self, Self) {
                $module::sin_cos(self)
            }

            #[inline(always)]
            fn powi(self, exponent: i32) -> Self {
                $module::powi(self, exponent)
            }
        }
    };
}

functions! {
    /// The number without its sign.
    fn abs(x);
    /// The smaller of two numbers. A NaN counts as missing.
    fn min(x, other);
    /// The larger of two numbers. A NaN counts as missing.
    fn max(x, other);
    /// The nearest whole number that is not larger.
    fn floor(x);
    /// The nearest whole number that is not smaller.
    fn ceil(x);
    /// The nearest whole number, and of two the one further from zero.
    fn round(x);
    /// The nearest whole number, and of two the even one. It is faster than `round`.
    fn round_ties_even(x);
    /// The part before the point.
    fn trunc(x);
    /// The part after the point, with the number's sign.
    fn fract(x);
    /// The remainder that is never negative.
    fn rem_euclid(x, divisor);
    /// The whole quotient that goes with `rem_euclid`.
    fn div_euclid(x, divisor);

    /// The square root, correctly rounded.
    fn sqrt(x);
    /// One over the square root, for less than the cost of either step.
    fn rsqrt(x);
    /// The cube root.
    fn cbrt(x);
    /// `sqrt(x * x + y * y)`, with no overflow or underflow on the way.
    fn hypot(x, y);

    /// `e` to this power.
    fn exp(x);
    /// 2 to this power.
    fn exp2(x);
    /// 10 to this power.
    fn exp10(x);
    /// `exp(x) - 1`, accurate also near zero.
    fn exp_m1(x);
    /// The natural logarithm.
    fn ln(x);
    /// `ln(1 + x)`, accurate also near zero.
    fn ln_1p(x);
    /// The logarithm to base 2.
    fn log2(x);
    /// The logarithm to base 10.
    fn log10(x);
    /// The logarithm to any base, as `ln(x) / ln(base)`.
    fn log(x, base);
    /// The number to any power.
    fn powf(x, exponent);

    /// The sine of an angle in radians.
    fn sin(x);
    /// The cosine of an angle in radians.
    fn cos(x);
    /// The tangent of an angle in radians.
    fn tan(x);
    /// `sin(pi * x)`, without rounding the product.
    fn sin_pi(x);
    /// `cos(pi * x)`, without rounding the product.
    fn cos_pi(x);
    /// The angle from `-pi / 2` to `pi / 2` with this sine.
    fn asin(x);
    /// The angle from 0 to `pi` with this cosine.
    fn acos(x);
    /// The angle from `-pi / 2` to `pi / 2` with this tangent.
    fn atan(x);
    /// The angle of the point `(x, y)`, from `-pi` to `pi`. `y` comes first.
    fn atan2(y, x);

    /// The hyperbolic sine.
    fn sinh(x);
    /// The hyperbolic cosine.
    fn cosh(x);
    /// The hyperbolic tangent.
    fn tanh(x);
    /// The inverse of `sinh`.
    fn asinh(x);
    /// The inverse of `cosh`.
    fn acosh(x);
    /// The inverse of `tanh`.
    fn atanh(x);

    /// The error function.
    fn erf(x);
    /// `1 - erf(x)`, accurate also for large arguments.
    fn erfc(x);
    /// The probability that a standard normal variable is below this value.
    fn norm_cdf(x);
    /// The inverse of `norm_cdf`: the value that a standard normal variable is below with this probability.
    fn norm_cdf_inv(p);
}

/// The sine and the cosine, for little more than the cost of one.
#[inline(always)]
pub fn sin_cos<T: Float>(x: T) -> (T, T) {
    x.sin_cos()
}

/// A whole power, by repeated squaring. Its error grows with the exponent.
#[inline(always)]
pub fn powi<T: Float>(x: T, exponent: i32) -> T {
    x.powi(exponent)
}
