//! How one block sorts a part by itself. All threads of a grid of one block call these together.

use simt::prelude::*;
use simt::space::Writable;

/// Leaves the keys of `from` sorted in `to`, which may be the same memory.
pub(crate) fn sort_into(from: ViewMut<u32>, to: ViewMut<u32>, tile: Shared<u32>) {
    let own_indices = || thread::grid_stride(from.len());
    if from.len() <= tile.len() {
        own_indices().for_each(|i| tile.set(i, from.get(i)));
        sort(tile.slice(0..from.len()));
        own_indices().for_each(|i| to.set(i, tile.get(i)));
    } else {
        // Only a part that is too deep, or was refused a launch, comes here. It is slower in global
        // memory, but still takes n log² n steps among all the threads.
        own_indices().for_each(|i| to.set(i, from.get(i)));
        sort(to);
    }
}

/// A bitonic network for any number of keys, with a barrier before it and after it.
///
/// Every comparison puts the smaller key first. So the keys that are missing from a power of two can
/// be thought of as infinite: they would never move, and their comparisons are skipped.
pub(crate) fn sort<S: Writable>(keys: View<u32, S>) {
    let padded = keys.len().next_power_of_two();
    thread::sync_threads();
    for stage in 0..padded.ilog2() {
        for step in (0..=stage).rev() {
            // Two sorted runs merge by comparing one with the mirror image of the other, and then
            // keys at half the distance each time.
            let distance = 1 << step;
            let flip = if step == stage { 2 * distance - 1 } else { distance };
            for pair in thread::grid_stride(padded / 2) {
                let low = 2 * pair - (pair & (distance - 1));
                let high = low ^ flip;
                if high < keys.len() {
                    let (a, b) = (keys.get(low), keys.get(high));
                    keys.set(low, a.min(b));
                    keys.set(high, a.max(b));
                }
            }
            thread::sync_threads();
        }
    }
}
