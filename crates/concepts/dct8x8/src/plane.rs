//! Pixels or coefficients on the host.

use harness::Result;
use kernels::{FRACTION_BITS, MID_GREY, SIDE};
use picture::Picture;

/// Values row by row.
pub(crate) struct Plane<T> {
    pub(crate) size: [usize; 2],
    pub(crate) values: Vec<T>,
}

impl<T: Copy> Plane<T> {
    pub(crate) fn map<U>(&self, convert: fn(T) -> U) -> Plane<U> {
        Plane { size: self.size, values: self.values.iter().copied().map(convert).collect() }
    }

    /// The values in the top left corner of this size.
    fn corner(&self, [width, height]: [usize; 2]) -> impl Iterator<Item = T> {
        self.values.chunks(self.size[0]).take(height).flat_map(move |row| &row[..width]).copied()
    }
}

impl Plane<u8> {
    /// The picture, with its last column and row repeated until the blocks are whole, as in JPEG.
    pub(crate) fn in_whole_blocks(picture: &Picture) -> Self {
        let [width, height] = picture.size();
        let size = picture.size().map(|side| side.next_multiple_of(SIDE));
        let pixel = |index: usize| {
            let (x, y) = ((index % size[0]).min(width - 1), (index / size[0]).min(height - 1));
            (255.0 * picture.texels()[y * width + x]).round() as u8
        };
        Self { size, values: (0..size[0] * size[1]).map(pixel).collect() }
    }

    pub(crate) fn cropped(&self, size: [usize; 2]) -> Result<Picture> {
        Picture::new(size, self.corner(size).map(|pixel| f32::from(pixel) / 255.0).collect())
    }

    /// The peak signal-to-noise ratio of `other` within `size`, in decibels. Higher is closer.
    pub(crate) fn psnr(&self, other: &Self, size: [usize; 2]) -> f64 {
        let pairs = self.corner(size).zip(other.corner(size));
        let squared_error: u64 = pairs.map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum();
        10.0 * (255.0 * 255.0 * (size[0] * size[1]) as f64 / squared_error as f64).log10()
    }
}

pub(crate) fn to_float(pixel: u8) -> f32 {
    f32::from(pixel) - f32::from(MID_GREY)
}

pub(crate) fn from_float(level: f32) -> u8 {
    (level + f32::from(MID_GREY)).round_ties_even() as u8
}

pub(crate) fn to_fixed(pixel: u8) -> i16 {
    (i16::from(pixel) - i16::from(MID_GREY)) << FRACTION_BITS
}

pub(crate) fn from_fixed(level: i16) -> u8 {
    from_float(f32::from(level) / f32::from(1u8 << FRACTION_BITS))
}
