//! The steps around the transforms of a convolution by FFT.
//!
//! An FFT takes an image to repeat on all sides. So the image and the filter are padded to a common size,
//! with room for the filter to reach past an edge without meeting the opposite one.
#![no_std]

mod packed;

pub use packed::{multiply_packed, pack, unpack};
use simt::prelude::*;
use simt::{Complex, View2d, ViewMut2d};

/// The shape of a block, in the kernels that have a thread for each x and y.
pub const BLOCK: [u32; 2] = [32, 8];

/// The side of the square that a thread of [`pad_image`] writes, with a 16-byte store for each row.
pub const PATCH: usize = 4;

/// Moves the filter so that its weight at `anchor` is at (0, 0). What was before that wraps round.
#[kernel]
pub fn pad_filter(filter: View2d<f32>, anchor: [u32; 2], padded: ViewMut2d<f32>) {
    let [x, y] = thread::index_2d();
    if padded.contains([x, y]) {
        let [width, height] = padded.size();
        let from = [(x + anchor[0]) as usize % width, (y + anchor[1]) as usize % height];
        padded.set([x, y], if filter.contains(from) { filter.get(from) } else { 0.0 });
    }
}

/// Extends the image by repeating its edges. The padded sides are multiples of [`PATCH`].
///
/// The filter reaches `anchor` pixels past the last column and row. The rest of the padding wraps round to
/// lie before the first ones, so it repeats those.
#[kernel]
pub fn pad_image(image: View2d<f32>, anchor: [u32; 2], padded: ViewMut2d<f32>) {
    let [quad, band] = thread::index_2d();
    let [left, top] = [quad * PATCH as u32, band * PATCH as u32];
    if !padded.contains([left, top]) {
        return;
    }
    let [width, height] = image.size().map(|side| side as u32);
    let source =
        |at: u32, side: u32, reach: u32| if at < side + reach { at.min(side - 1) } else { 0 };
    let columns = [0, 1, 2, 3].map(|x| source(left + x, width, anchor[0]));

    // All loads come before the first store, so that they wait for memory together.
    let mut patch = [Vec4([0.0; PATCH]); PATCH];
    unroll!(for y in 0..PATCH {
        let row = image.row(source(top + y as u32, height, anchor[1]));
        patch[y] = Vec4(columns.map(|x| row.get(x)));
    });
    unroll!(for y in 0..PATCH {
        let quads =
            padded.row(top + y as u32).cast::<Vec4<f32>>().expect("the rows are whole quads");
        quads.set(quad, patch[y]);
    });
}

/// Multiplies each frequency of `spectrum` by the filter's, and by `scale`.
#[kernel]
pub fn multiply(filter: View<Complex<f32>>, scale: f32, spectrum: ViewMut<Complex<f32>>) {
    let i = thread::index_1d();
    if i < spectrum.len() {
        spectrum.set(i, spectrum.get(i) * filter.get(i) * scale);
    }
}
