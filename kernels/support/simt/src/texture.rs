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

#[cfg(target_os = "cuda")]
use core::arch::asm;
use core::marker::PhantomData;

use crate::Element;
use crate::failure::fail;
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

/// A kernel's parameter for a flat array that it reads and writes texel by texel, with no filter.
///
/// A place outside the array fails the launch and names the line.
pub struct Surface<T> {
    handle: u64,
    size: [u32; 2],
    texel: PhantomData<fn() -> T>,
}

impl<T> Clone for Surface<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Surface<T> {}

impl<T: Texel> Sealed for Surface<T> {}
impl<T: Texel> Param for Surface<T> {
    type Head = u64;
    type Tail = [u32; 2];
    const SIGNATURE: u64 = crate::identity::signature_of::<T>("surface");

    #[inline(always)]
    fn split(self) -> (u64, [u32; 2]) {
        (self.handle, self.size)
    }

    #[inline(always)]
    unsafe fn join(handle: u64, size: [u32; 2]) -> Self {
        Self { handle, size, texel: PhantomData }
    }
}

impl<T: Texel> Surface<T> {
    /// Its width and height.
    #[inline(always)]
    pub fn size(self) -> [u32; 2] {
        self.size
    }

    /// Loads one texel.
    #[inline(always)]
    #[track_caller]
    pub fn get(self, x: u32, y: u32) -> T {
        self.check(x, y);
        cfg_select! {
            target_os = "cuda" => {
                macro_rules! load {
                    ($instruction:literal, $type:ty, $class:ident, $($word:ident)*) => {{
                        $(let $word: $type;)*
                        // SAFETY: the launch keeps the surface alive, and the place is inside it. The
                        // words start with the texel's bytes, which are valid whatever they are.
                        unsafe {
                            asm!($instruction, $(out($class) $word,)* in(reg64) self.handle,
                                in(reg32) x * size_of::<T>() as u32, in(reg32) y, options(readonly, nostack));
                            core::mem::transmute_copy(&[$($word),*])
                        }
                    }};
                }
                match size_of::<T>() {
                    1 => load!("suld.b.2d.b8.trap {{{}}}, [{}, {{{}, {}}}];", u16, reg16, a),
                    4 => load!("suld.b.2d.b32.trap {{{}}}, [{}, {{{}, {}}}];", u32, reg32, a),
                    _ => load!("suld.b.2d.v4.b32.trap {{{}, {}, {}, {}}}, [{}, {{{}, {}}}];", u32, reg32, a b c d),
                }
            }
            _ => { self.texel(x, y).get(0) }
        }
    }

    /// Stores one texel. A texture over the same array sees it from the next launch on.
    #[inline(always)]
    #[track_caller]
    pub fn set(self, x: u32, y: u32, value: T) {
        self.check(x, y);
        cfg_select! {
            target_os = "cuda" => {
                let mut words = [0u32; 4];
                // SAFETY: the words have room and alignment for any texel.
                unsafe { words.as_mut_ptr().cast::<T>().write(value) };
                macro_rules! store {
                    ($instruction:literal, $class:ident, $($word:expr),*) => {
                        // SAFETY: the launch keeps the surface alive, and the place is inside it.
                        unsafe {
                            asm!($instruction, in(reg64) self.handle, in(reg32) x * size_of::<T>() as u32, in(reg32) y,
                                $(in($class) $word,)* options(nostack))
                        }
                    };
                }
                let [a, b, c, d] = words;
                match size_of::<T>() {
                    1 => store!("sust.b.2d.b8.trap [{}, {{{}, {}}}], {{{}}};", reg16, a as u16),
                    4 => store!("sust.b.2d.b32.trap [{}, {{{}, {}}}], {{{}}};", reg32, a),
                    _ => store!("sust.b.2d.v4.b32.trap [{}, {{{}, {}}}], {{{}, {}, {}, {}}};", reg32, a, b, c, d),
                }
            }
            _ => { self.texel(x, y).set(0, value) }
        }
    }

    #[inline(always)]
    #[track_caller]
    fn check(self, x: u32, y: u32) {
        let [width, height] = self.size;
        if x >= width || y >= height {
            fail!(
                c"texel out of bounds",
                "texel ({x}, {y}) is out of bounds of a {width} × {height} surface"
            );
        }
    }

    #[cfg(not(target_os = "cuda"))]
    #[track_caller]
    fn texel(self, x: u32, y: u32) -> crate::ViewMut<T> {
        let address = simt_executor::texture::surface_texel(self.handle, [x as usize, y as usize]);
        // SAFETY: it is an aligned texel of a live array.
        unsafe {
            crate::ViewMut::from_raw_parts(core::ptr::with_exposed_provenance_mut(address), 1)
        }
    }
}
