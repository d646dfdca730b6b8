//! A quicksort in which a whole grid partitions each part.
//!
//! ```text
//! quicksort ─┬─ partition           many blocks move the keys to the other buffer, and count them
//!            └─ recurse (tail) ─┬─ quicksort    the keys below the pivot
//!                               └─ quicksort    the keys above it
//! ```
//!
//! Every view is a `ViewMut`, even where a kernel only reads. A `View` goes through the read-only
//! cache, which is not coherent and would miss what other grids of the tree have written.
#![no_std]

mod bitonic;

use simt::prelude::*;
use simt::{DeviceStream, LaunchError};

/// The threads of every block.
pub const THREADS: u32 = 256;
/// One block sorts a part of at most this many keys in shared memory.
pub const SMALL: usize = 2048;
/// A round nests two levels of launches, so this many stay within 24 levels.
pub const MAX_ROUNDS: u32 = 11;

/// The index in the tally that counts the launches that were made.
pub const LAUNCHED: usize = 0;
/// The index that counts the launches that were refused.
pub const REFUSED: usize = 1;

/// How many keys of a part are below its pivot, and how many above. Both start at 0.
pub type Counts = [u32; 2];

/// One block, which sorts a part into `keys`: by itself if the part is small, and otherwise by launches.
///
/// The whole input is part 1, and the sides of part `p` are `2p` and `2p + 1`. A part whose number is
/// past the end of `counts` is too deep to partition.
#[kernel]
pub fn quicksort(
    part: usize,
    keys: ViewMut<u32>,
    spare: ViewMut<u32>,
    counts: ViewMut<Counts>,
    tally: ViewMut<u32>,
) {
    let tile = shared_array![u32; SMALL];
    let (from, to) = buffers(part, keys, spare);
    if keys.len() <= SMALL || part >= counts.len() {
        bitonic::sort_into(from, keys, tile);
        return;
    }
    let pivot = median_of_samples(from, tile);

    // A parent cannot wait for its children, so what follows the partition is a tail launch. That is
    // made first: if it is refused, no key has moved, and this block can still sort them all.
    let one_block = LaunchConfig::new(1, THREADS);
    let arguments = (part, pivot, keys, spare, counts, tally);
    // SAFETY: the host keeps all four buffers until the whole tree has ended.
    let tail = || unsafe { recurse().launch_in(&DeviceStream::TAIL, one_block, arguments) };
    if !launch_once(tally, tail) {
        bitonic::sort_into(from, keys, tile);
        return;
    }

    let grid = LaunchConfig::covering(from.len().div_ceil(8), THREADS);
    let part_counts = counts.row(part);
    // SAFETY: these are pieces of the host's buffers, which nothing else uses until the tail launch.
    let child = || unsafe { partition().launch(grid, (from, to, pivot, part_counts)) };
    if !launch_once(tally, child) {
        scatter(from, to, pivot, part_counts);
        // These writes come after the tail launch was made, so a fence must make them visible to it.
        thread::device_fence();
    }
}

/// Moves the keys below `pivot` to the front of `to`, and those above it to the back.
#[kernel]
pub fn partition(from: ViewMut<u32>, to: ViewMut<u32>, pivot: u32, counts: ViewMut<u32>) {
    scatter(from, to, pivot, counts);
}

/// One block, which runs when the partition has ended, and starts a [`quicksort`] of each side.
#[kernel]
pub fn recurse(
    part: usize,
    pivot: u32,
    keys: ViewMut<u32>,
    spare: ViewMut<u32>,
    counts: ViewMut<Counts>,
    tally: ViewMut<u32>,
) {
    let tile = shared_array![u32; SMALL];
    let [below, above] = counts.get(part);
    let equal = below as usize..keys.len() - above as usize;

    for side in [2 * part, 2 * part + 1] {
        let range = if side == 2 * part { 0..equal.start } else { equal.end..keys.len() };
        let keys = keys.slice(range.clone());
        let spare = spare.slice(range);
        let config = LaunchConfig::new(1, THREADS);
        let arguments = (side, keys, spare, counts, tally);
        // SAFETY: the host's buffers outlast the tree, and the two sides share no key.
        let launch =
            || unsafe { quicksort().launch_in(&DeviceStream::FIRE_AND_FORGET, config, arguments) };
        if !keys.is_empty() && !launch_once(tally, launch) {
            bitonic::sort_into(buffers(side, keys, spare).0, keys, tile);
        }
    }

    // The gap between the sides is where the pivot's equals belong. They take no part in later rounds,
    // so keys that are all equal need only one.
    let gap = keys.slice(equal);
    for i in thread::grid_stride(gap.len()) {
        gap.set(i, pivot);
    }
}

/// The buffer that holds a part's keys, and the other one. They change roles in each round.
fn buffers(part: usize, keys: ViewMut<u32>, spare: ViewMut<u32>) -> (ViewMut<u32>, ViewMut<u32>) {
    if part.ilog2().is_multiple_of(2) { (keys, spare) } else { (spare, keys) }
}

/// A pivot that nearly halves the keys, whatever their order. There are too few rounds to waste one.
fn median_of_samples(keys: ViewMut<u32>, tile: Shared<u32>) -> u32 {
    let samples = tile.slice(0..THREADS as usize);
    let t = thread::thread_idx_x() as usize;
    samples.set(t, keys.get(t * keys.len() / samples.len()));
    bitonic::sort(samples);
    samples.get(samples.len() / 2)
}

/// The work of [`partition`], for a grid of any size.
fn scatter(from: ViewMut<u32>, to: ViewMut<u32>, pivot: u32, counts: ViewMut<u32>) {
    for i in thread::grid_stride(from.len()) {
        let key = from.get(i);
        if key != pivot {
            // A warp-aggregated atomic: the lanes that go the same way claim their places with one.
            let is_above = key > pivot;
            let peers = group::coalesced().binary_partition(is_above);
            let first = if peers.rank() == 0 {
                counts.atomic_add(u32::from(is_above), peers.size())
            } else {
                0
            };
            let place = (peers.shuffle(first, 0) + peers.rank()) as usize;
            to.set(if is_above { to.len() - 1 - place } else { place }, key);
        }
    }
}

/// Has one thread make a launch, and tells the whole block whether it was accepted.
fn launch_once(tally: ViewMut<u32>, launch: impl FnOnce() -> Result<(), LaunchError>) -> bool {
    let mut accepted = false;
    if thread::thread_idx_x() == 0 {
        accepted = launch().is_ok();
        tally.atomic_add(if accepted { LAUNCHED } else { REFUSED }, 1);
    }
    thread::sync_threads_count(accepted) > 0
}
