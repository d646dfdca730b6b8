//! Cuts a flat slice through a volume.
#![no_std]

use simt::prelude::*;
use simt::texture::{Texture, Volume};

/// Fills the square `slice`, of `width` pixels each way, from a plane through the volume's centre.
/// Its rows run along the vector `right`, and its columns along `down`.
///
/// The texture has normalized coordinates. It holds bytes, and gives floats from 0 to 1.
#[kernel]
pub fn cut(
    volume: Texture<u8, Volume>,
    right: [f32; 3],
    down: [f32; 3],
    width: u32,
    slice: ViewMut<f32>,
) {
    let [x, y] = thread::index_2d();
    if x >= width || y >= width {
        return;
    }

    let [u, v] = [x, y].map(|at| (at as f32 + 0.5) / width as f32 - 0.5);
    let place = |axis: usize| 0.5 + u * right[axis] + v * down[axis];

    // With a linear filter, this one fetch blends eight texels along three axes: trilinear filtering.
    let level = volume.sample(place(0), place(1), place(2));
    slice.set(y as usize * width as usize + x as usize, level);
}
