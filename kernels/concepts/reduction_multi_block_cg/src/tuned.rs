//! The same sum, at the speed of memory.
//!
//! A load has a latency of hundreds of cycles, so the speed depends on how many bytes are in flight.
//! The plain kernel has 4 for each thread. This one has 64: four loads of 16 bytes.

use simt::prelude::*;

use super::{sum_over_grid, sum_strided};

/// The elements that a thread loads at once, and adds pairwise in `f32`.
pub const BATCH: usize = 16;

const LANES: usize = warp::SIZE as usize;

/// What a warp takes in one step: four quads for each lane.
type Tile = [Vec4<f32>; BATCH / 4 * LANES];

/// As [`sum_plain`](super::sum_plain).
#[kernel(max_threads = 1024)]
pub fn sum_tuned(input: View<f32>, partials: ViewMut<f64>, total: ViewMut<f64>) {
    let (head, tiles, tail) = input.align_to::<Tile>();
    let me = thread::index_1d();
    let threads = thread::count_1d();

    // The elements before and after the aligned tiles, a few hundred at most, are loaded singly.
    let mut sum = sum_strided(head, me, threads) + sum_strided(tail, me, threads);

    let mut tile = me / LANES;
    while tile < tiles.len() {
        // A tile's size is a constant, so these loads need no bounds check and share one address.
        let quads = tiles.row(tile);
        let batch = [0, 1, 2, 3].map(|k| quads.get(k * LANES + me % LANES));
        // Most cards are up to 64 times slower in `f64`, so it is used once for 16 elements.
        sum += f64::from(pairwise(batch.map(|Vec4(quad)| pairwise(quad))));
        tile += threads / LANES;
    }
    sum_over_grid(sum, shared_array![f64; 32], partials, total);
}

#[inline(always)]
fn pairwise([a, b, c, d]: [f32; 4]) -> f32 {
    (a + b) + (c + d)
}
