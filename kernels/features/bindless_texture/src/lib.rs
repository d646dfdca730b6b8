//! One kernel that builds a mipmap, and one that draws from textures which it picks at run time.
#![no_std]

use simt::math::fma;
use simt::prelude::*;
use simt::texture::{Mipmapped, Surface, Texture, TextureTable};
use simt::{Vec4, ViewMut2d};

/// Each thread writes one texel of the next level: the mean of its four quarters.
///
/// Where the `finer` level is twice as large, the middle of each quarter is that of one texel. Where
/// its side is odd, the filter blends, and so no row or column is dropped.
#[kernel]
pub fn halve(finer: Texture<[u8; 4]>, coarser: Surface<[u8; 4]>) {
    let [x, y] = thread::index_2d();
    let [width, height] = coarser.size();
    if x < width && y < height {
        let quarter = |right: f32, down: f32| {
            Vec4(finer.sample((x as f32 + right) / width as f32, (y as f32 + down) / height as f32))
        };
        let sum =
            quarter(0.25, 0.25) + quarter(0.75, 0.25) + quarter(0.25, 0.75) + quarter(0.75, 0.75);
        coarser.set(x, y, to_bytes((sum * 0.25).0));
    }
}

/// Each thread draws one pixel of a grid with `cells` pictures along each side.
///
/// `atlas` has a texture for each cell. The first is drawn at the *level of detail* `lod`, and each
/// later one at `spread` more.
#[kernel]
pub fn draw(
    atlas: TextureTable<[u8; 4], Mipmapped>,
    cells: u32,
    lod: f32,
    spread: f32,
    pixels: ViewMut2d<[u8; 4]>,
) {
    let pixel @ [x, y] = thread::index_2d();
    if pixels.contains(pixel) {
        let [width, height] = pixels.size();
        let (column, across) = locate(x, width as u32, cells);
        let (row, down) = locate(y, height as u32, cells);
        let cell = row * cells + column;
        let colour = atlas.get(cell).sample(across, down, fma(cell as f32, spread, lod));
        pixels.set(pixel, to_bytes(colour));
    }
}

/// The cell that a pixel's centre lies in along one axis, and where in it, from 0 to 1.
#[inline(always)]
fn locate(pixel: u32, pixels: u32, cells: u32) -> (u32, f32) {
    let (place, cell_length) = ((2 * pixel + 1) * cells, 2 * pixels);
    (place / cell_length, (place % cell_length) as f32 / cell_length as f32)
}

#[inline(always)]
fn to_bytes([red, green, blue, alpha]: [f32; 4]) -> [u8; 4] {
    let byte = |channel: f32| fma(channel, 255.0, 0.5) as u8;
    [byte(red), byte(green), byte(blue), byte(alpha)]
}
