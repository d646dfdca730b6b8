//! The numbers that a radix sort can order.

use simt::Element;
use simt::float::{Bf16, F16};

/// An integer or a float of up to 64 bits.
///
/// Floats are in the order of [`f32::total_cmp`]: -0 is below 0, and NaNs are at the ends.
pub trait Key: Element + sealed::Ordered {}

pub(crate) mod sealed {
    #[allow(unreachable_pub, reason = "it seals `Key`")]
    pub trait Ordered {
        /// The key that sorts after all others. Its `ordered` has every bit set.
        const LAST: Self;

        /// An unsigned integer of the key's width, which rises as the key does.
        fn ordered(self) -> u64;

        /// The byte of `ordered` that starts at bit `shift`.
        fn digit(self, shift: u32) -> u32;
    }
}

/// `$ordered` has the key's own width, so that a digit of a narrow key takes no 64-bit shift.
macro_rules! key {
    ($type:ty, $last:expr, |$key:ident| $ordered:expr) => {
        impl Key for $type {}

        impl sealed::Ordered for $type {
            const LAST: Self = $last;

            #[inline(always)]
            fn ordered(self) -> u64 {
                let $key = self;
                let ordered = $ordered;
                ordered as u64
            }

            #[inline(always)]
            fn digit(self, shift: u32) -> u32 {
                let $key = self;
                let ordered = $ordered;
                u32::from(ordered.wrapping_shr(shift) as u8)
            }
        }
    };
}

// Flipping the sign bit puts the negative integers first. `MIN` is that bit, or 0 if there is none.
macro_rules! integers {
    ($($type:ty => $bits:ty),*) => {$(
        key!($type, <$type>::MAX, |key| (key ^ <$type>::MIN) as $bits);
    )*};
}
integers!(u8 => u8, u16 => u16, u32 => u32, u64 => u64, usize => u64);
integers!(i8 => u8, i16 => u16, i32 => u32, i64 => u64, isize => u64);

// A positive float's bits rise with its value, and setting the top one puts them above all negative
// ones. A negative float's bits fall as its value rises, so they are all inverted.
macro_rules! floats {
    ($($type:ty => $signed:ty, $bits:ty;)*) => {$(
        key!($type, <$type>::from_bits(<$bits>::MAX >> 1), |key| {
            let bits = key.to_bits() as $signed;
            let ones_if_negative = bits >> (<$bits>::BITS - 1);
            (bits ^ (ones_if_negative | <$signed>::MIN)) as $bits
        });
    )*};
}
floats! {
    F16 => i16, u16;
    Bf16 => i16, u16;
    f32 => i32, u32;
    f64 => i64, u64;
}
