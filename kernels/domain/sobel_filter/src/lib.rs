//! The Sobel operator on a grey picture, from a texture or from tiles in shared memory.
//!
//! The operator and the tile are in `filter_pixels`, since `function_pointers` uses them too.
#![no_std]

use filter_pixels::{grey, tile};
use simt::ViewMut2d;
use simt::prelude::*;
use simt::texture::Texture;

/// The picture itself, with a thread for each pixel.
#[kernel]
pub fn copy(picture: Texture<u8>, brightness: f32, output: ViewMut2d<u8>) {
    let place = thread::index_2d().map(u32::cast_signed);
    if output.contains(place) {
        output.set(place, grey::brighten(grey::fetch(picture, place).into(), brightness));
    }
}

/// Its edges, with a thread for each pixel. Neighbouring threads fetch the same texels, from the cache.
#[kernel]
pub fn sobel_from_texture(picture: Texture<u8>, brightness: f32, output: ViewMut2d<u8>) {
    let place = thread::index_2d().map(u32::cast_signed);
    if output.contains(place) {
        let steepness = grey::sobel(grey::fetch_neighbours(picture, place));
        output.set(place, grey::brighten(steepness, brightness));
    }
}

/// The same, with a block for each tile and four pixels for each thread. Its launch is [`tile::launch`].
#[kernel]
pub fn sobel_from_tiles(picture: Texture<u8>, brightness: f32, output: ViewMut2d<u8>) {
    let pixels = shared_array![tile::Row; tile::ROWS];
    tile::load(pixels, picture);
    // A thread reads what other threads have loaded.
    thread::sync_threads();

    let edges = tile::filter_four(pixels, |around| grey::brighten(grey::sobel(around), brightness));
    tile::store_four(output, edges);
}
