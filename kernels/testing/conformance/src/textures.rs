//! Textures of each shape and format, and surfaces.

use simt::prelude::*;
use simt::texture::{Cube, Layers, Mipmapped, Surface, Texture, TextureTable, Volume};

/// An x, a y, and a z or a layer.
pub type Place = [f32; 3];

macro_rules! samplers {
    ($($name:ident($texture:ty) -> $sample:ty = |$image:ident, $place:pat_param| $read:expr;)*) => {$(
        /// Samples the texture at each place.
        #[kernel]
        pub fn $name($image: $texture, places: View<Place>, out: ViewMut<$sample>) {
            for i in thread::grid_stride(places.len()) {
                let $place = places.get(i);
                out.set(i, $read);
            }
        }
    )*};
}

samplers! {
    sample_flat(Texture<f32>) -> f32 = |image, [x, y, _]| image.sample(x, y);
    sample_bytes(Texture<u8>) -> f32 = |image, [x, y, _]| image.sample(x, y);
    sample_colours(Texture<[u8; 4]>) -> [f32; 4] = |image, [x, y, _]| image.sample(x, y);
    sample_quads(Texture<[f32; 4]>) -> [f32; 4] = |image, [x, y, _]| image.sample(x, y);
    sample_volume(Texture<f32, Volume>) -> f32 = |image, [x, y, z]| image.sample(x, y, z);
    sample_layers(Texture<f32, Layers>) -> f32 = |image, [x, y, layer]| image.sample(x, y, layer as u32);
    sample_cube(Texture<f32, Cube>) -> f32 = |image, [x, y, z]| image.sample(x, y, z);
    sample_levels(Texture<f32, Mipmapped>) -> f32 = |image, [x, y, level]| image.sample(x, y, level);
    sample_table(TextureTable<f32>) -> f32 = |table, [x, y, which]| table.get(which as u32).sample(x, y);
}

/// Adds each texel's place to it, in a volume and in layers.
#[kernel]
pub fn stamp_3d(volume: Surface<u8, Volume>, layers: Surface<[f32; 4], Layers>) {
    let [x, y, z] = [thread::thread_idx_x(), thread::thread_idx_y(), thread::thread_idx_z()];
    let place = (50 * z + 10 * y + x) as u8;
    volume.set(x, y, z, volume.get(x, y, z).wrapping_add(place));
    layers.set(x, y, z, layers.get(x, y, z).map(|channel| channel + f32::from(place)));
}

/// Gives each texel one value.
#[kernel]
pub fn fill_surface(surface: Surface<f32>, value: f32) {
    surface.set(thread::thread_idx_x(), thread::thread_idx_y(), value);
}

/// Adds each texel's place to it, in a surface of each size of texel.
#[kernel]
pub fn stamp(
    bytes: Surface<u8>,
    colours: Surface<[u8; 4]>,
    floats: Surface<f32>,
    quads: Surface<[f32; 4]>,
) {
    let (x, y) = (thread::thread_idx_x(), thread::thread_idx_y());
    let place = (10 * y + x) as u8;
    bytes.set(x, y, bytes.get(x, y).wrapping_add(place));
    colours.set(x, y, colours.get(x, y).map(|channel| channel.wrapping_add(place)));
    floats.set(x, y, floats.get(x, y) + f32::from(place));
    quads.set(x, y, quads.get(x, y).map(|channel| channel + f32::from(place)));
}
