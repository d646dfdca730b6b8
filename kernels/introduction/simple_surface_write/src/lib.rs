//! One pass of a blur, from a texture to a surface, and the two kernels of NVIDIA's sample.
#![no_std]

use simt::prelude::*;
use simt::texture::{Surface, Texture};

/// Blurs `from`, whose coordinates count texels, into `to`.
///
/// They must be over different arrays. The texture cache is not coherent with writes in the same launch,
/// so a thread could get its neighbour's old level or its new one.
#[kernel]
pub fn blur(from: Texture<f32>, to: Surface<f32>) {
    let [x, y] = thread::index_2d();
    let [width, height] = to.size();
    if x >= width || y >= height {
        return;
    }

    // Where four texels meet, the filter gives their mean. So reading this texel's four corners
    // weighs nine texels, by 1 2 1 along each axis.
    let (left, top) = (x as f32, y as f32);
    let upper = from.sample(left, top) + from.sample(left + 1.0, top);
    let lower = from.sample(left, top + 1.0) + from.sample(left + 1.0, top + 1.0);

    // A surface does no filtering and has no address mode. It takes the integer coordinates of a texel.
    to.set(x, y, (upper + lower) / 4.0);
}

/// Writes a picture's rows into an array.
#[kernel]
pub fn fill(rows: View<f32>, to: Surface<f32>) {
    let [x, y] = thread::index_2d();
    let [width, height] = to.size();
    if x < width && y < height {
        to.set(x, y, rows.get(y as usize * width as usize + x as usize));
    }
}

/// Turns `from`, whose coordinates are normalized, about its middle. A pixel is taken at its corner.
#[kernel]
pub fn turn(from: Texture<f32>, sine: f32, cosine: f32, to: Surface<f32>) {
    let [x, y] = thread::index_2d();
    let [width, height] = to.size();
    if x < width && y < height {
        let right = x as f32 - width as f32 / 2.0;
        let down = y as f32 - height as f32 / 2.0;
        let u = (right * cosine - down * sine) / width as f32 + 0.5;
        let v = (right * sine + down * cosine) / height as f32 + 0.5;
        to.set(x, y, from.sample(u, v));
    }
}
