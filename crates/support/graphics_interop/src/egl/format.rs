//! What a frame is made of.

use cuda_loader::layouts::EglFrame;
use simt::texture::Texel;
use simt_host::{Error, Result};

/// The longest side that every GPU's surfaces can have.
const LONGEST_SIDE: usize = 1 << 15;

/// A colour format: [`Argb`] or [`Yuv420`].
pub trait Format: sealed::Layout {
    /// What its planes are made of.
    type Texel: Texel;

    /// The width and height of each plane of a frame, or why no frame can have this `size`.
    fn plane_sizes(size @ [width, height]: [usize; 2]) -> Result<Vec<[usize; 2]>> {
        let unit = Self::SUBSAMPLING.iter().copied().max().unwrap_or(1);
        let fits = |side: usize| (1..=LONGEST_SIDE).contains(&side) && side.is_multiple_of(unit);
        if !(fits(width) && fits(height)) {
            let sides = if unit == 1 { "sides" } else { "even sides" };
            return Err(Error::invalid_argument(
                format!("a frame of {} cannot be {width} × {height}", Self::NAME),
                format!("give {sides} from {unit} to {LONGEST_SIDE}"),
            ));
        }
        Ok(Self::SUBSAMPLING.iter().map(|step| size.map(|side| side / step)).collect())
    }
}

mod sealed {
    pub trait Layout {
        const NAME: &str;
        /// Its `CUeglColorFormat`.
        const CODE: u32;
        /// For each plane, how many pixels a texel covers along each side.
        const SUBSAMPLING: &[usize];
    }
}

/// One plane of pixels, whose bytes are blue, green, red and alpha.
#[derive(Debug)]
pub enum Argb {}

impl Format for Argb {
    type Texel = [u8; 4];
}

impl sealed::Layout for Argb {
    const NAME: &str = "ARGB";
    const CODE: u32 = EglFrame::ARGB;
    const SUBSAMPLING: &[usize] = &[1];
}

/// Three planes, as in video: luma, and then U and V with half its width and half its height.
#[derive(Debug)]
pub enum Yuv420 {}

impl Format for Yuv420 {
    type Texel = u8;
}

impl sealed::Layout for Yuv420 {
    const NAME: &str = "YUV 4:2:0";
    const CODE: u32 = EglFrame::YUV420_PLANAR;
    const SUBSAMPLING: &[usize] = &[1, 2, 2];
}

/// Where a frame's planes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Memory {
    /// In ordinary device memory, with padded rows. Kernels take it as a view.
    Pitched,
    /// In CUDA arrays, for textures and surfaces.
    Arrays,
}

#[test]
fn planes_are_subsampled_and_a_size_that_does_not_divide_is_refused() {
    assert_eq!(Argb::plane_sizes([3, 5]).unwrap(), [[3, 5]]);
    assert_eq!(Yuv420::plane_sizes([6, 4]).unwrap(), [[6, 4], [3, 2], [3, 2]]);
    for size in [[3, 4], [4, 3], [0, 2], [2, 2 * LONGEST_SIDE]] {
        assert!(Yuv420::plane_sizes(size).is_err(), "{size:?}");
    }
}
