//! The search on the host, with summed-area tables.

use kernels::{RADIUS, Search, WINDOW};
use rayon::prelude::*;

use crate::pair::Pair;

/// The rows that one core takes at a time.
const BAND: usize = 64;

/// Each pixel's disparity of the lowest cost. Of equal costs, the largest disparity wins.
pub(crate) fn best_disparities(pair: &Pair, search: Search) -> Vec<i32> {
    let [width, height] = pair.left.size();
    let mut best = vec![0; width * height];
    best.par_chunks_mut(BAND * width).enumerate().for_each(|(band, best)| {
        let top = (band * BAND) as i32;
        let mut lowest_costs = vec![u32::MAX; best.len()];
        for disparity in (search.min..=search.max).rev() {
            let size = [width, best.len() / width];
            let costs = WindowSums::new(size, |x, y| difference(pair, x, top + y, disparity));
            for (pixel, lowest_cost) in lowest_costs.iter_mut().enumerate() {
                let cost = costs.around(pixel % width, pixel / width);
                if cost < *lowest_cost {
                    *lowest_cost = cost;
                    best[pixel] = disparity;
                }
            }
        }
    });
    best
}

fn difference(pair: &Pair, x: i32, y: i32, disparity: i32) -> u32 {
    let row = y.max(0) as usize;
    let ours = pair.left.pixel(x.max(0) as usize, row);
    let theirs = pair.right.pixel((x - disparity).max(0) as usize, row);
    let channel = |k: usize| u32::from(ours[k].abs_diff(theirs[k]));
    channel(0) + channel(1) + channel(2)
}

/// A summed-area table: for each place, the sum of all terms above it and to its left. Any window's
/// sum comes from its four corners, even where the totals have wrapped around.
pub(crate) struct WindowSums {
    totals: Vec<u32>,
    pitch: usize,
}

impl WindowSums {
    /// `term` is called for the pixels of `size`, and for those around it that their windows cover.
    pub(crate) fn new([width, height]: [usize; 2], term: impl Fn(i32, i32) -> u32) -> Self {
        let pitch = width + WINDOW;
        let mut totals = vec![0u32; pitch * (height + WINDOW)];
        for y in 1..height + WINDOW {
            let mut in_row = 0;
            for x in 1..pitch {
                in_row += term(x as i32 - 1 - RADIUS as i32, y as i32 - 1 - RADIUS as i32);
                totals[y * pitch + x] = totals[(y - 1) * pitch + x].wrapping_add(in_row);
            }
        }
        Self { totals, pitch }
    }

    /// The sum over the window of this pixel.
    pub(crate) fn around(&self, x: usize, y: usize) -> u32 {
        let above = |row: usize| {
            let left = row * self.pitch + x;
            self.totals[left + WINDOW].wrapping_sub(self.totals[left])
        };
        above(y + WINDOW).wrapping_sub(above(y))
    }
}
