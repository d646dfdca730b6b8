//! DXT1 as a decoder sees it, and the DDS (DirectDraw Surface) file that holds it.

use std::array::from_fn;

use kernels::{Block, SIDE};
use picture::ColourPicture;

/// A file with one picture and no mipmaps.
pub(crate) fn file([width, height]: [usize; 2], blocks: &[Block]) -> Vec<u8> {
    // The fields that are filled in: capabilities, height, width, pixel format and size in bytes.
    const FIELDS: u32 = 0x1 | 0x2 | 0x4 | 0x1000 | 0x8_0000;
    const HAS_FOUR_CC: u32 = 0x4;
    const IS_TEXTURE: u32 = 0x1000;

    let mut header = [0; 32];
    header[0] = u32::from_le_bytes(*b"DDS ");
    header[1..6].copy_from_slice(&[
        124,
        FIELDS,
        height as u32,
        width as u32,
        size_of_val(blocks) as u32,
    ]);
    header[19..22].copy_from_slice(&[32, HAS_FOUR_CC, u32::from_le_bytes(*b"DXT1")]);
    header[27] = IS_TEXTURE;

    let words = blocks.iter().flat_map(|&Block { endpoints: [first, second], indices }| {
        [u32::from(first) | u32::from(second) << 16, indices]
    });
    header.into_iter().chain(words).flat_map(u32::to_le_bytes).collect()
}

pub(crate) fn decode(size: [usize; 2], blocks: &[Block]) -> ColourPicture {
    ColourPicture::from_fn(size, |x, y| {
        let block = blocks[y / SIDE * size[0].div_ceil(SIDE) + x / SIDE];
        colour(block, y % SIDE * SIDE + x % SIDE).map_or([0; 4], |colour| {
            let [red, green, blue] = colour.map(|level| level.round() as u8);
            [red, green, blue, u8::MAX]
        })
    })
}

/// The colour of one of a block's pixels, unless it is transparent. It is not rounded, since decoders
/// differ in how they do that.
pub(crate) fn colour(block: Block, pixel: usize) -> Option<[f64; 3]> {
    let has_four_colours = block.endpoints[0] > block.endpoints[1];
    let share_of_second = match (block.indices >> (2 * pixel) & 3, has_four_colours) {
        (0, _) => 0.0,
        (1, _) => 1.0,
        (2, true) => 1.0 / 3.0,
        (_, true) => 2.0 / 3.0,
        (2, false) => 0.5,
        (_, false) => return None,
    };
    let [first, second] = block
        .endpoints
        .map(|bits| [widen(bits >> 11, 5), widen(bits >> 5 & 63, 6), widen(bits & 31, 5)]);
    Some(from_fn(|channel| first[channel] + share_of_second * (second[channel] - first[channel])))
}

/// Makes a byte of a level that has so many `bits`, by repeating them.
pub(crate) fn widen(level: u16, bits: u32) -> f64 {
    f64::from(level << (8 - bits) | level >> (2 * bits - 8))
}
