//! Pictures in colour.

use anyhow::Result;
use rayon::prelude::*;

use crate::{Picture, Scene, check_size};

/// Red, green, blue and alpha (opacity), each from 0 to 255. A texture takes it as a texel.
pub type Rgba = [u8; 4];

/// Pixels in colour, row by row from the top.
///
/// ```
/// use picture::ColourPicture;
///
/// let ramp = ColourPicture::from_fn([3, 2], |x, y| [10 * x as u8, y as u8, 0, 255]);
/// assert_eq!(ramp.pixel(2, 1), [20, 1, 0, 255]);
/// assert_eq!(ramp.rgb()[..6], [0, 0, 0, 10, 0, 0]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColourPicture {
    size: [usize; 2],
    pixels: Vec<Rgba>,
}

impl ColourPicture {
    /// A picture of this width and height, neither of which is 0.
    pub fn new(size: [usize; 2], pixels: Vec<Rgba>) -> Result<Self> {
        check_size(size, pixels.len())?;
        Ok(Self { size, pixels })
    }

    /// An opaque picture from three bytes for each pixel: red, green and blue.
    pub fn from_rgb(size: [usize; 2], bytes: &[u8]) -> Result<Self> {
        let (colours, rest) = bytes.as_chunks();
        anyhow::ensure!(rest.is_empty(), "{} bytes are not three for each pixel", bytes.len());
        Self::new(size, colours.iter().map(|&[r, g, b]| [r, g, b, u8::MAX]).collect())
    }

    /// A picture with `pixel(x, y)` in column `x` of row `y`.
    ///
    /// # Panics
    ///
    /// If a side is 0.
    pub fn from_fn(
        size @ [width, height]: [usize; 2],
        pixel: impl Fn(usize, usize) -> Rgba + Sync,
    ) -> Self {
        assert!(width > 0 && height > 0, "a picture has at least one pixel");
        let indices = (0..width * height).into_par_iter();
        Self { size, pixels: indices.map(|index| pixel(index % width, index / width)).collect() }
    }

    /// The whole [`Scene`] at this size.
    pub fn test_scene(size: [usize; 2]) -> Self {
        Scene::new(size).warped(|place| place)
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Its pixels.
    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    /// The pixel in column `x` of row `y`. Beyond the last column or row, it is the nearest one.
    pub fn pixel(&self, x: usize, y: usize) -> Rgba {
        let [width, height] = self.size;
        self.pixels[y.min(height - 1) * width + x.min(width - 1)]
    }

    /// Three bytes for each pixel: red, green and blue.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
    }

    /// Whether no pixel lets anything show through.
    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == u8::MAX)
    }

    /// Its luma (brightness), with the weights of Rec. 709, as [`Picture::open`] has them.
    pub fn grey(&self) -> Picture {
        let luma = |&[r, g, b, _]: &Rgba| {
            let weighted = 2126 * u32::from(r) + 7152 * u32::from(g) + 722 * u32::from(b);
            weighted as f32 / 2_550_000.0
        };
        Picture { size: self.size, texels: self.pixels.iter().map(luma).collect() }
    }

    /// The peak signal-to-noise ratio (PSNR) of `other` against this picture, in decibels, over red,
    /// green and blue. Higher is closer, and it is infinite if they are the same.
    ///
    /// # Panics
    ///
    /// If their sizes differ.
    pub fn psnr(&self, other: &Self) -> f64 {
        assert_eq!(self.size, other.size, "only pictures of one size have a PSNR");
        let mut squared_error = 0;
        for (ours, theirs) in self.pixels.iter().zip(&other.pixels) {
            for channel in 0..3 {
                squared_error += u64::from(ours[channel].abs_diff(theirs[channel])).pow(2);
            }
        }
        let mean = squared_error as f64 / (3 * self.pixels.len()) as f64;
        10.0 * (255.0 * 255.0 / mean).log10()
    }
}

/// A level from 0 to 1, as the nearest byte.
pub(crate) fn to_byte(level: f32) -> u8 {
    (level * 255.0).round() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pixels_must_fill_the_size() {
        assert!(ColourPicture::new([2, 2], vec![[0; 4]; 3]).is_err());
        assert!(ColourPicture::new([0, 2], Vec::new()).is_err());
        assert!(ColourPicture::from_rgb([1, 1], &[1, 2, 3, 4]).is_err());
        assert_eq!(ColourPicture::from_rgb([1, 1], &[1, 2, 3]).unwrap().pixels(), [[1, 2, 3, 255]]);
    }

    #[test]
    fn grey_runs_from_black_to_white() {
        let row = ColourPicture::from_rgb([3, 1], &[0, 0, 0, 0, 255, 0, 255, 255, 255]).unwrap();
        assert_eq!(row.grey().texels(), [0.0, 0.7152, 1.0]);
    }

    #[test]
    fn an_error_of_a_tenth_of_the_range_is_20_decibels() {
        let black = ColourPicture::from_fn([2, 2], |_, _| [0; 4]);
        let spotted = ColourPicture::from_fn([2, 2], |x, y| [if x + y == 2 { 51 } else { 0 }; 4]);
        assert!((black.psnr(&spotted) - 20.0).abs() < 1e-9);
        assert_eq!(black.psnr(&black), f64::INFINITY);
    }
}
