//! Code that the back end gets wrong or refuses when left to itself. `docs/toolchain.md` says why.

use core::hint::black_box;
use core::sync::atomic::Ordering::{AcqRel, Relaxed, SeqCst};
use core::sync::atomic::{AtomicBool, AtomicI64, AtomicU8, AtomicU32};

use crate::digest::{bits, text};
use crate::inputs::{bytes, double, integer, numbers, single};

#[inline(never)]
fn descend(depth: u32) -> u64 {
    let frame = black_box([depth; 8]);
    if depth == 0 { 0 } else { descend(depth - 1) + u64::from(black_box(frame)[3]) }
}

/// It recurses, and its threads go different ways inside a loop whose counter they all share.
#[inline(never)]
fn insertion_sorts(values: &mut [u32; 12], rounds: u32) {
    for end in 1..values.len() {
        let mut at = end;
        while at > 0 && values[at - 1] % (rounds + 2) > values[at] % (rounds + 2) {
            values.swap(at - 1, at);
            at -= 1;
        }
    }
    if rounds > 0 {
        insertion_sorts(values, rounds - 1);
        values.rotate_left(1);
    }
}

/// Two cursors, of which one or the other steps back.
#[inline(never)]
fn step_back(values: &[u32; 8], is_left: bool) -> (u32, u32) {
    let middle = values.as_ptr().wrapping_add(4);
    // SAFETY: each cursor is at most one element before the middle.
    unsafe { (*middle.sub(is_left.into()), *middle.sub((!is_left).into())) }
}

/// Two signed bytes as offsets, of which the second has wrapped.
#[inline(never)]
fn wrapped_offset(values: &[u8; 256], offset: i8) -> (u8, u8) {
    let middle = values.as_ptr().wrapping_add(128);
    // SAFETY: any `i8` leads from the middle to one of the 256 elements.
    unsafe { (*middle.offset(offset.into()), *middle.offset(offset.wrapping_add(100).into())) }
}

/// The remainders that LLVM simplifies before they can be mended. Each is a function of its own.
macro_rules! remainders {
    ($type:ident, $operand:expr) => {{
        #[inline(never)]
        fn of(operand: $type, remainder: impl Fn($type) -> $type) -> u64 {
            bits(remainder(operand))
        }
        [
            of($operand, |x| x % 1.0),
            of($operand, |x| x % -1.0),
            of($operand, |x| -x % 1.0),
            of($operand, |x| -(x % 1.0)),
            of($operand, |x| -(x % -1.0)),
            of($operand, |x| x * x * x % 1.0),
            of($operand, |x| x.clamp(-9.0, 9.0) % 1.0),
            of($operand, |x| x % 2.0),
            of($operand, |x| -(x % -2.0)),
            of($operand, |x| x % 0.5),
            of($operand, |x| x % x),
            of($operand, |y| 0.0 % y),
            of($operand, |y| -0.0 % y),
            of($operand, |y| -(0.0 % y)),
            of($operand, |y| -(-0.0 % -y)),
            of($operand, |y| -1.0 % y),
            of($operand, |x| $type::from(x as i16) % 2.0),
            // A cast there and back truncates too, and is no remainder.
            of($operand, |x| x - $type::from(x as u8)),
            of($operand, |x| x * $type::from((1.0 / x) as u8)),
            of($operand, |x| simt::math::fma(-$type::from((x / 3.0) as u8), 3.0, x)),
        ]
    }};
}

/// The remainder's quotient is also one of two values that a branch chooses from.
#[inline(never)]
fn shared_quotient(x: f32, y: f32, other: impl Fn() -> f32) -> (u64, u64) {
    let remainder = x % y;
    (bits(remainder), bits(if remainder == 0.0 { other() } else { x / y }))
}

/// The outer loop makes `kept`, and each turn of the inner one may choose it again.
#[inline(never)]
fn chosen_in_an_inner_loop(values: &[u32; 24], out: &mut [u32; 24]) {
    let mut at = 0;
    while at < 20 {
        let kept = values[at].wrapping_mul(3);
        loop {
            let value = values[at];
            let chosen = if value & 1 == 0 { value ^ 42 } else { kept };
            at += 1;
            if value & 6 == 0 {
                break;
            }
            out[at] = chosen;
        }
    }
}

/// What follows the absolute value or the negation of an integer, which may be the lowest.
macro_rules! wrapped {
    ($type:ident, $x:ident) => {{
        let [a, b] = [0, 1].map(|salt| integer($x, salt, $type::BITS) as $type);
        let from_zero = (0..black_box(1)).fold(0, |rest: $type, _| rest.wrapping_sub(a));
        [a.wrapping_abs(), a.wrapping_neg(), from_zero, a.abs_diff(b) as $type].map(|value| {
            (value.min(0), value < 0, value > b, i128::from(value), bits(value as f32))
        })
    }};
}

