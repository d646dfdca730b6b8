//! The hardware's approximations for `f32`: what nvcc's `--use_fast_math` would choose.
//!
//! Each is one or two instructions. A subnormal argument or result counts as zero. The CPU device
//! uses the accurate functions, so the last bits differ there.
//!
//! ```
//! use simt::math::fast;
//!
//! let softplus = |x: f32| fast::ln(1.0 + fast::exp(x));
//! assert!((softplus(0.0) - core::f32::consts::LN_2).abs() < 1e-6);
//! ```

use core::f32::consts::{LN_2, LOG2_E};

macro_rules! approximations {
    ($($(#[$doc:meta])* $name:ident = $instruction:literal $(then $then:literal)?, $accurate:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(x: f32) -> f32 {
            cfg_select! {
                target_os = "cuda" => {
                    let result;
                    // SAFETY: it does arithmetic on registers.
                    unsafe {
                        core::arch::asm!(concat!($instruction, ".approx.ftz.f32 {0}, {1};", $($then)?),
                            out(reg32) result, in(reg32) x, options(pure, nomem, nostack))
                    };
                    result
                }
                _ => { flushed($accurate(flushed(x))) }
            }
        }
    )*};
}

approximations! {
    // The `prmt` moves nothing. It keeps `ptxas` from taking the power to be positive, which a NaN is not.
    /// `2^x`, within 2 ulp.
    exp2 = "ex2" then "prmt.b32 {0}, {0}, 0, 0x3210;", super::exp2;
    /// The logarithm to base 2, within 2^-22 from 0.5 to 2 and within 2 ulp elsewhere.
    log2 = "lg2", super::log2;
    /// The sine, within 2^-21 from `-pi` to `pi`. Further out the error grows with the argument.
    sin = "sin", super::sin;
    /// The cosine, within 2^-21 from `-pi` to `pi`. Further out the error grows with the argument.
    cos = "cos", super::cos;
    /// `1 / x`, within 1 ulp.
    recip = "rcp", f32::recip;
    /// The square root, within 1 ulp.
    sqrt = "sqrt", super::sqrt;
    /// One over the square root, within 2 ulp.
    rsqrt = "rsqrt", super::rsqrt;
}

/// `e^x`, within `2 + 1.2 |x|` ulp.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    exp2(x * LOG2_E)
}

/// The natural logarithm, within 2^-21 from 0.5 to 2 and within 3 ulp elsewhere.
#[inline(always)]
pub fn ln(x: f32) -> f32 {
    log2(x) * LN_2
}

/// `x` to any power, for positive `x`. The error of [`log2`] is multiplied by the exponent.
#[inline(always)]
pub fn powf(x: f32, exponent: f32) -> f32 {
    exp2(exponent * log2(x))
}

/// `dividend / divisor`, within 2 ulp. It is 0 for a divisor above 2^126.
#[inline(always)]
pub fn div(dividend: f32, divisor: f32) -> f32 {
    dividend * recip(divisor)
}

#[cfg(not(target_os = "cuda"))]
fn flushed(x: f32) -> f32 {
    if x.is_subnormal() { 0f32.copysign(x) } else { x }
}
