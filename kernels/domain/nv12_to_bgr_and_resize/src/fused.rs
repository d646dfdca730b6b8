//! Conversion and resizing in one launch.
//!
//! Converting first writes 12 bytes for each pixel of the large frames, and the resize then reads few of
//! them. This is *kernel fusion*: a thread converts just the four pixels that it blends, in registers,
//! and the large BGR frames never exist.

use simt::prelude::*;

use crate::{Bgr, ColourMatrix, Footprint, Nv12, own_frame, own_pixel};

/// The same bits as [`convert`](crate::convert) and then [`resize_bgr`](crate::resize_bgr).
#[kernel]
pub fn convert_and_resize(
    input: View<u8>,
    from: Nv12,
    matrix: ColourMatrix,
    blends: bool,
    output: ViewMut<f32>,
    to: Bgr,
) {
    let Some(pixel) = own_pixel(to.size) else { return };
    let input = own_frame(input, from.frame_len());
    let footprint = Footprint::new(pixel, to.size, from.size, blends);
    let colour = footprint.blend(|place| matrix.colour(input, from, place));
    to.store(own_frame(output, to.frame_len()), pixel, colour);
}
