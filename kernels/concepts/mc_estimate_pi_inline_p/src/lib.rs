//! Draws random points, and counts those that fall in the quarter circle.
#![no_std]

use monte_carlo::{Number, darts};
use simt::prelude::*;
use simt::random::Philox;

/// Philox is *counter-based*: it computes a number from the seed, a stream and a position. So no kernel
/// has to set up its state first. Each point has a stream of its own, which makes the result the same for
/// any shape of the grid.
#[kernel(instances(f32, f64), max_threads = 1024)]
pub fn throw_darts<T: Number>(seed: u64, count: usize, hits: ViewMut<u32>) {
    let draw = |point: usize| {
        let mut random = Philox::new(seed, point as u64);
        [T::uniform(&mut random), T::uniform(&mut random)]
    };
    darts::count_hits(darts::interleaved(count).map(draw), shared_array![u32; 32], hits);
}
