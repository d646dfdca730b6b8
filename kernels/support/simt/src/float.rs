//! Floating-point numbers narrower than `f32`. Both devices round them alike.
//!
//! | type | exponent bits | fraction bits | |
//! |---|---|---|---|
//! | [`F16`] | 5 | 10 | largest value 65504 |
//! | [`Bf16`] | 8 | 7 | the range of an `f32` |
//! | [`Tf32`] | 8 | 10 | stored in 32 bits |
//!
//! ```
//! use simt::float::{Bf16, F16};
//!
//! assert_eq!(F16::from_f32(2049.0).to_f32(), 2048.0);
//! assert_eq!(F16::from_f32(1e5).to_f32(), f32::INFINITY);
//! assert_eq!(Bf16::from_f32(1e5).to_f32(), 99840.0);
//! ```

#[cfg(target_os = "cuda")]
use core::arch::asm;
use core::{fmt, ops};

macro_rules! narrow {
    ($(#[$doc:meta])* $name:ident($bits:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        #[repr(transparent)]
        pub struct $name($bits);

        crate::__element!([] $name);

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.to_f32() == other.to_f32()
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.to_f32().fmt(f)
            }
        }

        impl From<$name> for f64 {
            #[inline]
            fn from(value: $name) -> f64 {
                value.to_f32().into()
            }
        }
    };
}

narrow! {
    /// IEEE half precision, CUDA's `half`. Arithmetic is on pairs, in [`F16x2`].
    F16(u16)
}
narrow! {
    /// The upper half of an `f32`, CUDA's `__nv_bfloat16`.
    Bf16(u16)
}
narrow! {
    /// An `f32` of which tensor cores read only the upper 19 bits.
    Tf32(u32)
}

impl F16 {
    /// The nearest value, and the even one of two.
    #[inline(always)]
    pub fn from_f32(value: f32) -> Self {
        cfg_select! {
            target_os = "cuda" => {
                let bits;
                // SAFETY: it narrows one register into another.
                unsafe { asm!("cvt.rn.f16.f32 {}, {};", out(reg16) bits, in(reg32) value, options(pure, nomem, nostack)) };
                Self(bits)
            }
            _ => { Self(half::f16::from_f32(value).to_bits()) }
        }
    }

    /// The same value, exactly.
    #[inline(always)]
    pub fn to_f32(self) -> f32 {
        cfg_select! {
            target_os = "cuda" => {
                let value;
                // SAFETY: it widens one register into another.
                unsafe { asm!("cvt.f32.f16 {}, {};", out(reg32) value, in(reg16) self.0, options(pure, nomem, nostack)) };
                value
            }
            _ => { half::f16::from_bits(self.0).to_f32() }
        }
    }
}

impl Bf16 {
    /// The nearest value, and the even one of two.
    #[inline(always)]
    pub fn from_f32(value: f32) -> Self {
        let bits = value.to_bits();
        Self(if value.is_nan() {
            0x7fff
        } else {
            ((bits + 0x7fff + (bits >> 16 & 1)) >> 16) as u16
        })
    }

    /// The same value, exactly.
    #[inline(always)]
    pub fn to_f32(self) -> f32 {
        f32::from_bits(u32::from(self.0) << 16)
    }
}

impl Tf32 {
    const IGNORED: u32 = 0x1fff;

    /// The nearest value, and the larger in size of two. A tensor core would cut the bits off instead.
    #[inline(always)]
    pub fn from_f32(value: f32) -> Self {
        Self(if value.is_nan() { u32::MAX >> 1 } else { value.to_bits() + 0x1000 } & !Self::IGNORED)
    }

    /// The value that a tensor core sees.
    #[inline(always)]
    pub fn to_f32(self) -> f32 {
        f32::from_bits(self.0 & !Self::IGNORED)
    }
}

/// Two [`F16`]s in one register, CUDA's `half2`. Each operation does both, in one instruction.
///
/// A kernel that does arithmetic on them needs sm_53.
///
/// ```
/// use simt::float::F16x2;
///
/// let pair = F16x2::from_f32([1.5, 2048.0]);
/// assert_eq!((pair + F16x2::from_f32([1.0; 2])).to_f32(), [2.5, 2048.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(4))]
pub struct F16x2(pub [F16; 2]);

crate::__element!([] F16x2);

/// Applies one instruction to pairs. The host works out each half exactly, and rounds once.
macro_rules! pairwise {
    ($instruction:literal, |$($operand:ident),*| $exact:expr) => {
        cfg_select! {
            target_os = "cuda" => {{
                let bits: u32;
                // SAFETY: it does arithmetic on registers.
                unsafe {
                    asm!($instruction, out(reg32) bits,
                        $(in(reg32) u32::from($operand.0[0].0) | u32::from($operand.0[1].0) << 16,)*
                        options(pure, nomem, nostack))
                };
                F16x2([F16(bits as u16), F16((bits >> 16) as u16)])
            }}
            _ => {
                F16x2([0, 1].map(|half| {
                    $(let $operand = f64::from($operand.0[half]);)*
                    round_once($exact)
                }))
            }
        }
    };
}

/// Going through the `f32` with an odd last bit keeps the first rounding from deciding the second.
#[cfg(not(target_os = "cuda"))]
fn round_once(exact: f64) -> F16 {
    let near = exact as f32;
    let toward_zero = near.to_bits() - u32::from(f64::from(near).abs() > exact.abs());
    F16::from_f32(f32::from_bits(
        toward_zero | u32::from(exact.is_finite() && f64::from(near) != exact),
    ))
}

impl F16x2 {
    /// Rounds both numbers.
    #[inline(always)]
    pub fn from_f32([low, high]: [f32; 2]) -> Self {
        Self([F16::from_f32(low), F16::from_f32(high)])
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
        let a = self;
        pairwise!("fma.rn.f16x2 {}, {}, {}, {};", |a, b, c| a * b + c)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $instruction:literal $operator:tt;)*) => {$(
        impl ops::$trait for F16x2 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, b: Self) -> Self {
                let a = self;
                pairwise!($instruction, |a, b| a $operator b)
            }
        }
    )*};
}

// With `.rn` spelt out, the assembler does not fuse a product into a sum.
operators! {
    Add add "add.rn.f16x2 {}, {}, {};" +;
    Sub sub "sub.rn.f16x2 {}, {}, {};" -;
    Mul mul "mul.rn.f16x2 {}, {}, {};" *;
}
