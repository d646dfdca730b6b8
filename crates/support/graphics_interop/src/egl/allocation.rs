//! The memory of a producer's frame.

use std::ptr;

use cuda_loader::calls;
use cuda_loader::layouts::{ArrayShape, EglFrame};
use simt_host::Result;

use super::context::Context;
use super::{Format, Memory};

/// A row of the first plane starts at a multiple of this many bytes, as `cuMemAllocPitch`'s rows do.
const PITCH_UNIT: usize = 512;

/// A frame's planes. Dropping it frees them.
#[derive(Debug)]
pub(super) struct Allocation {
    pub(super) frame: EglFrame,
    context: Context,
}

impl Allocation {
    pub(super) fn new<F: Format>(
        context: Context,
        size @ [width, height]: [usize; 2],
        memory: Memory,
    ) -> Result<Self> {
        let plane_sizes = F::plane_sizes(size)?;
        let channels = size_of::<F::Texel>() as u32;
        let (kind, pitch) = match memory {
            Memory::Arrays => (EglFrame::ARRAYS, 0),
            Memory::Pitched => {
                (EglFrame::PITCHED, (width * size_of::<F::Texel>()).next_multiple_of(PITCH_UNIT))
            }
        };
        let frame = EglFrame {
            planes: [0; 3],
            size: [width as u32, height as u32, 1],
            pitch: pitch as u32,
            plane_count: plane_sizes.len() as u32,
            channels,
            kind,
            colour_format: F::CODE,
            format: ArrayShape::FORMAT_U8,
        };
        // If one plane fails, dropping this frees those before it.
        let mut allocation = Self { frame, context };
        for (index, plane_size) in plane_sizes.into_iter().enumerate() {
            allocation.frame.planes[index] = context.enter(|| match memory {
                Memory::Arrays => new_array(plane_size, channels),
                Memory::Pitched => new_memory(pitch / F::SUBSAMPLING[index] * plane_size[1]),
            })?;
        }
        Ok(allocation)
    }
}

fn new_array([width, height]: [usize; 2], channels: u32) -> Result<usize> {
    let shape = ArrayShape {
        size: [width, height, 0],
        format: ArrayShape::FORMAT_U8,
        channels,
        flags: ArrayShape::SURFACE,
    };
    let mut array = ptr::null_mut();
    // SAFETY: it reads the shape and writes one handle.
    unsafe { calls::cuArray3DCreate_v2(&mut array, &shape) }.result()?;
    Ok(array.expose_provenance())
}

fn new_memory(bytes: usize) -> Result<usize> {
    let mut address = 0;
    // SAFETY: it writes one address.
    unsafe { calls::cuMemAlloc_v2(&mut address, bytes) }.result()?;
    Ok(address as usize)
}

impl Drop for Allocation {
    fn drop(&mut self) {
        for plane in self.frame.planes.into_iter().filter(|&plane| plane != 0) {
            let _ = self.context.enter(|| {
                let status = match self.frame.kind {
                    // SAFETY: the array is this frame's, and no stream has the frame any more.
                    EglFrame::ARRAYS => unsafe {
                        calls::cuArrayDestroy(ptr::with_exposed_provenance_mut(plane))
                    },
                    // SAFETY: the memory is this frame's, and no stream has the frame any more.
                    _ => unsafe { calls::cuMemFree_v2(plane as u64) },
                };
                Ok(status.result()?)
            });
        }
    }
}
