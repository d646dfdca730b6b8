//! Paints a frame, and checks and inverts one. No two pixels of a frame are alike, and each changes
//! from one frame to the next, so a pixel that is misplaced or stale is a wrong one.
#![no_std]

use simt::prelude::*;

/// Blue, green, red and alpha.
pub type Pixel = [u8; 4];

/// What a pixel's value grows by from one pixel to the next. It is odd, so no value comes twice.
pub const PIXEL_STEP: u32 = 0x9E37_79B9;
/// What it grows by from one frame to the next.
pub const FRAME_STEP: u32 = 0x0123_4567;

/// Which frame it is, and where its pixels are.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Frame {
    /// How many came before it.
    pub number: u32,
    /// The pixels in a row.
    pub width: u32,
    /// The rows.
    pub height: u32,
    /// The pixels from the start of one row to that of the next.
    pub pitch: u32,
}

impl Frame {
    /// Where this thread's pixel is and what the producer paints there, if the thread has a pixel.
    #[inline(always)]
    fn own_pixel(self) -> Option<(usize, u32)> {
        let [x, y] = thread::index_2d();
        (x < self.width && y < self.height).then(|| {
            let by_place = (y * self.width + x).wrapping_mul(PIXEL_STEP);
            let value = by_place.wrapping_add((self.number + 1).wrapping_mul(FRAME_STEP));
            (y as usize * self.pitch as usize + x as usize, value)
        })
    }
}

/// The producer's work on a frame that it will present.
#[kernel]
pub fn paint(pixels: ViewMut<Pixel>, frame: Frame) {
    if let Some((at, value)) = frame.own_pixel() {
        pixels.set(at, value.to_le_bytes());
    }
}

/// The consumer's work. It adds to `right` the pixels that arrived as painted, and inverts them all.
#[kernel]
pub fn check_and_invert(pixels: ViewMut<Pixel>, frame: Frame, right: ViewMut<u32>) {
    let mut is_right = false;
    if let Some((at, value)) = frame.own_pixel() {
        let found = u32::from_le_bytes(pixels.get(at));
        pixels.set(at, (!found).to_le_bytes());
        is_right = found == value;
    }
    count(right, is_right);
}

/// The producer's work on a frame that has returned. It adds to `right` the pixels that are inverted.
#[kernel]
pub fn check_inverted(pixels: View<Pixel>, frame: Frame, right: ViewMut<u32>) {
    let is_inverted = |(at, value): (usize, u32)| u32::from_le_bytes(pixels.get(at)) == !value;
    count(right, frame.own_pixel().is_some_and(is_inverted));
}

/// Adds up the block's votes, so that it needs only one atomic.
#[inline(always)]
fn count(total: ViewMut<u32>, vote: bool) {
    let votes = thread::sync_threads_count(vote);
    if thread::thread_idx_x() == 0 && thread::thread_idx_y() == 0 {
        total.atomic_add(0, votes);
    }
}
