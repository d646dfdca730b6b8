//! The same operations on integers of every width, signed and unsigned.

macro_rules! integers {
    ($($module:ident: $type:ident),*) => {
        $(mod $module {
            type T = $type;

            fn a(x: u32) -> T {
                crate::inputs::integer(x, 1, T::BITS) as T
            }

            fn b(x: u32) -> T {
                crate::inputs::integer(x, 2, T::BITS) as T
            }

            fn shift(x: u32) -> u32 {
                x % (T::BITS + 9)
            }

            group! {
                $module;

                fn add(x) { (a(x).overflowing_add(b(x)), a(x).saturating_add(b(x))) }
                fn subtract(x) { (a(x).overflowing_sub(b(x)), a(x).saturating_sub(b(x))) }
                fn multiply(x) { (a(x).overflowing_mul(b(x)), a(x).saturating_mul(b(x))) }
                fn divide(x) { (a(x).checked_div(b(x)), a(x).checked_rem(b(x))) }
                fn divide_euclid(x) { (a(x).checked_div_euclid(b(x)), a(x).checked_rem_euclid(b(x))) }
                fn divide_by_constants(x) { [a(x) / 7, a(x) % 10, a(x) / 64, a(x) % 8, a(x) % 127] }
                fn negate(x) { (a(x).overflowing_neg(), !a(x)) }
                fn power(x) { (a(x).overflowing_pow(x % 9), a(x).saturating_pow(x % 4)) }
                fn shifts(x) { (a(x).wrapping_shl(shift(x)), a(x).wrapping_shr(shift(x)), a(x).unbounded_shr(shift(x))) }
                fn rotate(x) { (a(x).rotate_left(shift(x)), a(x).rotate_right(shift(x)), a(x).rotate_left(3)) }
                fn bit_fields(x) { [a(x) >> 2 & 0x1f, (a(x) << 3) >> 5, a(x) & 0x70 | b(x) & !0x70, a(x) >> (T::BITS - 3) & 0x3f] }
                fn count_bits(x) { [a(x).count_ones(), a(x).leading_zeros(), a(x).trailing_zeros(), b(x).leading_ones()] }
                fn reorder_bits(x) { (a(x).swap_bytes(), a(x).reverse_bits(), a(x).to_be_bytes()) }
                fn compare(x) { (a(x).cmp(&b(x)), a(x) <= b(x), a(x).min(b(x)), a(x).max(b(x)), a(x).clamp(3, 99)) }
                fn distance_and_midpoint(x) { (a(x).abs_diff(b(x)), a(x).midpoint(b(x))) }
                fn logarithms(x) { (a(x).checked_ilog2(), a(x).checked_ilog10(), a(x).max(1).isqrt()) }
                fn narrow(x) { (u8::try_from(a(x)).ok(), i16::try_from(a(x)).ok(), a(x) as i8 as i64, a(x) as u16 as u128) }
                fn to_float(x) { ((a(x) as f32).to_bits(), (a(x) as f64).to_bits()) }
                fn from_float(x) { (crate::inputs::single(x, 1) as T, crate::inputs::double(x, 1) as T) }
                fn sum_a_range(x) { (a(x)..=T::MAX).step_by(3).take(x as usize % 9).fold(b(x), T::wrapping_add) }
            }
        })*

        #[cfg(not(target_os = "cuda"))]
        pub(crate) const GROUPS: &[crate::Group] = &[$($module::GROUP),*];
    };
}

integers! {
    integers_u8: u8, integers_i8: i8, integers_u16: u16, integers_i16: i16, integers_u32: u32,
    integers_i32: i32, integers_u64: u64, integers_i64: i64, integers_u128: u128, integers_i128: i128
}
