//! Throws darts at a square, and counts those that hit the circle inside it.
#![no_std]

use simt::prelude::*;
use simt::random::Philox;

/// Writes one throw's points, from -1 to 1 in x and y. Each flag is 1 for a point inside the unit
/// circle, and `hits[0]` grows by the number of those.
#[kernel]
pub fn throw_darts(
    points: ViewMut<[f32; 2]>,
    flags: ViewMut<u32>,
    hits: ViewMut<u32>,
    seed: u64,
    throw: u64,
) {
    let mut own_hits = 0;
    for i in thread::grid_stride(points.len()) {
        // A counter-based generator can start anywhere, so no state is kept between launches.
        let mut random = Philox::at(seed, throw, 2 * i as u64);
        let x = 2.0 * random.uniform_f32() - 1.0;
        let y = 2.0 * random.uniform_f32() - 1.0;
        let flag = u32::from(x * x + y * y < 1.0);
        points.set(i, [x, y]);
        flags.set(i, flag);
        own_hits += flag;
    }

    // One atomic for each block, and not for each point.
    let block_hits = simt::block::reduce(shared_array![u32; 32], own_hits, |a, b| a + b);
    if thread::thread_idx_x() == 0 {
        hits.atomic_add(0, block_hits);
    }
}
