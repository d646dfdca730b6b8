//! Two 16-bit floats in one register. Each operation does both, in one instruction.

use core::ops;

use super::{Bf16, F16};

macro_rules! pair {
    ($(#[$doc:meta])* $name:ident($half:ident), $instruction:literal, $one:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[repr(C, align(4))]
        pub struct $name(pub [$half; 2]);

        crate::__element!([] $name);

        impl $name {
            /// Rounds both numbers.
            #[inline(always)]
            pub fn from_f32([low, high]: [f32; 2]) -> Self {
                Self([$half::from_f32(low), $half::from_f32(high)])
            }

            /// Both numbers, exactly.
            #[inline(always)]
            pub fn to_f32(self) -> [f32; 2] {
                [self.0[0].to_f32(), self.0[1].to_f32()]
            }

            /// `self * b + c`, with one rounding.
            #[inline(always)]
            #[must_use]
            pub fn fma(self, b: Self, c: Self) -> Self {
                cfg_select! {
                    target_os = "cuda" => {
                        let bits;
                        // SAFETY: it does arithmetic on registers.
                        unsafe {
                            core::arch::asm!(concat!($instruction, " {}, {}, {}, {};"), out(reg32) bits,
                                in(reg32) self.to_bits(), in(reg32) b.to_bits(), in(reg32) c.to_bits(),
                                options(pure, nomem, nostack))
                        };
                        Self::from_bits(bits)
                    }
                    _ => {
                        let both = |half: usize| sticky_fma(self.0[half].into(), b.0[half].into(), c.0[half].into());
                        Self::from_f32([both(0), both(1)])
                    }
                }
            }

            #[inline(always)]
            #[allow(dead_code, reason = "the host needs it for one of the types")]
            pub(crate) fn from_bits(bits: u32) -> Self {
                Self([$half(bits as u16), $half((bits >> 16) as u16)])
            }

            #[inline(always)]
            #[allow(dead_code, reason = "the host needs it for one of the types")]
            pub(crate) fn to_bits(self) -> u32 {
                u32::from(self.0[0].0) | u32::from(self.0[1].0) << 16
            }
        }

        // Each is an exact FMA, which is all that some GPUs have. Adding -0 changes no product.
        operator!($name, Add add, |a, b| a.fma(Self([$half($one); 2]), b));
        operator!($name, Sub sub, |a, b| b.fma(Self([-$half($one); 2]), a));
        operator!($name, Mul mul, |a, b| a.fma(b, Self([-$half(0); 2])));
    };
}

macro_rules! operator {
    ($name:ident, $trait:ident $method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl ops::$trait for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $result
            }
        }
    };
}

pair! {
    /// Two [`F16`]s in one register, CUDA's `half2`. Its arithmetic needs sm_53.
    ///
    /// ```
    /// use simt::float::F16x2;
    ///
    /// let pair = F16x2::from_f32([1.5, 2048.0]);
    /// assert_eq!((pair + F16x2::from_f32([1.0; 2])).to_f32(), [2.5, 2048.0]);
    /// ```
    F16x2(F16), "fma.rn.f16x2", 0x3c00
}
pair! {
    /// Two [`Bf16`]s in one register, CUDA's `__nv_bfloat162`. Its arithmetic needs sm_80.
    Bf16x2(Bf16), "fma.rn.bf16x2", 0x3f80
}

/// `a * b + c` as an `f32` whose last bit is set if anything was cut off. Rounding that to 16 bits
/// gives what one rounding of the exact result would.
#[cfg(not(target_os = "cuda"))]
fn sticky_fma(a: f64, b: f64, c: f64) -> f32 {
    // The product is exact, and Knuth's two-sum gives what the sum loses.
    let product = a * b;
    let sum = product + c;
    let c_share = sum - product;
    let lost = (product - (sum - c_share)) + (c - c_share);
    let near = sum as f32;
    let rest = (sum - f64::from(near)) + lost;
    if !sum.is_finite() || rest == 0.0 {
        return near;
    }
    let is_too_large = rest.is_sign_negative() != near.is_sign_negative();
    f32::from_bits((near.to_bits() - u32::from(is_too_large)) | 1)
}
