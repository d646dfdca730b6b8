//! SIMD in a word: four bytes or two halves in one 32-bit register, as in CUDA's `__vadd4`.
//!
//! Each operation works on all lanes at once. Get a view of them from a view of bytes with
//! [`align_to`](crate::View::align_to).
//!
//! ```
//! use simt::simd::U8x4;
//!
//! let (left, right) = (U8x4([10, 200, 30, 255]), U8x4([12, 100, 30, 1]));
//! assert_eq!(left.saturating_add(right), U8x4([22, 255, 60, 255]));
//! assert_eq!(left.sum_abs_diff(right, 0), 2 + 100 + 0 + 254);
//! ```

/// Applies one instruction to two packed words and a third, plain one.
#[cfg(target_os = "cuda")]
macro_rules! instruction {
    ([$($name:expr),*], $a:expr, $b:expr, $c:expr) => {{
        let word: u32;
        // SAFETY: it does arithmetic on registers.
        unsafe {
            core::arch::asm!(concat!($($name,)* " {}, {}, {}, {};"), out(reg32) word,
                in(reg32) $a.to_bits(), in(reg32) $b.to_bits(), in(reg32) $c, options(pure, nomem, nostack))
        };
        word
    }};
}

/// Picks four of the eight bytes of two words, in one instruction: CUDA's `__byte_perm`.
///
/// Each of the four lowest hexadecimal digits of `selector` picks one byte of the result: 0 to 3 from
/// `low`, and 4 to 7 from `high`. Only a digit's three lowest bits count.
///
/// ```
/// assert_eq!(simt::simd::permute_bytes(0x3322_1100, 0x7766_5544, 0x0741), 0x0077_4411);
/// ```
#[inline(always)]
#[must_use]
pub fn permute_bytes(low: u32, high: u32, selector: u32) -> u32 {
    let selector = selector & 0x7777;
    cfg_select! {
        target_os = "cuda" => {
            let word;
            // SAFETY: it moves bytes between registers. It is not `pure`, so what it packs is packed here,
            // and the parts' registers are free from then on.
            unsafe {
                core::arch::asm!("prmt.b32 {}, {}, {}, {};", out(reg32) word,
                    in(reg32) low, in(reg32) high, in(reg32) selector, options(nomem, nostack))
            };
            word
        }
        _ => {
            let bytes = (u64::from(high) << 32 | u64::from(low)).to_le_bytes();
            u32::from_le_bytes([0, 4, 8, 12].map(|shift| bytes[(selector >> shift) as usize % 8]))
        }
    }
}

/// Defines methods that combine each lane with the same lane of another word.
macro_rules! lanewise {
    ($($(#[$doc:meta])* $method:ident -> $result:ident = $name:tt, $on_host:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[must_use]
        pub fn $method(self, other: Self) -> $result {
            cfg_select! {
                target_os = "cuda" => { $result::from_bits(instruction!($name, self, other, 0u32)) }
                _ => { $result(core::array::from_fn(|lane| $on_host(self.0[lane], other.0[lane]))) }
            }
        }
    )*};
}

macro_rules! packed {
    ($(#[$doc:meta])* $name:ident([$lane:ty; $count:literal]), $unsigned:ident, $sign:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[repr(C, align(4))]
        pub struct $name(pub [$lane; $count]);

        crate::__element!([] $name);

        impl $name {
            /// The lanes of a word, with the lowest bits as lane 0.
            #[inline(always)]
            pub fn from_bits(word: u32) -> Self {
                // SAFETY: both are four bytes, and every pattern of them is valid.
                unsafe { core::mem::transmute::<u32, Self>(word) }
            }

            /// The lanes as a word, with lane 0 in the lowest bits.
            #[inline(always)]
            pub fn to_bits(self) -> u32 {
                // SAFETY: the lanes fill four bytes with no padding.
                unsafe { core::mem::transmute::<Self, u32>(self) }
            }

            lanewise! {
                /// The sums, wrapped around.
                wrapping_add -> $name = ["vadd", $count, $sign, $sign, $sign], <$lane>::wrapping_add;
                /// The differences, wrapped around.
                wrapping_sub -> $name = ["vsub", $count, $sign, $sign, $sign], <$lane>::wrapping_sub;
                /// The sums, held within a lane's range.
                saturating_add -> $name = ["vadd", $count, $sign, $sign, $sign, ".sat"], <$lane>::saturating_add;
                /// The differences, held within a lane's range.
                saturating_sub -> $name = ["vsub", $count, $sign, $sign, $sign, ".sat"], <$lane>::saturating_sub;
                /// The smaller of each pair.
                min -> $name = ["vmin", $count, $sign, $sign, $sign], <$lane>::min;
                /// The larger of each pair.
                max -> $name = ["vmax", $count, $sign, $sign, $sign], <$lane>::max;
                /// The means, with a half rounded away from zero.
                average -> $name = ["vavrg", $count, $sign, $sign, $sign], |a, b| {
                    let sum = i32::from(a) + i32::from(b);
                    ((sum + sum.signum()) / 2) as $lane
                };
                /// The distance between each pair.
                abs_diff -> $unsigned = ["vabsdiff", $count, ".u32", $sign, $sign], <$lane>::abs_diff;
                /// 1 in each lane that is equal, and 0 in the others.
                lanes_eq -> $unsigned = ["vset", $count, $sign, $sign, ".eq"], |a, b| bool::into(a == b);
                /// 1 in each lane that is less than the other's, and 0 in the others.
                lanes_lt -> $unsigned = ["vset", $count, $sign, $sign, ".lt"], |a, b| bool::into(a < b);
            }

            /// `sum` plus the distances between all pairs, wrapping: the SAD of block matching.
            #[inline(always)]
            pub fn sum_abs_diff(self, other: Self, sum: u32) -> u32 {
                cfg_select! {
                    target_os = "cuda" => {
                        instruction!(["vabsdiff", $count, ".u32", $sign, $sign, ".add"], self, other, sum)
                    }
                    _ => { self.abs_diff(other).0.into_iter().map(u32::from).fold(sum, u32::wrapping_add) }
                }
            }
        }
    };
}

packed! {
    /// Four unsigned bytes, such as a pixel's channels.
    U8x4([u8; 4]), U8x4, ".u32"
}
packed! {
    /// Four signed bytes.
    I8x4([i8; 4]), U8x4, ".s32"
}
packed! {
    /// Two unsigned 16-bit numbers.
    U16x2([u16; 2]), U16x2, ".u32"
}
packed! {
    /// Two signed 16-bit numbers.
    I16x2([i16; 2]), U16x2, ".s32"
}

macro_rules! dot {
    ($name:ident, $sum:ty, $sign:literal) => {
        impl $name {
            /// `sum` plus the products of all pairs, wrapping: CUDA's `__dp4a`. It needs sm_61.
            #[inline(always)]
            pub fn dot(self, other: Self, sum: $sum) -> $sum {
                cfg_select! {
                    target_os = "cuda" => { instruction!(["dp4a", $sign, $sign], self, other, sum) as $sum }
                    _ => {
                        let pairs = self.0.into_iter().zip(other.0);
                        pairs.map(|(a, b)| <$sum>::from(a) * <$sum>::from(b)).fold(sum, <$sum>::wrapping_add)
                    }
                }
            }
        }
    };
}

dot!(U8x4, u32, ".u32");
dot!(I8x4, i32, ".s32");
