//! Pi from darts. Of points that are spread evenly over the unit square, a share of pi / 4 falls within
//! a distance of 1 from the origin.
//!
//! Each block takes a run of the points, and writes how many of them hit that quarter circle.

use core::ops::Range;

use simt::block;
use simt::prelude::*;

use crate::Number;

/// The points that a thread takes. With several, the block's reduction is a small part of the work.
pub const POINTS_PER_THREAD: usize = 32;

/// This thread's points, where neighbouring threads take neighbouring ones, so that loads coalesce.
#[inline(always)]
pub fn interleaved(points: usize) -> impl Iterator<Item = usize> {
    let threads = thread::block_dim_x() as usize;
    let block_start = thread::block_idx_x() as usize * threads * POINTS_PER_THREAD;
    let first = block_start + thread::thread_idx_x() as usize;
    (0..POINTS_PER_THREAD).map(move |k| first + k * threads).filter(move |&point| point < points)
}

/// This thread's points, where they follow each other. The last threads may have none.
#[inline(always)]
pub fn consecutive(points: usize) -> Range<usize> {
    let first = thread::index_1d() * POINTS_PER_THREAD;
    first..points.min(first + POINTS_PER_THREAD)
}

/// Counts the hits among each thread's `points`, and writes the block's total to its element of `hits`.
/// `scratch` has an element for each warp.
#[inline(always)]
pub fn count_hits<T: Number>(
    points: impl Iterator<Item = [T; 2]>,
    scratch: Shared<u32>,
    hits: ViewMut<u32>,
) {
    let is_hit = |[x, y]: [T; 2]| x.mul_add(x, y * y) < T::from(1.0);
    let own = points.map(|point| u32::from(is_hit(point))).sum();
    let total = block::reduce(scratch, own, |a, b| a + b);
    if thread::thread_idx_x() == 0 {
        hits.set(thread::block_idx_x(), total);
    }
}
