//! Casts in chains, which an optimiser is tempted to shorten, and arithmetic across widths.

use core::num::{NonZero, Saturating, Wrapping};
use core::time::Duration;

use crate::digest::bits;
use crate::inputs::{double, integer, mix, single};

fn word(x: u32, salt: u32) -> u32 {
    integer(x, salt, 32) as u32
}

fn long(x: u32, salt: u32) -> u64 {
    integer(x, salt, 64) as u64
}

/// Halfway between two floats with this many digits, or one to either side.
fn near_a_tie(x: u32, digits: u32) -> u128 {
    let tie = u128::from(mix(x, 1) >> (64 - digits)) << 1 | 1 << digits | 1;
    (tie << (x % (128 - digits))) + u128::from(x % 3) - 1
}

group! {
    casts;

    fn double_to_single(x) { bits(double(x, 1) as f32) }
    fn single_through_double(x) { bits((f64::from(single(x, 1)) * f64::from(single(x, 2))) as f32) }
    fn float_through_integer(x) { [single(x, 1) as i32 as f32, single(x, 1) as u8 as f32, single(x, 1) as i64 as f32].map(bits) }
    fn integer_through_float(x) { (word(x, 1) as f32 as u32, long(x, 1) as f64 as i64, word(x, 1) as i32 as f32 as i16) }
    fn ties_to_single(x) { [near_a_tie(x, 24) as f32, near_a_tie(x, 24) as i128 as f32, near_a_tie(x, 24) as u64 as f32].map(bits) }
    fn ties_to_double(x) { [near_a_tie(x, 53) as f64, near_a_tie(x, 53) as i128 as f64, near_a_tie(x, 53) as u64 as f64].map(bits) }
    fn bools(x) { (-i8::from(x > 3) as u64, f32::from(x % 3 == 1).to_bits(), u128::from(x & 4 == 0) << 100) }
    fn signs_through_widths(x) { (word(x, 1) as i8 as u32 as i64, word(x, 1) as u8 as i16 as u64, long(x, 1) as i16 as u128) }
    fn widening_products(x) {
        let (a, b) = (word(x, 1), word(x, 2));
        (u64::from(a) * u64::from(b), i64::from(a as i32) * i64::from(b as i32), i64::from(a as i32) * i64::from(b))
    }
    fn widening_by_constants(x) {
        let a = word(x, 1);
        (i64::from(a as i32) << 31, i64::from(a as i32) * -0x8000_0000, i32::from(a as i16) << 15, u64::from(a) * 0xffff_ffff)
    }
    fn high_products(x) {
        let (a, b) = (long(x, 1), long(x, 2));
        ((u128::from(a) * u128::from(b)) >> 64, (i128::from(a as i64) * i128::from(b as i64)) >> 64)
    }
    fn carries(x) {
        let (a, b) = (long(x, 1), long(x, 2));
        (a.carrying_add(b, x > 500), a.borrowing_sub(b, x & 1 == 0), a.carrying_mul(b, a))
    }
    fn mixed_signs(x) {
        let (a, b) = (word(x, 1), word(x, 2) as i32);
        (a.checked_add_signed(b), a.saturating_add_signed(b), b.checked_sub_unsigned(a), b.unsigned_abs(), b.signum())
    }
    fn rounding_up(x) {
        let (a, b) = (long(x, 1), long(x, 2));
        (a.checked_next_power_of_two(), a.checked_next_multiple_of(b), a.div_ceil(b.max(1)))
    }
    fn wrappers(x) {
        let (a, b) = (word(x, 1) as i16, word(x, 2) as i16);
        (Wrapping(a) * Wrapping(b) - Wrapping(9), Saturating(a) + Saturating(b), NonZero::new(a).map(|a| a.leading_zeros()))
    }
    fn bytes_in_a_word(x) {
        let [a, b, c, d] = word(x, 1).to_le_bytes();
        (u32::from_le_bytes([d, a.wrapping_add(b), c >> 1, a]), i32::from(c as i8) + i32::from(d as i8))
    }
    fn durations(x) {
        let time = Duration::from_nanos(long(x, 1));
        (time.checked_mul(x), time.as_micros(), bits(time.as_secs_f64()), Duration::try_from_secs_f32(single(x, 1)).ok())
    }
}
