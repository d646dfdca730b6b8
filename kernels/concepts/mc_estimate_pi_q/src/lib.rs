//! Counts the stored Sobol points that fall in the quarter circle.
#![no_std]

use monte_carlo::{Number, darts};
use simt::View2d;
use simt::prelude::*;

/// `points` has a row for each of the two dimensions.
#[kernel(instances(f32, f64), max_threads = 1024)]
pub fn count_hits<T: Number>(points: View2d<T>, hits: ViewMut<u32>) {
    let [count, _] = points.size();
    let load = |point: usize| [points.get([point, 0]), points.get([point, 1])];
    darts::count_hits(darts::interleaved(count).map(load), shared_array![u32; 32], hits);
}
