//! One plane of a frame, for copies and kernels.

use std::marker::PhantomData;
use std::ptr;

use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::{Copy3d, CopyEnd, EglFrame};
use simt::texture::Texel;
use simt_host::foreign::{BorrowedArray, BorrowedBuffer};
use simt_host::{Error, Result};

use super::Format;
use super::context::Context;

/// A picture of `T` in a frame that this side has. A new frame's planes hold garbage.
#[derive(Debug)]
pub struct Plane<'a, T> {
    place: Place,
    size: [usize; 2],
    context: Context,
    frame: PhantomData<&'a mut [T]>,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    /// The pitch is in texels.
    Pitched {
        address: u64,
        pitch: usize,
    },
    Array(Handle),
}

/// Fails unless `frame`, which another program may have made, has planes of `F`.
pub(super) fn require_format<F: Format>(frame: &EglFrame) -> Result<()> {
    let texel = size_of::<F::Texel>();
    let pitch = frame.pitch as usize;
    let has_whole_rows = pitch >= frame.size[0] as usize * texel && pitch.is_multiple_of(texel);
    let is_of_format = frame.colour_format == F::CODE
        && frame.plane_count as usize == F::SUBSAMPLING.len()
        && (frame.kind == EglFrame::ARRAYS || has_whole_rows);
    if !is_of_format {
        return Err(Error::invalid_argument(
            format!("the stream gave a frame that is not {}: {frame:?}", F::NAME),
            "give the consumer the producer's format",
        ));
    }
    F::plane_sizes(size_of_frame(frame)).map(drop)
}

pub(super) fn size_of_frame(frame: &EglFrame) -> [usize; 2] {
    [frame.size[0] as usize, frame.size[1] as usize]
}

/// The frame's planes. One that is subsampled has a shorter pitch too.
///
/// # Safety
///
/// The frame is one of `F` in `context`, and nothing else uses or frees its memory for `'a`.
pub(super) unsafe fn planes_of<'a, F: Format>(
    frame: &EglFrame,
    context: Context,
) -> Vec<Plane<'a, F::Texel>> {
    let plane = |(&start, &step): (&usize, &usize)| {
        let place = match frame.kind {
            EglFrame::ARRAYS => Place::Array(ptr::with_exposed_provenance_mut(start)),
            _ => {
                let pitch = frame.pitch as usize / size_of::<F::Texel>() / step;
                Place::Pitched { address: start as u64, pitch }
            }
        };
        let size = size_of_frame(frame).map(|side| side / step);
        Plane { place, size, context, frame: PhantomData }
    };
    frame.planes.iter().zip(F::SUBSAMPLING).map(plane).collect()
}

impl<T: Texel> Plane<'_, T> {
    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// If it is in pitched memory: that memory, for a kernel's view, and the pitch.
    ///
    /// Texel `(x, y)` is element `y * pitch + x`.
    pub fn pitched(&mut self) -> Option<(BorrowedBuffer<'_, T>, usize)> {
        let Place::Pitched { address, pitch } = self.place else { return None };
        let [width, height] = self.size;
        // SAFETY: these elements end with the last texel, and the result borrows the plane.
        let elements = unsafe { BorrowedBuffer::from_raw(address, (height - 1) * pitch + width) };
        Some((elements, pitch))
    }

    /// If it is in an array: that array, for a texture or a surface.
    pub fn array(&mut self) -> Result<Option<BorrowedArray<'_, T>>> {
        let Place::Array(array) = self.place else { return Ok(None) };
        // SAFETY: the array has the plane's size and texels, and the result borrows the plane.
        self.context.enter(|| unsafe { BorrowedArray::from_raw(array, self.size) }).map(Some)
    }

    /// Uploads texels that lie end to end, row by row.
    pub fn copy_from(&mut self, texels: &[T]) -> Result<()> {
        let [width, height] = self.size;
        if texels.len() != width * height {
            return Err(Error::invalid_argument(
                format!("a plane of {width} × {height} cannot take {} texels", texels.len()),
                "give a texel for each place",
            ));
        }
        // SAFETY: there is a texel for each place.
        unsafe { self.copy(self.on_host(texels.as_ptr()), self.on_device()) }
    }

    /// Downloads the texels, without any padding.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        let mut texels = vec![simt_host::poison_value(); self.size[0] * self.size[1]];
        // SAFETY: there is room for each texel.
        unsafe { self.copy(self.on_device(), self.on_host(texels.as_mut_ptr())) }?;
        Ok(texels)
    }

    fn on_host(&self, start: *const T) -> CopyEnd {
        CopyEnd::host(start, self.size[0] * size_of::<T>(), self.size[1])
    }

    fn on_device(&self) -> CopyEnd {
        match self.place {
            Place::Array(array) => CopyEnd::array(array),
            Place::Pitched { address, pitch } => {
                CopyEnd::device(address, pitch * size_of::<T>(), self.size[1])
            }
        }
    }

    /// # Safety
    ///
    /// The host's end has as many texels as the plane.
    unsafe fn copy(&self, from: CopyEnd, to: CopyEnd) -> Result<()> {
        let [width, height] = self.size;
        let copy = Copy3d { from, to, row_bytes: width * size_of::<T>(), height, depth: 1 };
        // SAFETY: the caller's promise, and the call is done with the host's memory when it returns.
        self.context.enter(|| Ok(unsafe { calls::cuMemcpy3D_v2(&copy) }.result()?))
    }
}

#[cfg(test)]
mod tests {
    use cust::memory::CopyDestination;
    use simt_host::Gpu;

    use super::super::allocation::Allocation;
    use super::super::{Argb, Memory, Yuv420};
    use super::*;

    #[test]
    fn each_plane_keeps_its_own_texels_in_either_memory() -> Result<()> {
        let _gpu = Gpu::for_test()?;
        let context = Context::current()?;
        let texels = [Vec::from_iter(0..24), Vec::from_iter(30..36), Vec::from_iter(40..46)];
        for memory in [Memory::Pitched, Memory::Arrays] {
            let allocation = Allocation::new::<Yuv420>(context, [6, 4], memory)?;
            // SAFETY: the allocation is of that format, and outlives the planes.
            let mut planes = unsafe { planes_of::<Yuv420>(&allocation.frame, context) };
            for (plane, texels) in planes.iter_mut().zip(&texels) {
                assert!(plane.copy_from(&texels[1..]).is_err());
                plane.copy_from(texels)?;
            }
            assert_eq!(planes.iter().map(Plane::to_vec).collect::<Result<Vec<_>>>()?, texels);

            let last = &mut planes[2];
            if memory == Memory::Arrays {
                assert!(last.pitched().is_none());
                assert_eq!(last.array()?.unwrap().to_vec()?, texels[2]);
            } else {
                assert!(last.array()?.is_none());
                let (elements, pitch) = last.pitched().unwrap();
                let mut second_row = [0; 3];
                elements.index(pitch..).copy_to(&mut second_row)?;
                assert_eq!(second_row, [43, 44, 45]);
            }
        }
        Ok(())
    }

    #[test]
    fn a_frame_of_another_format_or_with_short_rows_is_refused() -> Result<()> {
        let _gpu = Gpu::for_test()?;
        let allocation = Allocation::new::<Argb>(Context::current()?, [6, 4], Memory::Pitched)?;
        require_format::<Argb>(&allocation.frame)?;
        assert!(require_format::<Yuv420>(&allocation.frame).is_err());
        assert!(require_format::<Argb>(&EglFrame { pitch: 20, ..allocation.frame }).is_err());
        Ok(())
    }
}
