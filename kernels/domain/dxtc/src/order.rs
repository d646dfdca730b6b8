//! Puts a tile's colours in order along a line.

use simt::prelude::*;
use simt::vector::Vec3;

use crate::{Colour, PIXELS};

/// The rounds of power iteration.
const ROUNDS: usize = 8;

/// The precision of the axis. With so few bits, a distance along it is exact in an `f32`.
const AXIS_BITS: u32 = 12;

#[inline(always)]
pub(crate) fn sum(colours: Shared<Colour>) -> Colour {
    (0..PIXELS).fold(Colour::splat(0.0), |sum, pixel| sum + colours.get(pixel))
}

/// The direction in which the colours spread most: the largest eigenvector of their covariance matrix.
///
/// It is worked out in whole numbers. So no rounding decides the order of two pixels, which in a tile
/// of saturated colours would change the result a lot.
#[inline(always)]
pub(crate) fn principal_axis(colours: Shared<Colour>) -> Colour {
    let [red, green, blue] = covariance(colours);

    // Power iteration: multiplying by the matrix again and again turns a vector towards that axis.
    // It starts from the channel that varies most, since a fixed start could be at right angles to it.
    let widest = if red.x >= green.y.max(blue.z) {
        red
    } else if green.y >= blue.z {
        green
    } else {
        blue
    };
    let mut axis = shorten(widest.map(i64::from));
    for _ in 0..ROUNDS {
        let times = |row: Vec3<i32>, factor: i32| row.map(i64::from) * i64::from(factor);
        axis = shorten(times(red, axis.x) + times(green, axis.y) + times(blue, axis.z));
    }
    axis.map(|part| part as f32).extend(0.0)
}

/// The rows of the covariance matrix, times 256. No sum reaches 2^24, so an `f32` holds each exactly.
#[inline(always)]
fn covariance(colours: Shared<Colour>) -> [Vec3<i32>; 3] {
    let total = sum(colours);
    let mut products = [Colour::splat(0.0); 3];
    unroll!(for pixel in 0..PIXELS {
        let colour = colours.get(pixel);
        unroll!(for row in 0..3 {
            products[row] = colour.mul_add(colour.0[row], products[row]);
        });
    });
    let mut rows = [Vec3::splat(0); 3];
    unroll!(for row in 0..3 {
        let centred = products[row] * PIXELS as f32 - total * total.0[row];
        rows[row] = centred.truncate().map(|entry| entry as i32);
    });
    rows
}

/// Halves a vector until its largest part has [`AXIS_BITS`].
#[inline(always)]
fn shorten(vector: Vec3<i64>) -> Vec3<i32> {
    let all_bits = vector.x.unsigned_abs() | vector.y.unsigned_abs() | vector.z.unsigned_abs();
    let surplus = (u64::BITS - all_bits.leading_zeros()).saturating_sub(AXIS_BITS);
    vector.map(|part| (part >> surplus) as i32)
}

/// Whether `other` comes before `pixel`, by their `distances` along the axis and then by number.
#[inline(always)]
pub(crate) fn is_before(distances: Shared<f32>, other: usize, pixel: usize) -> bool {
    let theirs = distances.get(other);
    let ours = distances.get(pixel);
    (theirs < ours) | (theirs == ours) & (other < pixel)
}
