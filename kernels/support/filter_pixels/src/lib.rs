//! What the kernels of the image filters share: pixels in [`colour`], the 3 × 3 neighbourhoods of a
//! [`grey`] picture, and a [`tile`] of those in shared memory.
#![no_std]

pub mod colour;
pub mod grey;
pub mod tile;

use simt::texture::{Texel, Texture};

/// Reads a texture at a pixel's centre, which is at its coordinates plus a half.
#[inline(always)]
pub fn sample_centre<T: Texel>(picture: Texture<T>, [x, y]: [i32; 2]) -> T::Sample {
    picture.sample(x as f32 + 0.5, y as f32 + 0.5)
}
