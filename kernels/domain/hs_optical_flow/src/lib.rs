//! The stages of Horn and Schunck's optical flow, each with a thread for each pixel.
//!
//! The frames are read through textures with normalized coordinates and mirrored edges. So no kernel
//! has a case for a frame's border, and a read between pixels is blended by the hardware.
#![no_std]

mod tuned;

use simt::prelude::*;
use simt::texture::{Surface, Texture};
use simt::vector::Vec2;
use simt::{View2d, ViewMut2d};
pub use tuned::{INNER, MOST_STEPS, SIDE, jacobi_steps};

/// How far a pixel moves to the right and down, in pixels.
pub type Flow = Vec2<f32>;

/// How brightness changes at a pixel. A flow `(u, v)` explains that if `x u + y v + t` is 0.
#[derive(Clone, Copy, Debug, Default, Element)]
#[repr(C)]
pub struct Derivatives {
    /// To the right.
    pub x: f32,
    /// Downward.
    pub y: f32,
    /// From the first frame to the second, as it would be with no motion.
    pub t: f32,
}

/// This thread's pixel, unless that lies outside a picture of this size.
#[inline(always)]
fn own_pixel([width, height]: [u32; 2]) -> Option<[u32; 2]> {
    let [x, y] = thread::index_2d();
    (x < width && y < height).then_some([x, y])
}

#[inline(always)]
fn size_of_field<T: Element>(field: ViewMut2d<T>) -> [u32; 2] {
    field.size().map(|side| side as u32)
}

/// What `frame` has at `shift` from the centre of `pixel`, when it is seen as a picture of this `size`.
#[inline(always)]
fn read(frame: Texture<f32>, size: [u32; 2], pixel: [u32; 2], shift: [f32; 2]) -> f32 {
    let along = |axis: usize| (pixel[axis] as f32 + 0.5 + shift[axis]) / size[axis] as f32;
    frame.sample(along(0), along(1))
}

/// The next level of a pyramid. A coarse pixel's centre is where four fine ones meet, so one blended
/// read gives their mean.
#[kernel]
pub fn downscale(fine: Texture<f32>, coarse: Surface<f32>) {
    let Some(pixel @ [x, y]) = own_pixel(coarse.size()) else { return };
    coarse.set(x, y, read(fine, coarse.size(), pixel, [0.0; 2]));
}

/// A coarse level's flow as the first guess for the next. Smaller pixels make it longer.
///
/// It blends by hand, since a texture's weights have only 8 bits.
#[kernel]
pub fn upscale(coarse: View2d<Flow>, fine: ViewMut2d<Flow>) {
    let Some(pixel) = own_pixel(size_of_field(fine)) else { return };
    let growth = [0, 1].map(|axis| fine.size()[axis] as f32 / coarse.size()[axis] as f32);
    let neighbours = |axis: usize| {
        let place = ((pixel[axis] as f32 + 0.5) / growth[axis] - 0.5).max(0.0);
        let last = coarse.size()[axis] as u32 - 1;
        ((place as u32).min(last), (place as u32 + 1).min(last), math::fract(place))
    };
    let (left, right, across) = neighbours(0);
    let (top, bottom, down) = neighbours(1);
    let blend = |a: Flow, b: Flow, share: f32| a + (b - a) * share;
    let row = |y| blend(coarse.get([left, y]), coarse.get([right, y]), across);
    fine.set(pixel, blend(row(top), row(bottom), down) * Flow::from(growth));
}

/// Pulls the second frame back along the flow. Where that is right, the result looks like the first.
#[kernel]
pub fn warp_frame(second: Texture<f32>, flow: View2d<Flow>, warped: Surface<f32>) {
    let Some(pixel @ [x, y]) = own_pixel(warped.size()) else { return };
    warped.set(x, y, read(second, warped.size(), pixel, flow.get(pixel).to_array()));
}

/// Five-point differences of the mean of the two frames, and the difference between them.
///
/// That difference is what remains after the warp. With the part that `flow` has explained put back,
/// the equations are about the whole flow, and so it is the whole flow that is kept smooth.
#[kernel]
pub fn differentiate(
    first: Texture<f32>,
    warped: Texture<f32>,
    flow: View2d<Flow>,
    derivatives: ViewMut2d<Derivatives>,
) {
    let size = size_of_field(derivatives);
    let Some(pixel) = own_pixel(size) else { return };
    let slope = |[right, down]: [f32; 2]| {
        let both = |steps: f32| {
            let shift = [steps * right, steps * down];
            read(first, size, pixel, shift) + read(warped, size, pixel, shift)
        };
        (8.0 * (both(1.0) - both(-1.0)) - (both(2.0) - both(-2.0))) / 24.0
    };
    let gradient @ Flow { x, y } = Flow::new(slope([1.0, 0.0]), slope([0.0, 1.0]));
    let remaining = read(warped, size, pixel, [0.0; 2]) - read(first, size, pixel, [0.0; 2]);
    derivatives.set(pixel, Derivatives { x, y, t: remaining - gradient.dot(flow.get(pixel)) });
}

/// A pixel's part of the linear system. `alpha` weighs a smooth flow against one that explains the frames.
#[derive(Clone, Copy)]
struct Equation {
    derivatives: Derivatives,
    gain: f32,
}

impl Equation {
    #[inline(always)]
    fn new(derivatives @ Derivatives { x, y, .. }: Derivatives, alpha: f32) -> Self {
        Self { derivatives, gain: 1.0 / (x * x + y * y + alpha) }
    }

    /// The neighbours' mean flow, moved along the gradient toward one that explains the change.
    #[inline(always)]
    fn solve(self, [left, right, above, below]: [Flow; 4]) -> Flow {
        let Derivatives { x, y, t } = self.derivatives;
        let gradient = Flow::new(x, y);
        let mean = ((left + right) + (above + below)) * 0.25;
        mean - gradient * ((gradient.dot(mean) + t) * self.gain)
    }
}

/// One step of *Jacobi iteration*: each pixel gets a new value from its neighbours' old ones. At the
/// border, a pixel stands in for its missing neighbour.
#[kernel]
pub fn jacobi_step(
    derivatives: View2d<Derivatives>,
    alpha: f32,
    old: View2d<Flow>,
    new: ViewMut2d<Flow>,
) {
    let size @ [width, height] = size_of_field(new);
    let Some(pixel @ [x, y]) = own_pixel(size) else { return };
    let neighbours = [
        old.get([x.saturating_sub(1), y]),
        old.get([(x + 1).min(width - 1), y]),
        old.get([x, y.saturating_sub(1)]),
        old.get([x, (y + 1).min(height - 1)]),
    ];
    new.set(pixel, Equation::new(derivatives.get(pixel), alpha).solve(neighbours));
}
