//! Finishes a union-find that NPP has begun.
//!
//! Each label is the index of a pixel in the same region, and never a later one. So the labels are a
//! forest: follow them, and you reach a root, which is a pixel whose label is its own index.
#![no_std]

use simt::prelude::*;

/// Joins the trees of touching pixels that have the same level. There is a thread for each pixel.
///
/// The rows of `levels` are `pitch` apart, and those of `labels` are `width` apart.
#[kernel]
pub fn join(levels: View<u8>, pitch: usize, labels: ViewMut<u32>, width: usize) {
    let pixel = thread::index_1d();
    if pixel >= labels.len() {
        return;
    }
    let (x, y) = (pixel % width, pixel / width);
    let level = levels.get(y * pitch + x);

    // The other four neighbours come later, and their own threads look back at this pixel.
    for (right, up) in [(-1, 0), (-1, 1), (0, 1), (1, 1)] {
        let column = x.wrapping_add_signed(right);
        if column < width && up <= y && levels.get((y - up) * pitch + column) == level {
            unite(labels, pixel as u32, ((y - up) * width + column) as u32);
        }
    }
}

/// Gives each pixel its root as its label.
#[kernel]
pub fn flatten(labels: ViewMut<u32>) {
    let pixel = thread::index_1d();
    if pixel < labels.len() {
        labels.atomic_store(pixel, root(labels, pixel as u32));
    }
}

/// Hangs the later of two pixels' roots under the earlier one.
fn unite(labels: ViewMut<u32>, mut first: u32, mut second: u32) {
    loop {
        first = root(labels, first);
        second = root(labels, second);
        if first == second {
            return;
        }
        // This fails if another thread has hung that root elsewhere since, and then we look again.
        let later = first.max(second);
        if labels.atomic_compare_exchange(later, later, first.min(second)) == later {
            return;
        }
    }
}

/// Other threads change the labels meanwhile, so the loads are atomic.
fn root(labels: ViewMut<u32>, mut pixel: u32) -> u32 {
    loop {
        let parent = labels.atomic_load(pixel);
        if parent >= pixel {
            return pixel;
        }
        pixel = parent;
    }
}
