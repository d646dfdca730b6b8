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

mod pair;

#[cfg(target_os = "cuda")]
use core::arch::asm;
use core::{fmt, ops};

pub use pair::{Bf16x2, F16x2};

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
    /// IEEE half precision, CUDA's `half`. Its operators work on any SM, and [`F16x2`]'s are faster.
    F16(u16)
}
narrow! {
    /// The upper half of an `f32`, CUDA's `__nv_bfloat16`. Its operators work on any SM, and
    /// [`Bf16x2`]'s are faster.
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

/// An `f32` has more than twice the digits of either type, so rounding twice gives the nearest value.
macro_rules! arithmetic {
    ($name:ident) => {
        impl $name {
            /// The value that has these bits.
            #[inline(always)]
            pub const fn from_bits(bits: u16) -> Self {
                Self(bits)
            }

            /// Its bits.
            #[inline(always)]
            pub const fn to_bits(self) -> u16 {
                self.0
            }
        }

        arithmetic!($name, Add add, AddAssign add_assign);
        arithmetic!($name, Sub sub, SubAssign sub_assign);
        arithmetic!($name, Mul mul, MulAssign mul_assign);
        arithmetic!($name, Div div, DivAssign div_assign);

        impl ops::Neg for $name {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self(self.0 ^ 0x8000)
            }
        }

        impl PartialOrd for $name {
            #[inline(always)]
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                self.to_f32().partial_cmp(&other.to_f32())
            }
        }
    };
    ($name:ident, $trait:ident $method:ident, $assign:ident $assign_method:ident) => {
        impl ops::$trait for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_f32(self.to_f32().$method(other.to_f32()))
            }
        }

        impl ops::$assign for $name {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    };
}

arithmetic!(F16);
arithmetic!(Bf16);
