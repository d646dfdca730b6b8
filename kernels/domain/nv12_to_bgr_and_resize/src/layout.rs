//! Where a frame keeps each pixel. Sides are at most 2^14, and pitches 2^15.

use simt::prelude::*;

/// The shape of an NV12 frame.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Nv12 {
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// The bytes from one row to the next, of luma and of chroma.
    pub pitch: u32,
}

impl Nv12 {
    /// The bytes from one frame to the next.
    #[inline(always)]
    pub fn frame_len(self) -> usize {
        (self.pitch * (self.size[1] + self.pairs()[1])) as usize
    }

    /// How many chroma pairs it has across and down.
    #[inline(always)]
    pub fn pairs(self) -> [u32; 2] {
        self.size.map(|side| side.div_ceil(2))
    }

    #[inline(always)]
    pub(crate) fn luma(self, [x, y]: [u32; 2]) -> u32 {
        y * self.pitch + x
    }

    /// Where a pair's U is. Its V follows.
    #[inline(always)]
    pub(crate) fn chroma(self, [x, y]: [u32; 2]) -> u32 {
        (self.size[1] + y) * self.pitch + 2 * x
    }
}

/// The shape of a planar BGR frame.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Bgr {
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// The floats from one row to the next.
    pub pitch: u32,
}

impl Bgr {
    /// The floats from one frame to the next.
    #[inline(always)]
    pub fn frame_len(self) -> usize {
        (3 * self.size[1] * self.pitch) as usize
    }

    #[inline(always)]
    pub(crate) fn load(self, frame: View<f32>, pixel: [u32; 2]) -> [f32; 3] {
        [0, 1, 2].map(|plane| frame.get(self.index(plane, pixel)))
    }

    /// A warp's pixels lie along a row, so each of its three stores is coalesced.
    #[inline(always)]
    pub(crate) fn store(self, frame: ViewMut<f32>, pixel: [u32; 2], colour: [f32; 3]) {
        unroll!(for plane in 0..3 {
            frame.set(self.index(plane as u32, pixel), colour[plane]);
        });
    }

    #[inline(always)]
    fn index(self, plane: u32, [x, y]: [u32; 2]) -> u32 {
        (plane * self.size[1] + y) * self.pitch + x
    }
}
