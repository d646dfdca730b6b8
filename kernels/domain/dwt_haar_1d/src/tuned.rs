//! The three widest levels in registers, with 16-byte loads.
//!
//! Those levels are seven eighths of the work, and here they need no barrier. A thread also has 32 bytes
//! of loads in flight in place of 8, which keeps the memory busy while other blocks wait at barriers.

use simt::prelude::*;
use simt::vector::Vec2;

use crate::{finish_tile, split};

/// The size of a block of [`levels_in_registers`].
pub const TILE_THREADS: u32 = 256;
/// The values that such a block reduces to one.
pub const LARGE_TILE: usize = 8 * TILE_THREADS as usize;

/// Eleven levels, for an input of whole tiles.
#[kernel(max_threads = TILE_THREADS)]
pub fn levels_in_registers(
    input: View<f32>,
    approximation: ViewMut<f32>,
    coefficients: ViewMut<f32>,
) {
    let pyramid = shared_array![f32; 2 * TILE_THREADS as usize];
    let (before_input, input_quads, _) = input.align_to::<Vec4<f32>>();
    let (before_output, quads, _) = coefficients.align_to::<Vec4<f32>>();
    let (_, pairs, _) = coefficients.align_to::<Vec2<f32>>();
    let are_aligned = before_input.is_empty() && before_output.is_empty();
    simt::require(are_aligned, c"a buffer must start on a 16-byte boundary");

    let own = thread::index_1d();
    // Counted in quads, pairs and single values, the three levels' details all start here.
    let place = input.len() / 8 + own;

    let Vec4(left) = input_quads.get(2 * own);
    let Vec4(right) = input_quads.get(2 * own + 1);
    let first = [
        split(left[0], left[1]),
        split(left[2], left[3]),
        split(right[0], right[1]),
        split(right[2], right[3]),
    ];
    quads.set(place, Vec4(first.map(|(_, detail)| detail)));

    let sums = first.map(|(sum, _)| sum);
    let (left_sum, left_detail) = split(sums[0], sums[1]);
    let (right_sum, right_detail) = split(sums[2], sums[3]);
    pairs.set(place, Vec2::new(left_detail, right_detail));

    let (sum, detail) = split(left_sum, right_sum);
    coefficients.set(place, detail);
    finish_tile(sum, pyramid, approximation, coefficients);
}
