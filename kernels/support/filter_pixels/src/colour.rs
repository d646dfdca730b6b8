//! Opaque pixels in colour.

use simt::texture::Texture;
use simt::vector::Vec3;

use crate::sample_centre;

/// Red, green, blue and alpha in one aligned word. A `[u8; 4]` would take four loads or four stores.
pub type Pixel = simt::simd::U8x4;

/// Red, green and blue, each from 0 to 255.
pub type Levels = Vec3<f32>;

/// A pixel's levels.
#[inline(always)]
pub fn unpack(pixel: Pixel) -> Levels {
    let [red, green, blue, _] = pixel.0;
    Levels::new(red.into(), green.into(), blue.into())
}

/// The nearest pixel. Levels beyond 0 and 255 are clamped.
#[inline(always)]
pub fn pack(levels: Levels) -> Pixel {
    let byte = |level: f32| (level + 0.5) as u8;
    simt::simd::U8x4([byte(levels.x), byte(levels.y), byte(levels.z), u8::MAX])
}

/// The levels of what a texture of bytes has given, which runs from 0 to 1.
#[inline(always)]
pub fn from_sample([red, green, blue, _]: [f32; 4]) -> Levels {
    Levels::new(red, green, blue) * 255.0
}

/// One pixel of a texture.
#[inline(always)]
pub fn fetch(picture: Texture<[u8; 4]>, place: [i32; 2]) -> Levels {
    from_sample(sample_centre(picture, place))
}
