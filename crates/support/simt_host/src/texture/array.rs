//! Memory in the GPU's own layout for images.

use std::marker::PhantomData;

use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::{ArrayShape, Copy3d, CopyEnd};
use cust::device::DeviceAttribute::{self, *};
use cust::memory::DeviceSlice;
use simt::texture::{Cube, Flat, Layers, Texel, Volume};

use super::{check_count, check_limits, format};
use crate::backend::Home;
use crate::error::{Context, Result};

/// A CUDA array: texels of `T` in the shape `K`, laid out so that neighbours in any direction are close.
///
/// It has no address. A kernel reaches it through a [`Texture`](super::Texture) or a
/// [`Surface`](super::Surface). The host gives and gets texels row by row, and then slice by slice.
#[derive(Debug)]
pub struct Array<T, K = Flat> {
    pub(super) handle: Handle,
    pub(super) size: [usize; 3],
    pub(super) home: Home,
    shape: PhantomData<(T, K)>,
}

impl<T: Texel> Array<T> {
    /// An image of this width and height.
    pub fn flat([width, height]: [usize; 2], texels: &[T]) -> Result<Self> {
        Self::new(
            [width, height, 0],
            ArrayShape::SURFACE,
            &[MaximumSurface2DWidth, MaximumSurface2DHeight],
            texels,
        )
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.size[0], self.size[1]]
    }

    /// A flat array of the current context, by its handle. Dropping the result destroys it.
    pub(crate) fn from_handle(handle: Handle, [width, height]: [usize; 2]) -> Result<Self> {
        Ok(Self { handle, size: [width, height, 1], home: Home::current()?, shape: PhantomData })
    }
}

impl<T: Texel> Array<T, Volume> {
    /// A volume of this width, height and depth.
    pub fn volume(size: [usize; 3], texels: &[T]) -> Result<Self> {
        Self::new(
            size,
            ArrayShape::SURFACE,
            &[MaximumTexture3DWidth, MaximumTexture3DHeight, MaximumTexture3DDepth],
            texels,
        )
    }
}

impl<T: Texel> Array<T, Layers> {
    /// Images of this width and height, and this many of them.
    pub fn layers(size: [usize; 3], texels: &[T]) -> Result<Self> {
        let limits = [
            MaximumTexture2DLayeredWidth,
            MaximumTexture2DLayeredHeight,
            MaximumTexture2DLayeredLayers,
        ];
        Self::new(size, ArrayShape::LAYERED | ArrayShape::SURFACE, &limits, texels)
    }
}

impl<T: Texel> Array<T, Cube> {
    /// The six faces of a cube.
    pub fn cube(side: usize, texels: &[T]) -> Result<Self> {
        Self::new([side, side, 6], ArrayShape::CUBEMAP, &[MaximumTextureCubemapWidth], texels)
    }
}

impl<T: Texel, K> Array<T, K> {
    /// `limits` are those of the first sides. A flat array has a depth of 0.
    fn new(size: [usize; 3], flags: u32, limits: &[DeviceAttribute], texels: &[T]) -> Result<Self> {
        check_count(
            &size[..limits.len().max(2) + usize::from(flags == ArrayShape::CUBEMAP)],
            texels.len(),
        )?;
        check_limits(&size, limits)?;
        let (format, channels) = format::<T>();
        let home = Home::current()?;
        let mut handle = std::ptr::null_mut();
        // SAFETY: it reads the shape and writes one handle.
        unsafe {
            calls::cuArray3DCreate_v2(&mut handle, &ArrayShape { size, format, channels, flags })
        }
        .result()
        .with_context(|| format!("making an array of {} texels", texels.len()))?;
        let array = Self { handle, size: size.map(|side| side.max(1)), home, shape: PhantomData };
        array.upload(texels)?;
        Ok(array)
    }

    /// Replaces the texels with the host's. It is for `graphics_interop`, and is no part of the API.
    #[doc(hidden)]
    pub fn upload(&self, texels: &[T]) -> Result<()> {
        check_count(&self.size, texels.len())?;
        // SAFETY: there is a texel for each place.
        unsafe { self.copy(self.on_host(texels.as_ptr()), CopyEnd::array(self.handle)) }
    }

    /// Downloads the texels, once the work queued so far has ended.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        let mut texels = vec![crate::poison_value(); self.size.iter().product()];
        // SAFETY: there is room for each texel.
        unsafe { self.copy(CopyEnd::array(self.handle), self.on_host(texels.as_mut_ptr())) }?;
        Ok(texels)
    }

    /// Replaces the texels with a buffer's, by a copy on the device, and waits for that.
    pub fn copy_from(&self, texels: &DeviceSlice<T>) -> Result<()> {
        check_count(&self.size, texels.len())?;
        let [width, height, _] = self.size;
        let from = CopyEnd::device(texels.as_device_ptr().as_raw(), width * size_of::<T>(), height);
        // SAFETY: there is a texel for each place, and the buffer is borrowed until the copy has ended.
        unsafe { self.copy(from, CopyEnd::array(self.handle)) }?;
        // SAFETY: the default stream, which has the copy, always exists.
        self.home
            .enter(|| Ok(unsafe { calls::cuStreamSynchronize(std::ptr::null_mut()) }.result()?))
    }

    fn on_host(&self, start: *const T) -> CopyEnd {
        CopyEnd::host(start, self.size[0] * size_of::<T>(), self.size[1])
    }

    /// # Safety
    ///
    /// The other end has as many texels as the array.
    unsafe fn copy(&self, from: CopyEnd, to: CopyEnd) -> Result<()> {
        let [width, height, depth] = self.size;
        let copy = Copy3d { from, to, row_bytes: width * size_of::<T>(), height, depth };
        // SAFETY: the caller's promise, and the call is done with the host's memory when it returns.
        self.home.enter(|| Ok(unsafe { calls::cuMemcpy3D_v2(&copy) }.result()?))
    }
}

impl<T, K> Drop for Array<T, K> {
    fn drop(&mut self) {
        // SAFETY: the textures and surfaces that borrowed it are gone, and their kernels have ended.
        self.home.release_when_idle(|| unsafe { calls::cuArrayDestroy(self.handle) });
    }
}
