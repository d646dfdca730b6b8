//! Draws every layer of a texture on one contact sheet.
#![no_std]

use simt::prelude::*;
use simt::texture::{Layers, Texture};

/// Fills `sheet` with thumbnails of this `size`, `columns` to a row. The grid's z counts them.
///
/// The texture has normalized coordinates, so the kernel need not know how large a layer is.
#[kernel]
pub fn contact_sheet(
    stack: Texture<f32, Layers>,
    size: [u32; 2],
    columns: u32,
    sheet: ViewMut<f32>,
) {
    let [x, y] = thread::index_2d();
    let [width, height] = size;
    let layer = thread::block_idx_z();
    if x >= width || y >= height {
        return;
    }

    // The hardware filters along `u` and `v`, but never between layers: the layer is an integer. It is
    // clamped, so the last layer also fills the spare places of the sheet.
    let u = (x as f32 + 0.5) / width as f32;
    let v = (y as f32 + 0.5) / height as f32;
    let level = stack.sample(u, v, layer);

    let left = layer % columns * width;
    let top = layer / columns * height;
    sheet.set((top + y) as usize * (columns * width) as usize + (left + x) as usize, level);
}
