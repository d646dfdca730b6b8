//! One pass of a separable convolution, across or down, that reads a texture and writes a surface.
//!
//! The texture repeats the pixels at its edges, and its cache holds squares. So one kernel serves both
//! directions, with no shared memory and no test for the edges.
#![no_std]

mod tuned;

use simt::prelude::*;
use simt::texture::{Surface, Texture};
pub use tuned::{filter_runs, thread_for_each_run};

/// How far the filter reaches on each side.
pub const RADIUS: usize = 8;
/// The weights in one direction.
pub const TAPS: usize = 2 * RADIUS + 1;

/// A pass along the rows.
pub const ACROSS: Direction = Direction { x: 1, y: 0 };
/// A pass along the columns.
pub const DOWN: Direction = Direction { x: 0, y: 1 };

simt::constant! {
    /// A convolution reverses them: the first is for the pixel that is furthest right, or furthest down.
    pub static WEIGHTS: [f32; TAPS];
}

/// The step from one of a filter's pixels to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Element)]
#[repr(C)]
pub struct Direction {
    x: u32,
    y: u32,
}

impl Direction {
    /// The pixel that is so many `steps` on from `[x, y]`. A pixel's centre is at its coordinates plus
    /// a half.
    #[inline(always)]
    fn fetch(self, input: Texture<f32>, [x, y]: [u32; 2], steps: i32) -> f32 {
        let along =
            |step: u32, start: u32| math::fma(steps as f32, step as f32, start as f32 + 0.5);
        input.sample(along(self.x, x), along(self.y, y))
    }
}

/// A thread for each pixel, with a loop. Each turn also counts, converts a coordinate and branches.
///
/// `radius` is [`RADIUS`]. As a parameter it keeps the compiler from unrolling the loop.
#[kernel]
pub fn filter_in_a_loop(input: Texture<f32>, along: Direction, radius: i32, output: Surface<f32>) {
    let place @ [x, y] = thread::index_2d();
    if !is_inside(output, place) {
        return;
    }
    let mut sum = 0.0;
    for steps in -radius..radius + 1 {
        sum = math::fma(WEIGHTS.view().get(radius - steps), along.fetch(input, place, steps), sum);
    }
    output.set(x, y, sum);
}

/// The same, unrolled. All 17 fetches are in flight at once, and each weight is part of its instruction.
#[kernel]
pub fn filter_unrolled(input: Texture<f32>, along: Direction, output: Surface<f32>) {
    let place @ [x, y] = thread::index_2d();
    if is_inside(output, place) {
        output.set(x, y, weigh(|tap| along.fetch(input, place, tap as i32 - RADIUS as i32)));
    }
}

/// The filter's sum over `pixel(0)` to `pixel(16)`.
#[inline(always)]
fn weigh(pixel: impl Fn(usize) -> f32) -> f32 {
    let mut sum = 0.0;
    unroll!(for tap in 0..TAPS {
        sum = math::fma(WEIGHTS.view().get(TAPS - 1 - tap), pixel(tap), sum);
    });
    sum
}

#[inline(always)]
fn is_inside(output: Surface<f32>, [x, y]: [u32; 2]) -> bool {
    let [width, height] = output.size();
    x < width && y < height
}
