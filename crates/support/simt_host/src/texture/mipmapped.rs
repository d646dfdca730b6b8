//! An image together with smaller copies of itself.

use std::marker::PhantomData;

use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::ArrayShape;
use cust::device::DeviceAttribute::{
    MaximumTexture2DMipmappedHeight, MaximumTexture2DMipmappedWidth,
};
use simt::texture::Texel;

use super::{check_count, check_limits, format};
use crate::backend::Home;
use crate::error::{Context, Result, ensure};
use crate::foreign::BorrowedArray;

/// A flat image and its *mipmaps*: levels of half the width and half the height, down to one texel.
///
/// An odd side is rounded down. CUDA does not compute the smaller levels, so have a kernel write each
/// through a [`Surface`](super::Surface). [`Texture::mipmapped`](super::Texture::mipmapped) reads all.
#[derive(Debug)]
pub struct MipmappedArray<T> {
    pub(super) handle: Handle,
    pub(super) home: Home,
    size: [usize; 2],
    texel: PhantomData<T>,
}

impl<T: Texel> MipmappedArray<T> {
    /// An image of this width and height as level 0. The other levels hold garbage.
    pub fn new(size @ [width, height]: [usize; 2], texels: &[T]) -> Result<Self> {
        check_count(&size, texels.len())?;
        check_limits(&size, &[MaximumTexture2DMipmappedWidth, MaximumTexture2DMipmappedHeight])?;
        let (format, channels) = format::<T>();
        let shape =
            ArrayShape { size: [width, height, 0], format, channels, flags: ArrayShape::SURFACE };
        let home = Home::current()?;
        let mut handle = std::ptr::null_mut();
        // SAFETY: it reads the shape and writes one handle.
        unsafe { calls::cuMipmappedArrayCreate(&mut handle, &shape, level_count(size) as u32) }
            .result()
            .with_context(|| format!("making a mipmapped array of {width} × {height} texels"))?;
        let array = Self { handle, home, size, texel: PhantomData };
        array.level(0)?.upload(texels)?;
        Ok(array)
    }

    /// How many levels it has, the image itself included.
    pub fn level_count(&self) -> usize {
        level_count(self.size)
    }

    /// One level as an array, for a texture or a surface to borrow.
    pub fn level(&self, level: usize) -> Result<BorrowedArray<'_, T>> {
        let count = self.level_count();
        ensure!(level < count, "a mipmapped array of {count} levels has no level {level}");
        self.home.enter(|| {
            let mut array = std::ptr::null_mut();
            // SAFETY: it writes one handle.
            unsafe { calls::cuMipmappedArrayGetLevel(&mut array, self.handle, level as u32) }
                .result()?;
            // SAFETY: the level has this size, and lives as long as the whole, which is borrowed.
            unsafe { BorrowedArray::from_raw(array, self.size.map(|side| (side >> level).max(1))) }
        })
    }
}

impl<T> Drop for MipmappedArray<T> {
    fn drop(&mut self) {
        // SAFETY: the levels and textures that borrowed it are gone, and their kernels have ended.
        self.home.release_when_idle(|| unsafe { calls::cuMipmappedArrayDestroy(self.handle) });
    }
}

fn level_count([width, height]: [usize; 2]) -> usize {
    width.max(height).ilog2() as usize + 1
}
