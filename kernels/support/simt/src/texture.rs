//! Textures and surfaces: images that a kernel reaches by coordinates, through hardware made for it.
//!
//! The texture unit decides what lies beyond an edge, blends neighbouring texels, and caches in two or
//! three dimensions. The host makes both kinds of object with `simt_host::texture`.
//!
//! Texel `i` covers the coordinates from `i` to `i + 1`, so its exact value is at `i + 0.5`. Blending
//! has weights of 8 bits: between two texels there are only 256 steps.
//!
//! ```
//! use simt::prelude::*;
//! use simt::texture::{Surface, Texture};
//!
//! /// Halves an image. Reading where four texels meet gives their mean.
//! #[kernel]
//! fn halve(from: Texture<f32>, to: Surface<f32>) {
//!     let (x, y) = (thread::thread_idx_x(), thread::block_idx_x());
//!     to.set(x, y, from.sample(2.0 * x as f32 + 1.0, 2.0 * y as f32 + 1.0));
//! }
//! ```

mod surface;
mod table;

#[cfg(target_os = "cuda")]
use core::arch::asm;
use core::marker::PhantomData;

pub use surface::Surface;
pub use table::TextureTable;

use crate::Element;
use crate::param::{Param, sealed::Sealed};

/// What an image is made of: `f32`, `u8`, or four of either.
pub trait Texel: Element + sealed::Sealed {
    /// What a texture of these gives: a float for each channel. A `u8` reads as 0 to 1.
    type Sample;

    #[doc(hidden)]
    const CHANNELS: usize;

    #[doc(hidden)]
    fn keep(channels: [f32; 4]) -> Self::Sample;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! texels {
    ($($type:ty => $sample:ty, $channels:literal, $keep:expr;)*) => {$(
        impl sealed::Sealed for $type {}
        impl Texel for $type {
            type Sample = $sample;
            const CHANNELS: usize = $channels;

            #[inline(always)]
            fn keep(channels: [f32; 4]) -> $sample {
                $keep(channels)
            }
        }
    )*};
}

texels! {
    f32 => f32, 1, |[first, ..]: [f32; 4]| first;
    u8 => f32, 1, |[first, ..]: [f32; 4]| first;
    [f32; 4] => [f32; 4], 4, core::convert::identity;
    [u8; 4] => [f32; 4], 4, core::convert::identity;
}

/// A width and a height.
#[derive(Debug)]
pub enum Flat {}

/// A width, a height and a depth, all of which are filtered.
#[derive(Debug)]
pub enum Volume {}

/// Flat images of one size, which are never blended with each other.
#[derive(Debug)]
pub enum Layers {}

/// Six square faces, in the order +x, -x, +y, -y, +z, -z.
#[derive(Debug)]
pub enum Cube {}

/// A flat image and its smaller copies, the *mipmaps*, each half as wide and high as the one before.
#[derive(Debug)]
pub enum Mipmapped {}

/// A kernel's parameter for a texture of `T`s, of the shape `K`. No coordinate is out of bounds.
///
/// Nothing may write its memory during the launch, since the texture cache would not notice.
pub struct Texture<T, K = Flat> {
    handle: u64,
    shape: PhantomData<fn() -> (T, K)>,
}

impl<T, K> Clone for Texture<T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, K> Copy for Texture<T, K> {}

impl<T: Texel, K> Sealed for Texture<T, K> {}
impl<T: Texel, K> Param for Texture<T, K> {
    type Head = u64;
    type Tail = ();
    const SIGNATURE: u64 = crate::identity::signature_of::<T>("texture");

    #[inline(always)]
    fn split(self) -> (u64, ()) {
        (self.handle, ())
    }

    #[inline(always)]
    unsafe fn join(handle: u64, (): ()) -> Self {
        Self { handle, shape: PhantomData }
    }
}

macro_rules! samplers {
    ($($(#[$doc:meta])* $shape:ident($($name:ident: $type:ty),*) $geometry:literal $vector:literal $place:expr;)*) => {$(
        impl<T: Texel> Texture<T, $shape> {
            $(#[$doc])*
            #[inline(always)]
            #[track_caller]
            pub fn sample(self, $($name: $type),*) -> T::Sample {
                T::keep(cfg_select! {
                    target_os = "cuda" => {{
                        let (r, g, b, a);
                        // SAFETY: the launch keeps the texture alive and unchanged, and any place is valid.
                        unsafe {
                            asm!(concat!("tex.", $geometry, ".v4.f32.f32 {{{}, {}, {}, {}}}, [{}, {{", $vector, "}}];"),
                                out(reg32) r, out(reg32) g, out(reg32) b, out(reg32) a, in(reg64) self.handle,
                                $($name = in(reg32) $name,)* options(pure, nomem, nostack))
                        };
                        [r, g, b, a]
                    }}
                    _ => { simt_executor::texture::sample(self.handle, $place) }
                })
            }
        }
    )*};
}

samplers! {
    /// The value at a point.
    Flat(x: f32, y: f32) "2d" "{x}, {y}" [x, y, 0.0];
    /// The value at a point.
    Volume(x: f32, y: f32, z: f32) "3d" "{x}, {y}, {z}, {z}" [x, y, z];
    /// The value at a point of one layer. A layer past the last is the last.
    Layers(x: f32, y: f32, layer: u32) "a2d" "{layer}, {x}, {y}, {y}" [x, y, layer as f32];
    /// The value that is seen from the cube's centre, in a direction of any length but 0.
    Cube(x: f32, y: f32, z: f32) "cube" "{x}, {y}, {z}, {z}" [x, y, z];
}

impl<T: Texel> Texture<T, Mipmapped> {
    /// The value at a point of one level of detail, which is 0 for the image itself.
    ///
    /// A linear filter also blends the two levels around a fraction. Past the last level is the last.
    #[inline(always)]
    #[track_caller]
    pub fn sample(self, x: f32, y: f32, level: f32) -> T::Sample {
        T::keep(cfg_select! {
            target_os = "cuda" => {{
                let (r, g, b, a);
                // SAFETY: the launch keeps the texture alive and unchanged, and any level is valid.
                unsafe {
                    asm!("tex.level.2d.v4.f32.f32 {{{}, {}, {}, {}}}, [{}, {{{}, {}}}], {};",
                        out(reg32) r, out(reg32) g, out(reg32) b, out(reg32) a, in(reg64) self.handle,
                        in(reg32) x, in(reg32) y, in(reg32) level, options(pure, nomem, nostack))
                };
                [r, g, b, a]
            }}
            _ => { simt_executor::texture::sample_level(self.handle, [x, y], level) }
        })
    }
}