group! {
    traps;

    fn float_remainder(x) { bits((1.0 + x as f32) % 0.1) }
    fn float_remainder_large(x) { bits((x as f32 * 1.0e7) % core::f32::consts::TAU) }
    fn double_remainder(x) { bits((1.0e15 + f64::from(x)) % 0.3) }
    fn simplified_remainders(x) { remainders!(f32, single(x, 0)) }
    fn simplified_double_remainders(x) { remainders!(f64, double(x, 0)) }
    fn remainder_with_a_shared_quotient(x) {
        shared_quotient(single(x, 0), single(x, 1), || single(x, 2))
    }
    fn abs_of_a_nan(x) {
        let [a, b, c] = [0, 1, 2].map(|salt| single(x, salt).abs());
        [a > -0.25, a.max(b) > -1.0, b >= 0.0, -c < 0.25]
    }
    fn power_of_a_nan(x) {
        let [a, b] = [0, 1].map(|salt| single(x, salt));
        [simt::math::Float::exp2(a) > -0.25, simt::math::fast::exp2(b) >= 0.0]
    }
    fn select_in_an_inner_loop(x) {
        let mut values = numbers::<24>(x, u32::MAX);
        let mut out = [0; 24];
        values[22] = 0;
        chosen_in_an_inner_loop(&values, &mut out);
        out
    }
    fn narrow_minimum_compared(x) {
        let [a, b] = [0, 1].map(|salt| integer(x, salt, 16) as i16);
        ((a as i8).min(0).trailing_zeros(), a.max(b) == b, (b as u16).min(40_000) == 40_000)
    }
    fn negation_in_a_chain_of_extremes(x) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|salt| integer(x, salt, 32) as i32);
        let [e, f, g] = [a, b, c].map(|value| value as i16);
        let looped = (0..black_box(8)).fold(a, |most: i32, turn| most.max((b ^ turn).wrapping_neg()));
        let wide = [
            a.wrapping_abs().max(b),
            b.max(c.wrapping_neg()).max(d),
            c.wrapping_neg().min(d).min(a),
            d.min(a.wrapping_neg()).min(b),
        ];
        (wide, looped, e.wrapping_abs().max(f), f.min(g.wrapping_neg()).min(e))
    }
    fn lowest_i8(x) { wrapped!(i8, x) }
    fn lowest_i16(x) { wrapped!(i16, x) }
    fn lowest_i32(x) { wrapped!(i32, x) }
    fn lowest_i64(x) { wrapped!(i64, x) }
    fn sort_24(x) {
        let mut values = numbers::<24>(x, u32::MAX);
        values.sort_unstable();
        values
    }
    fn sort_9(x) {
        let mut values = numbers::<9>(x, u32::MAX);
        values.sort_unstable();
        values[4]
    }
    fn negated_bool_as_offset(x) { step_back(&numbers(x, 1000), x % 7 < x % 5) }
    fn wrapping_offset(x) { wrapped_offset(&bytes(x), x as i8) }
    fn wrapping_index(x) {
        let table = bytes::<256>(x);
        let at = |offset: i8| table[(isize::from(offset) + 128) as usize];
        (at(x as i8), at((x as i8).wrapping_add(100)))
    }
    fn try_from_unwrap(x) { (u8::try_from(x % 300).ok(), u16::try_from(x * 9).unwrap()) }
    fn result_expect(x) { black_box(if x < 5000 { Ok(x) } else { Err(x) }).expect("small") }
    fn debug_in_assert(x) {
        let previous = x.checked_sub(1);
        assert!(x < 5000, "{previous:?}");
        previous
    }
    fn array_equality(x) { black_box([x, 1, 2, 3, x % 3]) == [x, 1, 2, 3, x % 2] }
    fn c_string_length(x) {
        let text = black_box(c"seventeen letters");
        // SAFETY: the string has more than 16 bytes before its NUL.
        unsafe { core::ffi::CStr::from_ptr(text.as_ptr().add(x as usize % 16)) }.count_bytes()
    }
    fn u128_to_double(x) { bits((u128::from(x) << 70 | 12345) as f64) }
    fn double_to_u128(x) { (f64::from(x) * 1.0e25) as u128 }
    fn u128_division(x) { (u128::from(x) << 90 | 77) / (u128::from(x) * 1_000_003 + 1) }
    fn format_float(x) { text(format_args!("{:.3}", f64::from(x) / 3.0)) }
    fn deep_recursion(x) { descend(x % 128) }
    fn divergence_in_recursion(x) {
        let mut values = numbers(x, 1000);
        insertion_sorts(&mut values, x % 4);
        values
    }
    fn remainder_of_infinities(x) {
        let infinite = black_box(if x < 500 { f32::INFINITY } else { f32::NEG_INFINITY });
        bits(infinite % black_box(f32::INFINITY))
    }
    fn sign_of_a_nan(x) {
        let nan = black_box(f64::from_bits(f64::NAN.to_bits() | u64::from(x) << 55));
        black_box([-nan, nan.abs()]).map(f64::to_bits)
    }
    fn atomics_on_the_stack(x) {
        let (word, long) = black_box((AtomicU32::new(x), AtomicI64::new(-5)));
        let (word, long) = black_box((&word, &long));
        let updates = [word.fetch_add(3, SeqCst), word.fetch_xor(9, AcqRel), word.swap(x / 2, Relaxed)];
        let exchanged = word.compare_exchange(x % 4, 7, SeqCst, Relaxed);
        let extremes = [long.fetch_max(i64::from(x) - 500, Relaxed), long.fetch_nand(6, Relaxed)];
        (updates, exchanged, extremes, word.load(Relaxed), long.load(Relaxed))
    }
    fn narrow_atomics_on_the_stack(x) {
        let (byte, flag) = black_box((AtomicU8::new(x as u8), AtomicBool::new(x > 9)));
        let (byte, flag) = black_box((&byte, &flag));
        (byte.fetch_sub(200, SeqCst), flag.fetch_not(SeqCst), byte.load(Relaxed), flag.load(Relaxed))
    }
}
