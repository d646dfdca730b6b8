//! The two counting passes on the host's cores. They call the same function as the kernels.

use kernels::{Number, Plane};
use rayon::prelude::*;

/// One count for each pixel, row by row.
pub(crate) fn count_all<T: Number>(plane: Plane<T>, size: [usize; 2]) -> Vec<u32> {
    each_pixel(size, |x, y| plane.count([x as u32, y as u32]))
}

/// The same, but a pixel whose neighbours all had its count in the `first` pass keeps that.
pub(crate) fn count_edges<T: Number>(plane: Plane<T>, size: [usize; 2], first: &[u32]) -> Vec<u32> {
    let [width, height] = size;
    let before = |x: usize, y: usize| first[y.min(height - 1) * width + x.min(width - 1)];
    each_pixel(size, |x, y| {
        let own = before(x, y);
        let neighbours =
            [(x.saturating_sub(1), y), (x + 1, y), (x, y.saturating_sub(1)), (x, y + 1)];
        let is_edge = neighbours.into_iter().any(|(x, y)| before(x, y) != own);
        if is_edge { plane.count([x as u32, y as u32]) } else { own }
    })
}

fn each_pixel([width, height]: [usize; 2], count: impl Fn(usize, usize) -> u32 + Sync) -> Vec<u32> {
    (0..width * height).into_par_iter().map(|i| count(i % width, i / width)).collect()
}
