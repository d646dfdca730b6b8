//! Arrays that a kernel reads and writes texel by texel.

#[cfg(target_os = "cuda")]
use core::arch::asm;
use core::marker::PhantomData;

use super::{Flat, Layers, Texel, Volume};
use crate::failure::fail;
use crate::param::{Param, sealed::Sealed};

/// A kernel's parameter for an array that it reads and writes texel by texel, with no filter. Its
/// shape `K` is [`Flat`], [`Volume`] or [`Layers`].
///
/// A place outside the array fails the launch and names the line.
pub struct Surface<T, K = Flat> {
    handle: u64,
    /// A flat array has a depth of 1.
    size: [u32; 3],
    shape: PhantomData<fn() -> (T, K)>,
}

impl<T, K> Clone for Surface<T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, K> Copy for Surface<T, K> {}

impl<T: Texel, K> Sealed for Surface<T, K> {}
impl<T: Texel, K> Param for Surface<T, K> {
    type Head = u64;
    type Tail = [u32; 3];
    const SIGNATURE: u64 = crate::identity::signature_of::<T>("shaped surface");

    #[inline(always)]
    fn split(self) -> (u64, [u32; 3]) {
        (self.handle, self.size)
    }

    #[inline(always)]
    unsafe fn join(handle: u64, size: [u32; 3]) -> Self {
        Self { handle, size, shape: PhantomData }
    }
}

/// One `suld`, into as many words as are named. The instruction counts x in bytes.
#[cfg(target_os = "cuda")]
macro_rules! load {
    ($geometry:literal $vector:literal $handle:expr, [$x:ident $($other:ident)*], $width:literal $words:literal $type:ty, $class:ident $($word:ident)*) => {{
        $(let $word: $type;)*
        // SAFETY: the launch keeps the surface alive, and the place is inside it. The words start
        // with the texel's bytes, which are valid whatever they are.
        unsafe {
            asm!(concat!("suld.b.", $geometry, $width, ".trap {{", $words, "}}, [{}, {{", $vector, "}}];"),
                $(out($class) $word,)* in(reg64) $handle, x = in(reg32) $x * size_of::<T>() as u32,
                $($other = in(reg32) $other,)* options(readonly, nostack));
            core::mem::transmute_copy(&[$($word),*])
        }
    }};
}

/// One `sust` of these words.
#[cfg(target_os = "cuda")]
macro_rules! store {
    ($geometry:literal $vector:literal $handle:expr, [$x:ident $($other:ident)*], $width:literal $words:literal $class:ident $($word:expr),*) => {
        // SAFETY: the launch keeps the surface alive, and the place is inside it.
        unsafe {
            asm!(concat!("sust.b.", $geometry, $width, ".trap [{}, {{", $vector, "}}], {{", $words, "}};"),
                in(reg64) $handle, $(in($class) $word,)* x = in(reg32) $x * size_of::<T>() as u32,
                $($other = in(reg32) $other,)* options(nostack))
        }
    };
}

macro_rules! shapes {
    ($($(#[$doc:meta])* $shape:ident[$sides:literal]($($name:ident),*) $geometry:literal $vector:literal;)*) => {$(
        impl<T: Texel> Surface<T, $shape> {
            $(#[$doc])*
            #[inline(always)]
            pub fn size(self) -> [u32; $sides] {
                core::array::from_fn(|axis| self.size[axis])
            }

            /// Loads one texel.
            #[inline(always)]
            #[track_caller]
            pub fn get(self, $($name: u32),*) -> T {
                self.check([$($name),*]);
                cfg_select! {
                    target_os = "cuda" => {
                        match size_of::<T>() {
                            1 => load!($geometry $vector self.handle, [$($name)*], ".b8" "{}" u16, reg16 a),
                            4 => load!($geometry $vector self.handle, [$($name)*], ".b32" "{}" u32, reg32 a),
                            _ => load!($geometry $vector self.handle, [$($name)*], ".v4.b32" "{}, {}, {}, {}" u32, reg32 a b c d),
                        }
                    }
                    _ => { self.texel(&[$($name),*]).get(0) }
                }
            }

            /// Stores one texel. A texture over the same array sees it from the next launch on.
            #[inline(always)]
            #[track_caller]
            pub fn set(self, $($name: u32,)* value: T) {
                self.check([$($name),*]);
                cfg_select! {
                    target_os = "cuda" => {
                        let [a, b, c, d] = words_of(value);
                        match size_of::<T>() {
                            1 => store!($geometry $vector self.handle, [$($name)*], ".b8" "{}" reg16 a as u16),
                            4 => store!($geometry $vector self.handle, [$($name)*], ".b32" "{}" reg32 a),
                            _ => store!($geometry $vector self.handle, [$($name)*], ".v4.b32" "{}, {}, {}, {}" reg32 a, b, c, d),
                        }
                    }
                    _ => { self.texel(&[$($name),*]).set(0, value) }
                }
            }
        }
    )*};
}

shapes! {
    /// Its width and height.
    Flat[2](x, y) "2d" "{x}, {y}";
    /// Its width, height and depth.
    Volume[3](x, y, z) "3d" "{x}, {y}, {z}, {z}";
    /// Its width and height, and how many layers it has.
    Layers[3](x, y, layer) "a2d" "{layer}, {x}, {y}, {y}";
}

/// A texel's bytes, and then zeros.
#[cfg(target_os = "cuda")]
#[inline(always)]
fn words_of<T: Texel>(texel: T) -> [u32; 4] {
    let mut words = [0u32; 4];
    // SAFETY: the words have room and alignment for any texel.
    unsafe { words.as_mut_ptr().cast::<T>().write(texel) };
    words
}

impl<T: Texel, K> Surface<T, K> {
    #[inline(always)]
    #[track_caller]
    fn check<const N: usize>(self, place: [u32; N]) {
        let size = self.size;
        if (0..N).fold(false, |is_outside, axis| is_outside | (place[axis] >= size[axis])) {
            fail!(
                c"texel out of bounds",
                "texel {place:?} is out of bounds of a surface of the size {:?}",
                &size[..N]
            );
        }
    }

    #[cfg(not(target_os = "cuda"))]
    #[track_caller]
    fn texel(self, place: &[u32]) -> crate::ViewMut<T> {
        let place = core::array::from_fn(|axis| place.get(axis).map_or(0, |&at| at as usize));
        let address = simt_executor::texture::surface_texel_3d(self.handle, place);
        // SAFETY: it is an aligned texel of a live array.
        unsafe {
            crate::ViewMut::from_raw_parts(core::ptr::with_exposed_provenance_mut(address), 1)
        }
    }
}
