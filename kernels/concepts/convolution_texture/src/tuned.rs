//! The same pass with 2 fetches for each pixel, and not 17.
//!
//! The texture units limit the plain kernels, even when every fetch hits the cache. Here a thread has a
//! *run* of neighbouring pixels along the pass, whose windows overlap, and keeps what it fetches in
//! registers.

use simt::prelude::*;
use simt::texture::{Surface, Texture};

use crate::{ACROSS, Direction, RADIUS, is_inside, weigh};

const RUN: usize = 16;
const FETCHES: usize = RUN + 2 * RADIUS;

/// A block's runs: side by side, and end to end.
const BLOCK: [u32; 2] = [32, 4];

/// The launch of [`filter_runs`] for an image of this width and height.
pub fn thread_for_each_run([width, height]: [usize; 2], along: Direction) -> LaunchConfig {
    let (lines, length) = if along == ACROSS { (height, width) } else { (width, height) };
    LaunchConfig::covering_2d([lines, length.div_ceil(RUN)], BLOCK)
}

/// As [`filter_unrolled`](crate::filter_unrolled).
#[kernel(max_threads = BLOCK[0] * BLOCK[1])]
pub fn filter_runs(input: Texture<f32>, along: Direction, output: Surface<f32>) {
    // A warp's runs lie side by side, so that each of its fetches is of neighbouring pixels.
    let [line, run] = thread::index_2d();
    let start = if along == ACROSS { [run * RUN as u32, line] } else { [line, run * RUN as u32] };

    let mut pixels = [0.0; FETCHES];
    unroll!(for k in 0..FETCHES {
        pixels[k] = along.fetch(input, start, k as i32 - RADIUS as i32);
    });
    unroll!(for k in 0..RUN {
        let (x, y) = (start[0] + k as u32 * along.x, start[1] + k as u32 * along.y);
        let sum = weigh(|tap| pixels[k + tap]);
        if is_inside(output, [x, y]) {
            output.set(x, y, sum);
        }
    });
}
