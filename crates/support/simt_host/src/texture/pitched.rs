//! Ordinary device memory for an image, with each row padded to an aligned start.

use cuda_loader::calls;
use cuda_loader::layouts::{Copy3d, CopyEnd};
use cust::memory::{DeviceBuffer, DevicePointer, DeviceSlice};
use simt::texture::Texel;

use super::check_count;
use crate::error::{Context, Result};

/// An image from `cuMemAllocPitch`. Kernels can use it as a view, and a texture can read it in place.
///
/// Texel `(x, y)` is element `y * pitch + x`. The elements between the rows hold garbage.
#[derive(Debug)]
pub struct Pitched<T: Texel> {
    elements: DeviceBuffer<T>,
    size: [usize; 2],
}

impl<T: Texel> Pitched<T> {
    /// An image of this width and height, from texels that lie end to end.
    pub fn new(size @ [width, height]: [usize; 2], texels: &[T]) -> Result<Self> {
        check_count(&size, texels.len())?;
        let mut address = 0;
        let mut pitch = 0;
        let widest_access = size_of::<T>().max(4) as u32;
        // SAFETY: it writes an address and a size.
        unsafe {
            calls::cuMemAllocPitch_v2(
                &mut address,
                &mut pitch,
                width * size_of::<T>(),
                height,
                widest_access,
            )
        }
        .result()
        .with_context(|| format!("allocating {height} rows of {width} texels"))?;
        // SAFETY: the allocation has that many elements, and is freed as any other is.
        let elements = unsafe {
            DeviceBuffer::from_raw_parts(
                DevicePointer::from_raw(address),
                pitch / size_of::<T>() * height,
            )
        };
        let image = Self { elements, size };
        // SAFETY: there is a texel for each place.
        unsafe { image.copy(image.on_host(texels.as_ptr()), image.on_device()) }?;
        Ok(image)
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The elements from the start of one row to that of the next.
    pub fn pitch(&self) -> usize {
        self.elements.len() / self.size[1]
    }

    /// All rows with their padding, for a kernel's `View`.
    pub fn elements(&self) -> &DeviceSlice<T> {
        &self.elements
    }

    /// The same, for a kernel's `ViewMut`.
    pub fn elements_mut(&mut self) -> &mut DeviceSlice<T> {
        &mut self.elements
    }

    /// Downloads the texels without the padding, once the work queued so far has ended.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        let mut texels = vec![crate::poison_value(); self.size.iter().product()];
        // SAFETY: there is room for each texel.
        unsafe { self.copy(self.on_device(), self.on_host(texels.as_mut_ptr())) }?;
        Ok(texels)
    }

    fn on_host(&self, start: *const T) -> CopyEnd {
        CopyEnd::host(start, self.size[0] * size_of::<T>(), self.size[1])
    }

    fn on_device(&self) -> CopyEnd {
        CopyEnd::device(
            self.elements.as_device_ptr().as_raw(),
            self.pitch() * size_of::<T>(),
            self.size[1],
        )
    }

    /// # Safety
    ///
    /// The host's end has as many texels as the image.
    unsafe fn copy(&self, from: CopyEnd, to: CopyEnd) -> Result<()> {
        let copy = Copy3d {
            from,
            to,
            row_bytes: self.size[0] * size_of::<T>(),
            height: self.size[1],
            depth: 1,
        };
        // SAFETY: the caller's promise, and the call is done with the host's memory when it returns.
        Ok(unsafe { calls::cuMemcpy3D_v2(&copy) }.result()?)
    }
}
