//! The functions that compiled Rust calls and expects the platform to have. A GPU has none of them.
//!
//! `ptx_builder` connects each call to its function here, and removes those that nothing calls.

use core::ffi::{c_char, c_int};

use crate::math;

/// Compares slices, strings and arrays.
#[unsafe(export_name = "simt_builtin_memcmp")]
unsafe extern "C" fn memcmp(left: *const u8, right: *const u8, len: usize) -> c_int {
    for index in 0..len {
        // SAFETY: the caller gives `len` bytes on each side.
        let (left, right) = unsafe { (left.add(index).read(), right.add(index).read()) };
        if left != right {
            return c_int::from(left) - c_int::from(right);
        }
    }
    0
}

/// Measures a C string.
#[unsafe(export_name = "simt_builtin_strlen")]
unsafe extern "C" fn strlen(text: *const c_char) -> usize {
    let mut len = 0;
    // SAFETY: the caller gives a string that ends in a NUL, and this stops there.
    while unsafe { text.add(len).read() } != 0 {
        len += 1;
    }
    len
}

/// `%` on `f32`.
#[unsafe(export_name = "simt_builtin_fmodf")]
extern "C" fn fmodf(dividend: f32, divisor: f32) -> f32 {
    math::remainder_f32(dividend, divisor)
}

/// `%` on `f64`.
#[unsafe(export_name = "simt_builtin_fmod")]
extern "C" fn fmod(dividend: f64, divisor: f64) -> f64 {
    math::remainder_f64(dividend, divisor)
}

// These four stand in for LLVM's intrinsics, and so pass their values as LLVM does.

/// `value as u128`: it rounds toward zero, saturates, and gives 0 for a NaN.
#[unsafe(export_name = "simt_builtin_f64_to_u128")]
extern "unadjusted" fn f64_to_u128(value: f64) -> u128 {
    const TWO_TO_THE_64: f64 = 18_446_744_073_709_551_616.0;
    if value >= TWO_TO_THE_64 * TWO_TO_THE_64 {
        return u128::MAX;
    }
    let high = (value / TWO_TO_THE_64) as u64;
    // Both steps are exact, since `high` has no bit that `value` lacks.
    let low = (value - high as f64 * TWO_TO_THE_64) as u64;
    u128::from(high) << 64 | u128::from(low)
}

#[unsafe(export_name = "simt_builtin_f64_to_i128")]
extern "unadjusted" fn f64_to_i128(value: f64) -> i128 {
    let magnitude = f64_to_u128(value.abs());
    if value < 0.0 {
        0i128.saturating_sub_unsigned(magnitude)
    } else {
        0i128.saturating_add_unsigned(magnitude)
    }
}

#[unsafe(export_name = "simt_builtin_f32_to_u128")]
extern "unadjusted" fn f32_to_u128(value: f32) -> u128 {
    f64_to_u128(value.into())
}

#[unsafe(export_name = "simt_builtin_f32_to_i128")]
extern "unadjusted" fn f32_to_i128(value: f32) -> i128 {
    f64_to_i128(value.into())
}
