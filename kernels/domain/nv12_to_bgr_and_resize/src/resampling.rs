//! Which pixels of a frame a pixel of the resized frame is made from.
//!
//! The two frames cover the same area, and a pixel stands at its centre, as in OpenCV's `resize`.

use simt::math;

/// Two neighbouring pixels along one axis, and the second one's share of the blend.
#[derive(Clone, Copy)]
struct Taps {
    pixels: [u32; 2],
    share: f32,
}

impl Taps {
    /// The centre of pixel `at` of `to` lies at `(2 at + 1) from / 2 to` in the source. That is kept as
    /// a fraction of integers, since an `f32` of some thousands has too few bits left for the share.
    #[inline(always)]
    fn new(at: u32, to: u32, from: u32, blends: bool) -> Self {
        let centre = (2 * at + 1) * from;
        let pixel_width = 2 * to;
        if !blends {
            return Self { pixels: [centre / pixel_width; 2], share: 0.0 };
        }
        let past_first_centre = centre.saturating_sub(to);
        let first = past_first_centre / pixel_width;
        let share = (past_first_centre - first * pixel_width) as f32 / pixel_width as f32;
        Self { pixels: [first, first + 1], share }
    }
}

/// The 2 × 2 pixels around a point.
#[derive(Clone, Copy)]
pub(crate) struct Footprint([Taps; 2]);

impl Footprint {
    /// For `pixel` of a frame of the size `to`, in one of the size `from`. Unless it `blends`, all four
    /// are the nearest pixel.
    #[inline(always)]
    pub(crate) fn new(pixel: [u32; 2], to: [u32; 2], from: [u32; 2], blends: bool) -> Self {
        let taps = |axis: usize| Taps::new(pixel[axis], to[axis], from[axis], blends);
        Self([taps(0), taps(1)]).within(from)
    }

    /// The same, with the last column and row standing in for all beyond this size.
    #[inline(always)]
    pub(crate) fn within(self, size: [u32; 2]) -> Self {
        let clamped = |axis: usize| {
            let Taps { pixels, share } = self.0[axis];
            Taps { pixels: pixels.map(|pixel| pixel.min(size[axis] - 1)), share }
        };
        Self([clamped(0), clamped(1)])
    }

    /// Bilinear interpolation of each channel that `read` gives.
    #[inline(always)]
    pub(crate) fn blend<const N: usize>(self, read: impl Fn([u32; 2]) -> [f32; N]) -> [f32; N] {
        let [across, down] = self.0;
        let ([left, right], [top, bottom]) = (across.pixels, down.pixels);
        let upper = mix(read([left, top]), read([right, top]), across.share);
        let lower = mix(read([left, bottom]), read([right, bottom]), across.share);
        mix(upper, lower, down.share)
    }
}

#[inline(always)]
fn mix<const N: usize>(a: [f32; N], b: [f32; N], share: f32) -> [f32; N] {
    core::array::from_fn(|channel| math::fma(share, b[channel] - a[channel], a[channel]))
}
