//! The fast Walsh-Hadamard transform, in natural order and with no scaling.
//!
//! It has a *stage* for each bit of an index. A stage pairs the values whose indices differ only in that
//! bit, and replaces them with their sum and their difference: a *butterfly*. Stages can run in any
//! order. Signals of `2^stages` values lie end to end, so one launch transforms a whole batch.
#![no_std]

mod group;
mod strips;
mod tiles;

use simt::prelude::*;
pub use strips::{Pass, STRIP, STRIP_THREADS, passes, transform_strips};
pub use tiles::{TILE, TILE_THREADS, convolve_tiles, transform_tiles};

/// The size of a block, for the plain kernels here.
pub const THREADS: u32 = 128;

/// One stage, with a thread for each pair. The whole signal goes to memory and back.
#[kernel]
pub fn one_stage(values: ViewMut<f32>, stage: u32) {
    let pair = thread::index_1d();
    if pair < values.len() / 2 {
        let distance = 1 << stage;
        let first = 2 * pair - (pair & (distance - 1));
        let (a, b) = (values.get(first), values.get(first + distance));
        values.set(first, a + b);
        values.set(first + distance, a - b);
    }
}

/// Multiplies each signal's spectrum by the filter's. Transforming twice multiplies by the length, so
/// this also divides by that.
#[kernel]
pub fn multiply(spectra: ViewMut<f32>, filter: View<f32>, stages: u32) {
    let index = thread::index_1d();
    if index < spectra.len() {
        let factor = filter.get(index & ((1 << stages) - 1)) * one_over_length(stages);
        spectra.set(index, spectra.get(index) * factor);
    }
}

#[inline(always)]
fn one_over_length(stages: u32) -> f32 {
    1.0 / (1u32 << stages) as f32
}
