//! Makes operands from a case's input: about half at the edges of their type, and the rest anywhere.
//!
//! `salt` tells one operand from another.

/// SplitMix64's finaliser.
pub(crate) fn mix(x: u32, salt: u32) -> u64 {
    let mut bits = (u64::from(salt) << 32 | u64::from(x)).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// To be cast to an integer of `width` bits.
#[inline(never)]
pub(crate) fn integer(x: u32, salt: u32, width: u32) -> u128 {
    let choice = mix(x, salt);
    let random = u128::from(mix(x, !salt)) << 64 | u128::from(choice.rotate_left(24));
    let near_zero = u128::from(choice >> 8 & 3).wrapping_sub(2);
    let shift = (choice >> 16) as u32 % width;
    match choice % 8 {
        0 | 1 => near_zero.wrapping_add((choice % 8).into()),
        2 => near_zero.wrapping_add(1 << (width - 1)),
        3 => near_zero.wrapping_add(1 << shift),
        4 => random >> (127 - shift),
        5 => !(random >> (127 - shift)),
        _ => random,
    }
}

macro_rules! float {
    ($name:ident, $type:ident, $bits:ty) => {
        #[inline(never)]
        pub(crate) fn $name(x: u32, salt: u32) -> $type {
            const EDGES: [$type; 8] = [
                0.0,
                0.5,
                1.0,
                $type::MIN_POSITIVE,
                $type::from_bits(1),
                $type::MAX,
                $type::INFINITY,
                $type::NAN,
            ];
            let choice = mix(x, salt);
            let small = (choice >> 8 & 0xff) as u8;
            let magnitude = match choice % 8 {
                0 | 1 => EDGES[usize::from(small % 8)],
                2 => $type::from(small) / 2.0,
                // At and beside the powers of two, where casts saturate.
                3 => $type::from_bits(
                    ((1u128 << (small % 128)) as $type).to_bits() + (choice >> 16) as $bits % 3 - 1,
                ),
                4 | 5 => (choice >> 11) as $type / (1u64 << 50) as $type,
                _ => $type::from_bits(mix(x, !salt) as $bits).abs(),
            };
            // A signalling NaN is left out, since Rust lets it behave as either kind.
            let magnitude = if magnitude.is_nan() { $type::NAN } else { magnitude };
            if choice >> 63 == 0 { magnitude } else { -magnitude }
        }
    };
}

float!(single, f32, u32);
float!(double, f64, u64);

/// Numbers below `limit`, so that a small limit gives repeats.
#[inline(never)]
pub(crate) fn numbers<const N: usize>(x: u32, limit: u32) -> [u32; N] {
    core::array::from_fn(|index| mix(x, index as u32) as u32 % limit)
}

#[inline(never)]
pub(crate) fn bytes<const N: usize>(x: u32) -> [u8; N] {
    core::array::from_fn(|index| mix(x, index as u32) as u8)
}

/// Some piece of a text with characters of every length.
#[inline(never)]
pub(crate) fn phrase(x: u32, salt: u32) -> &'static str {
    const TEXT: &str = "  The quick, brown fox; Größe=12,5 ÅNGSTRÖM\tπ≈3.14\r\nnaïve 🦀 crab,, the END of the line\n";
    let choice = mix(x, salt) as usize;
    let rest = &TEXT[TEXT.floor_char_boundary(choice % 64)..];
    &rest[..rest.floor_char_boundary((choice >> 8) % 96)]
}
