//! Rotates a picture by reading a texture.
#![no_std]

use simt::prelude::*;
use simt::texture::Texture;

/// Fills `rotated`, which is as large as the picture, with the picture turned anticlockwise about its
/// centre. The texture has normalized coordinates, which run from 0 to 1 across it.
#[kernel]
pub fn rotate(
    picture: Texture<f32>,
    size: [u32; 2],
    sine: f32,
    cosine: f32,
    rotated: ViewMut<f32>,
) {
    // A pixel's centre is at its coordinates plus a half.
    rotate_pixel(picture, size, [sine, cosine], 0.5, rotated);
}

/// The same as NVIDIA's sample does it, which takes a pixel to be at its top left corner. That also
/// moves the picture by half a texel.
#[kernel]
pub fn rotate_corners(
    picture: Texture<f32>,
    size: [u32; 2],
    sine: f32,
    cosine: f32,
    rotated: ViewMut<f32>,
) {
    rotate_pixel(picture, size, [sine, cosine], 0.0, rotated);
}

#[inline(always)]
fn rotate_pixel(
    picture: Texture<f32>,
    size: [u32; 2],
    [sine, cosine]: [f32; 2],
    offset: f32,
    rotated: ViewMut<f32>,
) {
    let [x, y] = thread::index_2d();
    if x >= size[0] || y >= size[1] {
        return;
    }

    // Map each output pixel back to the input, so that the output has no holes.
    let (width, height) = (size[0] as f32, size[1] as f32);
    let right = x as f32 + offset - width / 2.0;
    let down = y as f32 + offset - height / 2.0;
    let u = (right * cosine - down * sine) / width + 0.5;
    let v = (right * sine + down * cosine) / height + 0.5;

    // That place is between texels, and may be outside the picture. One texture fetch handles both.
    rotated.set(y as usize * size[0] as usize + x as usize, picture.sample(u, v));
}
