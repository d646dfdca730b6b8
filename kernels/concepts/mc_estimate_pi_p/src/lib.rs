//! Counts the stored points that fall in the quarter circle.
#![no_std]

use monte_carlo::{Number, darts};
use simt::prelude::*;

/// The first half of `coordinates` has every point's x, and the second half its y.
#[kernel(instances(f32, f64), max_threads = 1024)]
pub fn count_hits<T: Number>(coordinates: View<T>, hits: ViewMut<u32>) {
    let count = coordinates.len() / 2;
    let load = |point: usize| [coordinates.get(point), coordinates.get(count + point)];
    darts::count_hits(darts::interleaved(count).map(load), shared_array![u32; 32], hits);
}
