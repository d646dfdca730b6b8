//! Blurs a picture as a lens does that is out of focus: each pixel becomes the mean of a disc.
//!
//! A lamp is far brighter than the 255 that its pixels hold. Counting the brightest pixels several times
//! makes up for that, and turns each lamp into a shining disc. Photographers call those *bokeh*.
#![no_std]

use simt::prelude::*;
use simt::texture::{Surface, Texture};
use simt::{ViewMut2d, shared};

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

/// The side of a block, and of the square of pixels that it computes.
pub const TILE: u32 = 16;

/// A pixel is a highlight if its red, green and blue add up to more than this.
pub const HIGHLIGHT: u32 = 612;

/// How many times brighter a highlight counts.
pub const BOOST: u32 = 4;

/// The shared memory that a block needs for its tile and the *halo* around it, which the discs reach.
pub fn shared_bytes(radius: u32) -> u32 {
    (TILE + 2 * radius).pow(2) * size_of::<Pixel>() as u32
}

/// Writes the blurred scene to a pixel buffer.
#[kernel(max_threads = 256)]
pub fn blur_to_buffer(scene: Texture<Pixel>, radius: u32, output: ViewMut2d<Pixel>) {
    let colour = blur(scene, output.size()[1] as u32, radius);
    if output.contains(thread::index_2d()) {
        output.set(thread::index_2d(), colour);
    }
}

/// Writes it to a texture, through a surface.
#[kernel(max_threads = 256)]
pub fn blur_to_surface(scene: Texture<Pixel>, radius: u32, output: Surface<Pixel>) {
    let [width, height] = output.size();
    let colour = blur(scene, height, radius);
    let [x, y] = thread::index_2d();
    if x < width && y < height {
        output.set(x, y, colour);
    }
}

/// This thread's pixel. The whole block calls it, since all of its threads help to load the tile.
#[inline(always)]
fn blur(scene: Texture<Pixel>, height: u32, radius: u32) -> Pixel {
    let side = TILE + 2 * radius;
    let tile = shared::dynamic::<u32>();
    let left = (thread::block_idx_x() * TILE) as f32 - radius as f32;
    let top = (thread::block_idx_y() * TILE) as f32 - radius as f32;

    // A pixel is fetched once for the block, and then read by up to 256 of its threads. Beyond the
    // picture, the texture unit repeats the edge. OpenGL drew the bottom row first.
    for y in (thread::thread_idx_y()..side).step_by(TILE as usize) {
        for x in (thread::thread_idx_x()..side).step_by(TILE as usize) {
            let texel = scene.sample(left + x as f32 + 0.5, height as f32 - top - y as f32 - 0.5);
            tile.set(y * side + x, weighted(texel));
        }
    }
    thread::sync_threads();

    let mut sums = [0; 3];
    let mut count = 0;
    for row in 0..2 * radius + 1 {
        let reach = (radius.pow(2) - row.abs_diff(radius).pow(2)).isqrt();
        let centre = (thread::thread_idx_y() + row) * side + thread::thread_idx_x() + radius;
        for at in centre - reach..centre + reach + 1 {
            let [red, green, blue, weight] = tile.get(at).to_le_bytes().map(u32::from);
            sums[0] += weight * red;
            sums[1] += weight * green;
            sums[2] += weight * blue;
        }
        count += 2 * reach + 1;
    }
    // It is never 0. Saying so spares the division its panic, whose message needs a stack.
    let count = count.max(1);
    let [red, green, blue] = sums.map(|sum| (sum / count).min(255) as u8);
    [red, green, blue, u8::MAX]
}

/// A texel's levels as bytes, with its weight in the place of alpha. One word is one load.
#[inline(always)]
fn weighted(texel: [f32; 4]) -> u32 {
    let [red, green, blue, _] = texel.map(|level| (255.0 * level + 0.5) as u32);
    let weight = if red + green + blue > HIGHLIGHT { BOOST } else { 1 };
    red | green << 8 | blue << 16 | weight << 24
}
