//! The eight bytes of a compressed tile.

use simt::prelude::*;

use crate::split::Fit;
use crate::{Colour, PIXELS};

/// A compressed tile, as it is in a file and in a GPU's memory.
#[derive(Clone, Copy, Debug, Default, Element)]
#[repr(C, align(8))]
pub struct Block {
    /// Each has 5 bits of red, 6 of green and 5 of blue. If the first is the larger number, the palette
    /// has two more colours between them. If not, it has their mean and a transparent black.
    pub endpoints: [u16; 2],
    /// Two bits for each pixel, from the lowest up: its place in the palette.
    pub indices: u32,
}

impl Block {
    /// The block with the endpoints of `fit`, and that many `steps` between them.
    ///
    /// Each pixel takes the nearest colour. Since the endpoints were rounded, that can be a better
    /// one than its cluster's.
    #[inline(always)]
    pub(crate) fn new(colours: Shared<Colour>, fit: Fit, steps: u8) -> Self {
        let is_in_order = (pack(fit.start) > pack(fit.end)) == (steps == 3);
        let (first, second) = if is_in_order { (fit.start, fit.end) } else { (fit.end, fit.start) };
        let endpoints = [pack(first), pack(second)];
        let (third, fourth) = if endpoints[0] > endpoints[1] {
            ((first * 2.0 + second) * (1.0 / 3.0), (second * 2.0 + first) * (1.0 / 3.0))
        } else {
            // The first colour stands in for the transparent one, which then is never nearer.
            ((first + second) * 0.5, first)
        };

        let mut indices = 0;
        for pixel in 0..PIXELS {
            indices |= nearest([first, second, third, fourth], colours.get(pixel)) << (2 * pixel);
        }
        Self { endpoints, indices }
    }
}

#[inline(always)]
fn nearest(palette: [Colour; 4], colour: Colour) -> u32 {
    let mut least = f32::INFINITY;
    let mut nearest = 0;
    unroll!(for index in 0..4 {
        let distance = (palette[index] - colour).truncate().length_squared();
        if distance < least {
            least = distance;
            nearest = index as u32;
        }
    });
    nearest
}

#[inline(always)]
fn pack(colour: Colour) -> u16 {
    let [red, green, blue] = colour.truncate().to_array().map(|byte| byte as u32);
    (red >> 3 << 11 | green >> 2 << 5 | blue >> 3) as u16
}
