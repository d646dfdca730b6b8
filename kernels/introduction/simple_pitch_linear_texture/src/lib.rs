//! Shifts a picture, with wrap-around, from a texture into pitched memory.
#![no_std]

use simt::prelude::*;
use simt::texture::Texture;

/// Moves the picture right and down `by` that many pixels. The rows of `shifted` start `pitch`
/// elements apart.
///
/// The texture wraps, and has normalized coordinates. The kernel cannot tell what memory is behind it.
#[kernel]
pub fn shift(
    picture: Texture<f32>,
    size: [u32; 2],
    by: [i32; 2],
    shifted: ViewMut<f32>,
    pitch: usize,
) {
    let [x, y] = thread::index_2d();
    if x >= size[0] || y >= size[1] {
        return;
    }

    // Aim at the texel's centre: on its edge, a rounding in the division could pick its neighbour.
    let u = ((x as i32 - by[0]) as f32 + 0.5) / size[0] as f32;
    let v = ((y as i32 - by[1]) as f32 + 0.5) / size[1] as f32;

    // Index by the pitch and not the width. Every row then starts aligned, so its stores coalesce.
    shifted.set(y as usize * pitch + x as usize, picture.sample(u, v));
}
