//! Pixels of one byte, and their neighbourhoods.

use simt::texture::Texture;
use simt::{math, unroll};

use crate::sample_centre;

/// A pixel and the eight around it, row by row from the top.
pub type Neighbours = [[u8; 3]; 3];

/// One pixel of a texture, which gives a byte as a float from 0 to 1.
#[inline(always)]
pub fn fetch(picture: Texture<u8>, place: [i32; 2]) -> u8 {
    math::fma(sample_centre(picture, place), 255.0, 0.5) as u8
}

/// A pixel's neighbourhood, with nine fetches.
#[inline(always)]
pub fn fetch_neighbours(picture: Texture<u8>, [x, y]: [i32; 2]) -> Neighbours {
    let mut neighbours = [[0; 3]; 3];
    unroll!(for k in 0..9 {
        let (column, row) = (k % 3, k / 3);
        neighbours[row][column] = fetch(picture, [x + column as i32 - 1, y + row as i32 - 1]);
    });
    neighbours
}

/// The Sobel operator: how steep the picture is across, plus how steep it is down.
///
/// Each slope is a difference of the two sides, in which the middle pixel counts twice.
#[inline(always)]
pub fn sobel([above, level, below]: Neighbours) -> u32 {
    let side = |[a, b, c]: [u8; 3]| u32::from(a) + 2 * u32::from(b) + u32::from(c);
    let left = [above[0], level[0], below[0]];
    let right = [above[2], level[2], below[2]];
    side(left).abs_diff(side(right)) + side(above).abs_diff(side(below))
}

/// `level` times `brightness`, rounded down and clamped to a byte.
#[inline(always)]
pub fn brighten(level: u32, brightness: f32) -> u8 {
    (level as f32 * brightness) as u8
}
