//! Atomics as PTX instructions.

use core::arch::asm;

use super::sealed::{Integer, IntegerOperation, Number, Operation};
use crate::float::F16x2;
use crate::space::Writable;

/// Emits `$before.<space>.$after` with `{at}` as the address, for the space that `S` names.
/// `$widest` is what makes it system-wide.
macro_rules! in_space {
    ($at:ident, $before:literal $widest:literal, [$($after:literal),*], $($operands:tt)*) => {
        if S::IS_SHARED {
            // SAFETY: the caller vouches for the address, which is an offset into shared memory.
            unsafe { asm!(concat!($before, ".shared.", $($after),*), $($operands)* at = in(reg32) $at.addr() as u32, options(nostack)) }
        } else if S::IS_SYSTEM {
            // SAFETY: the caller vouches for the address, which may be a generic one here.
            unsafe { asm!(concat!($before, $widest, ".", $($after),*), $($operands)* at = in(reg64) $at, options(nostack)) }
        } else {
            // SAFETY: the caller vouches for the address. It is generic, so `cvta` converts it.
            unsafe {
                asm!("cvta.to.global.u64 {at}, {at};", concat!($before, ".global.", $($after),*),
                    $($operands)* at = inout(reg64) $at => _, options(nostack))
            }
        }
    };
}

macro_rules! atom {
    ($operation:literal $type:literal, $class:ident, $at:ident, $value:ident) => {{
        let old;
        in_space!($at, "atom" ".sys", [$operation, $type, " {}, [{at}], {};"], out($class) old, in($class) $value,);
        old
    }};
}

macro_rules! number {
    ($type:ty, $class:ident, $arithmetic:literal, $bits:literal) => {
        impl Number for $type {
            #[inline(always)]
            unsafe fn update<S: Writable>(operation: Operation<Self>, at: *mut Self, value: Self) -> Self {
                match operation {
                    Operation::Add => atom!("add." $arithmetic, $class, at, value),
                    Operation::Exchange => atom!("exch." $bits, $class, at, value),
                    Operation::CompareExchange(expected) => {
                        let old;
                        in_space!(at, "atom" ".sys", ["cas.", $bits, " {}, [{at}], {}, {};"],
                            out($class) old, in($class) expected, in($class) value,);
                        old
                    }
                }
            }

            #[inline(always)]
            unsafe fn load<S: Writable>(at: *mut Self) -> Self {
                let value;
                in_space!(at, "ld.volatile" "", [$bits, " {}, [{at}];"], out($class) value,);
                value
            }

            #[inline(always)]
            unsafe fn store<S: Writable>(at: *mut Self, value: Self) {
                in_space!(at, "st.volatile" "", [$bits, " [{at}], {};"], in($class) value,);
            }
        }
    };
}

macro_rules! integer {
    ($type:ty, $class:ident, $sum:literal, $arithmetic:literal, $bits:literal) => {
        number!($type, $class, $sum, $bits);

        impl Integer for $type {
            #[inline(always)]
            fn negated(self) -> Self {
                self.wrapping_neg()
            }

            #[inline(always)]
            unsafe fn combine<S: Writable>(operation: IntegerOperation, at: *mut Self, value: Self) -> Self {
                match operation {
                    IntegerOperation::Min => atom!("min." $arithmetic, $class, at, value),
                    IntegerOperation::Max => atom!("max." $arithmetic, $class, at, value),
                    IntegerOperation::And => atom!("and." $bits, $class, at, value),
                    IntegerOperation::Or => atom!("or." $bits, $class, at, value),
                    IntegerOperation::Xor => atom!("xor." $bits, $class, at, value),
                }
            }
        }
    };
}

integer!(u32, reg32, "u32", "u32", "b32");
integer!(i32, reg32, "s32", "s32", "b32");
integer!(u64, reg64, "u64", "u64", "b64");
// There is no signed 64-bit addition, and a wrapping one is the same.
integer!(i64, reg64, "u64", "s64", "b64");
number!(f32, reg32, "f32", "b32");
number!(f64, reg64, "f64", "b64");

/// # Safety
///
/// `at` is the aligned address of a live element in `S`.
#[inline(always)]
pub(super) unsafe fn count<S: Writable>(up: bool, at: *mut u32, limit: u32) -> u32 {
    if up { atom!("inc." "u32", reg32, at, limit) } else { atom!("dec." "u32", reg32, at, limit) }
}

/// # Safety
///
/// `at` is the aligned address of a live element in `S`.
#[inline(always)]
pub(super) unsafe fn add_pair<S: Writable>(at: *mut F16x2, value: F16x2) -> F16x2 {
    let bits = value.to_bits();
    F16x2::from_bits(atom!("add.noftz." "f16x2", reg32, at, bits))
}
