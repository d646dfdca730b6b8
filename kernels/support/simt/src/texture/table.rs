//! Textures that a kernel picks from memory.

use core::marker::PhantomData;

use super::{Flat, Texel, Texture};
use crate::param::{Param, sealed::Sealed};
use crate::{Index, View};

/// A kernel's parameter for any number of textures, of any sizes, which it picks by index.
///
/// A texture is only a 64-bit handle, and this is an array of them in global memory. CUDA calls
/// that *bindless*. A warp whose lanes pick different textures samples each of those in turn.
pub struct TextureTable<T, K = Flat> {
    handles: View<u64>,
    shape: PhantomData<fn() -> (T, K)>,
}

impl<T, K> Clone for TextureTable<T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, K> Copy for TextureTable<T, K> {}

impl<T: Texel, K> TextureTable<T, K> {
    /// The number of textures.
    #[inline(always)]
    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(self) -> usize {
        self.handles.len()
    }

    /// Loads one texture's handle. An index out of bounds fails the launch and names the line.
    #[inline(always)]
    #[track_caller]
    pub fn get(self, index: impl Index) -> Texture<T, K> {
        Texture { handle: self.handles.get(index), shape: PhantomData }
    }
}

impl<T: Texel, K> Sealed for TextureTable<T, K> {}
impl<T: Texel, K> Param for TextureTable<T, K> {
    type Head = <View<u64> as Param>::Head;
    type Tail = usize;
    const SIGNATURE: u64 = crate::identity::signature_of::<T>("texture table");

    #[inline(always)]
    fn split(self) -> (Self::Head, usize) {
        self.handles.split()
    }

    #[inline(always)]
    unsafe fn join(start: Self::Head, len: usize) -> Self {
        // SAFETY: the parts come from the view's own `split`.
        Self { handles: unsafe { View::join(start, len) }, shape: PhantomData }
    }

    #[cfg(not(target_os = "cuda"))]
    fn add_extents(self, argument: usize, extents: &mut impl Extend<simt_executor::Extent>) {
        self.handles.add_extents(argument, extents);
    }
}
