//! Payne and Hanek's argument reduction: where on the circle a huge angle ends.

#[path = "constants/turns.rs"]
mod constants;

use super::double::{HALF_TURN, Wide};

/// A finite angle of at least 1 radian, as whole quarter turns and the radians that are left.
#[inline(always)]
pub(super) fn quarter_turns(angle: f64) -> (i32, Wide) {
    let turn = fraction_of_a_turn(angle);
    let turn = if angle < 0.0 { turn.wrapping_neg() } else { turn };
    let quarters = turn.wrapping_add(1 << 125) >> 126;
    let rest = turn.wrapping_sub(quarters << 126) as i128;

    // Three pieces of 42 bits, each of which is an exact `f64`.
    const PIECE: i64 = 1 << 42;
    let top = (rest >> 84) as i64 as f64 * (PIECE as f64 * PIECE as f64);
    let middle = ((rest >> 42) as i64 & (PIECE - 1)) as f64 * PIECE as f64;
    let bottom = (rest as i64 & (PIECE - 1)) as f64;
    let units = Wide::sum(top, middle) + Wide::from(bottom);
    const UNIT: f64 = 1.0 / (1u128 << 127) as f64;
    (quarters as i32, units * Wide { high: HALF_TURN.high * UNIT, low: HALF_TURN.low * UNIT })
}

/// The part of `|angle| / (2 pi)` after the point, in units of 2^-128.
#[inline(always)]
fn fraction_of_a_turn(angle: f64) -> u128 {
    let bits = angle.abs().to_bits();
    let significand = u128::from(bits & ((1 << 52) - 1) | 1 << 52);
    // The bits before this one only add whole turns.
    let first = (bits >> 52) as usize + 64 - 1075;
    let [high, middle, low] =
        [0, 64, 128].map(|skip| significand * u128::from(word_at(first + skip)));
    (high << 64).wrapping_add(middle).wrapping_add(low >> 64)
}

/// The 64 bits of the table from this one on.
#[inline(always)]
fn word_at(bit: usize) -> u64 {
    let word = |index| constants::TURNS_PER_RADIAN.get(index).copied().unwrap_or(0);
    let pair = u128::from(word(bit / 64)) << 64 | u128::from(word(bit / 64 + 1));
    (pair << (bit % 64) >> 64) as u64
}
