//! The `f32` functions for which a GPU's special function unit is accurate enough.

use core::arch::asm;

use super::constants::LOG2_E;
use crate::math::{fast, fma};

/// Applies one instruction to `f32` registers.
macro_rules! instruction {
    ($text:literal, $($operand:expr),*) => {{
        let result: f32;
        // SAFETY: it does arithmetic on registers.
        unsafe { asm!($text, out(reg32) result, $(in(reg32) $operand,)* options(pure, nomem, nostack)) };
        result
    }};
}

/// `2^n * 2^rest`. Where `n` has reached the end of its range, `rest` grows and takes the product
/// on to zero or infinity, so no case is special.
#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    // Adding this leaves a whole number in the lowest bits.
    const SHIFT: f32 = 12_582_912.0;
    // From 0 to 1 as `n` goes from -126 to 126. The instruction clamps for free.
    let position = instruction!("fma.rn.sat.f32 {}, {}, {}, {};", x, LOG2_E.high / 252.0, 0.5f32);
    // Rounding down keeps `rest` positive, where the unit is at its most accurate.
    let biased = instruction!("fma.rm.f32 {}, {}, {}, {};", position, 252.0f32, SHIFT + 1.0);
    let n = biased - (SHIFT + 127.0);
    let rest = fma(x, LOG2_E.low, fma(x, LOG2_E.high, -n));
    instruction!("ex2.approx.ftz.f32 {}, {};", rest) * f32::from_bits(biased.to_bits() << 23)
}

/// Unlike [`fast::exp2`], it gives subnormal results. It has its `prmt` for the same reason.
#[inline(always)]
pub(crate) fn exp2(x: f32) -> f32 {
    instruction!("ex2.approx.f32 {0}, {1}; prmt.b32 {0}, {0}, 0, 0x3210;", x)
}

/// Unlike [`fast::rsqrt`], it takes subnormal arguments.
#[inline(always)]
pub(crate) fn rsqrt(x: f32) -> f32 {
    instruction!("rsqrt.approx.f32 {}, {};", x)
}

/// The unit's logarithm has the right infinities and NaNs. Scaled down this far, a finite one is lost
/// in the rounding of the result, which so has the same bits as on the host.
#[inline(always)]
pub(crate) fn with_log_edges(ordinary: f32, x: f32) -> f32 {
    fma(fast::log2(x), 1e-30, ordinary)
}
