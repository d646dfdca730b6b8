//! Two patterns, in whole numbers alone, so that the host can check each pixel exactly.
#![no_std]

use simt::ViewMut2d;
use simt::prelude::*;

/// Red, green, blue and alpha, in the order that OpenGL reads them.
pub type Pixel = [u8; 4];

/// The picture's longer side, in the units of [`SOURCES`] and [`WAVELENGTHS`].
pub const SPAN: u32 = 8192;

/// Where the waves start, from the picture's centre.
pub const SOURCES: [[i32; 2]; 3] = [[0, -1400], [-1212, 700], [1212, 700]];

/// Those of red, green and blue. As with light, their difference makes coloured fringes.
pub const WAVELENGTHS: [u32; 3] = [500, 485, 470];

/// Three sources send out rings. A pixel is bright where their crests meet.
#[kernel]
pub fn waves(pixels: ViewMut2d<Pixel>, time: u32) {
    let place @ [column, row] = thread::index_2d();
    if !pixels.contains(place) {
        return;
    }
    let [width, height] = pixels.size().map(|side| side as i32);
    let from_centre =
        |at: u32, side: i32| (2 * at as i32 - side) * SPAN as i32 / (2 * width.max(height));
    let x = from_centre(column, width);
    let y = from_centre(row, height);

    let mut sums = [0; 3];
    unroll!(for source in 0..3 {
        let [source_x, source_y] = SOURCES[source];
        let distance = (((x - source_x).pow(2) + (y - source_y).pow(2)) as u32).isqrt();
        unroll!(for channel in 0..3 {
            // A triangle wave from 0 to 256, with 512 steps in a period.
            let phase = (distance * 512 / WAVELENGTHS[channel]).wrapping_sub(time) % 512;
            sums[channel] += phase.abs_diff(256);
        });
    });
    let [red, green, blue] = sums.map(|sum: u32| (sum * sum / 1900).min(255) as u8);
    pixels.set(place, [red, green, blue, u8::MAX]);
}

/// Red and blue stripes of 32 pixels, which cross.
#[kernel]
pub fn plaid(pixels: ViewMut2d<Pixel>) {
    let place @ [column, row] = thread::index_2d();
    if pixels.contains(place) {
        let stripe = |at: u32| if at & 32 == 0 { 0 } else { 100 };
        pixels.set(place, [stripe(row), 0, stripe(column), u8::MAX]);
    }
}
