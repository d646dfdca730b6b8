//! How an image's samples lie in one buffer.

use std::fmt;
use std::ptr;

use simt_host::Result;

use super::sys::nvjpegImage_t;
use super::{Format, Subsampling};
use crate::error::require;

impl Subsampling {
    /// All of them.
    pub const ALL: [Self; 7] =
        [Self::S444, Self::S422, Self::S420, Self::S440, Self::S411, Self::S410, Self::Grey];

    /// How many pixels across and down share a sample of chroma. `None` for [`Grey`](Self::Grey).
    pub fn factors(self) -> Option<[usize; 2]> {
        match self {
            Self::S444 => Some([1, 1]),
            Self::S422 => Some([2, 1]),
            Self::S420 => Some([2, 2]),
            Self::S440 => Some([1, 2]),
            Self::S411 => Some([4, 1]),
            Self::S410 => Some([4, 2]),
            Self::Grey => None,
        }
    }
}

/// As in `4:2:0`.
impl fmt::Display for Subsampling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::S444 => "4:4:4",
            Self::S422 => "4:2:2",
            Self::S420 => "4:2:0",
            Self::S440 => "4:4:0",
            Self::S411 => "4:1:1",
            Self::S410 => "4:1:0",
            Self::Grey => "4:0:0",
        })
    }
}

/// An image in one buffer. Its planes lie end to end, and so do the rows of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The width and the height, in pixels.
    pub size: [u16; 2],
    /// Which planes there are.
    pub format: Format,
    /// That of the chroma planes, in the formats that have them.
    pub subsampling: Subsampling,
}

impl Layout {
    /// For each plane, the bytes in a row and the number of rows.
    pub fn planes(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let full @ [width, height] = self.size.map(usize::from);
        let (planes, count) = match (self.format, self.subsampling.factors()) {
            (Format::Yuv | Format::Unchanged, Some([across, down])) => {
                let chroma = [width.div_ceil(across), height.div_ceil(down)];
                ([full, chroma, chroma], 3)
            }
            (Format::Yuv | Format::Unchanged | Format::Y, _) => ([full; 3], 1),
            (Format::Rgb | Format::Bgr, _) => ([full; 3], 3),
            (Format::RgbInterleaved | Format::BgrInterleaved, _) => ([[3 * width, height]; 3], 1),
        };
        planes.into_iter().take(count)
    }

    /// The bytes of all its planes.
    pub fn bytes(&self) -> usize {
        self.planes().map(|[row, rows]| row * rows).sum()
    }

    /// The planes' places at the start of `buffer`, if they fit.
    pub(super) fn place_in(&self, buffer: *mut [u8]) -> Result<nvjpegImage_t> {
        let [width, height] = self.size;
        require!(
            buffer.len() >= self.bytes(),
            "an image of {width} x {height} needs {} bytes, and its buffer has {}", self.bytes(), buffer.len();
            fix "give it a buffer of at least its layout's `bytes`"
        );
        let mut image = nvjpegImage_t { channel: [ptr::null_mut(); 4], pitch: [0; 4] };
        let mut start = buffer.cast::<u8>();
        for (plane, [row, rows]) in self.planes().enumerate() {
            image.channel[plane] = start;
            image.pitch[plane] = row;
            start = start.wrapping_add(row * rows);
        }
        Ok(image)
    }
}

#[test]
fn chroma_planes_round_up_and_a_short_buffer_is_refused() {
    let layout = Layout { size: [5, 3], format: Format::Yuv, subsampling: Subsampling::S410 };
    let buffer = |len| ptr::slice_from_raw_parts_mut(ptr::null_mut(), len);
    let image = layout.place_in(buffer(23)).unwrap();
    assert_eq!(
        (image.channel.map(|start| start.addr()), image.pitch),
        ([0, 15, 19, 0], [5, 2, 2, 0])
    );
    assert!(layout.place_in(buffer(22)).unwrap_err().to_string().contains("needs 23 bytes"));

    assert_eq!(Layout { subsampling: Subsampling::Grey, ..layout }.bytes(), 15);
    let interleaved = Layout { format: Format::BgrInterleaved, ..layout };
    assert_eq!(Vec::from_iter(interleaved.planes()), [[15, 3]]);
}
