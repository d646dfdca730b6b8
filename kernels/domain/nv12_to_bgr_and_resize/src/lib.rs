//! From a video decoder's frames to a neural network's input, with a thread for each pixel written.
//!
//! An NV12 frame has a byte of *luma* (brightness) for each pixel. Half as many rows follow, with a pair
//! of *chroma* (colour) bytes for each 2 × 2 pixels. A planar BGR frame has all its blue floats, then
//! all green and then all red. In both, a row starts one *pitch* after the row before.
//!
//! The grid's z picks the frame, so one launch takes the whole batch.
#![no_std]

mod fused;
mod layout;
mod resampling;

pub use fused::convert_and_resize;
pub use layout::{Bgr, Nv12};
use resampling::Footprint;
use simt::prelude::*;

/// What each chroma byte adds to the colours, which depends on the video's standard.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct ColourMatrix {
    /// The luma of black.
    pub black: f32,
    /// What a step of luma adds to all three.
    pub luma: f32,
    /// What a step of U adds to blue and to green.
    pub u: [f32; 2],
    /// What a step of V adds to green and to red.
    pub v: [f32; 2],
}

impl ColourMatrix {
    /// Blue, green and red from 0 to 255, of one pixel of an NV12 frame.
    #[inline(always)]
    fn colour(self, frame: View<u8>, layout: Nv12, [x, y]: [u32; 2]) -> [f32; 3] {
        let grey = self.luma * (f32::from(frame.get(layout.luma([x, y]))) - self.black);
        let pair = layout.chroma([x / 2, y / 2]);
        let u = f32::from(frame.get(pair)) - 128.0;
        let v = f32::from(frame.get(pair + 1)) - 128.0;
        let blue = math::fma(self.u[0], u, grey);
        let green = math::fma(self.u[1], u, math::fma(self.v[0], v, grey));
        let red = math::fma(self.v[1], v, grey);
        [blue, green, red].map(|level| level.clamp(0.0, 255.0))
    }
}

/// This thread's pixel, unless that lies outside a frame of this size.
#[inline(always)]
fn own_pixel([width, height]: [u32; 2]) -> Option<[u32; 2]> {
    let [x, y] = thread::index_2d();
    (x < width && y < height).then_some([x, y])
}

/// This block's frame, of a batch in which each has `len` elements. Inside it, 32-bit indices do.
#[inline(always)]
fn own_frame<T: Element, S: simt::space::Space>(batch: View<T, S>, len: usize) -> View<T, S> {
    let start = thread::block_idx_z() as usize * len;
    batch.slice(start..start + len)
}

#[inline(always)]
fn nearest_byte(level: f32) -> u8 {
    (level + 0.5) as u8
}

/// Resizes NV12 frames. The thread at the top left of each 2 × 2 pixels also does their chroma.
#[kernel]
pub fn resize_nv12(input: View<u8>, from: Nv12, blends: bool, output: ViewMut<u8>, to: Nv12) {
    let Some(pixel @ [x, y]) = own_pixel(to.size) else { return };
    let input = own_frame(input, from.frame_len());
    let output = own_frame(output, to.frame_len());

    let footprint = Footprint::new(pixel, to.size, from.size, blends);
    let [luma] = footprint.blend(|place| [input.get(from.luma(place)).into()]);
    output.set(to.luma(pixel), nearest_byte(luma));

    if x.is_multiple_of(2) && y.is_multiple_of(2) {
        let pair = [x / 2, y / 2];
        let footprint = Footprint::new(pair, to.size, from.size, blends).within(from.pairs());
        let [u, v] =
            footprint.blend(|place| [0, 1].map(|k| input.get(from.chroma(place) + k).into()));
        output.set(to.chroma(pair), nearest_byte(u));
        output.set(to.chroma(pair) + 1, nearest_byte(v));
    }
}

/// Converts NV12 frames to BGR frames of the same size.
#[kernel]
pub fn convert(input: View<u8>, from: Nv12, matrix: ColourMatrix, output: ViewMut<f32>, to: Bgr) {
    let Some(pixel) = own_pixel(to.size) else { return };
    let colour = matrix.colour(own_frame(input, from.frame_len()), from, pixel);
    to.store(own_frame(output, to.frame_len()), pixel, colour);
}

/// Resizes BGR frames.
#[kernel]
pub fn resize_bgr(input: View<f32>, from: Bgr, blends: bool, output: ViewMut<f32>, to: Bgr) {
    let Some(pixel) = own_pixel(to.size) else { return };
    let input = own_frame(input, from.frame_len());
    let footprint = Footprint::new(pixel, to.size, from.size, blends);
    let colour = footprint.blend(|place| from.load(input, place));
    to.store(own_frame(output, to.frame_len()), pixel, colour);
}

/// Turns BGR frames into opaque RGBA pixels with no padding, for people to look at.
#[kernel]
pub fn to_bytes(input: View<f32>, from: Bgr, output: ViewMut<[u8; 4]>) {
    let Some(pixel @ [x, y]) = own_pixel(from.size) else { return };
    let [width, height] = from.size;
    let [blue, green, red] = from.load(own_frame(input, from.frame_len()), pixel).map(nearest_byte);
    own_frame(output, (width * height) as usize).set(y * width + x, [red, green, blue, u8::MAX]);
}
