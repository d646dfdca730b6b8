//! Two ways to use a table. Neither kernel knows whether it is in the device's memory or the host's.
#![no_std]

use simt::prelude::*;

/// Fetches the entries at `places`. Only the few bytes around each of them are ever moved.
#[kernel]
pub fn gather(table: View<u32>, places: View<u32>, found: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < places.len() {
        found.set(i, table.get(places.get(i)));
    }
}

/// Reads the whole table. Each thread counts the entries of its share that are below `limit`, into
/// the row of `counts` for this `pass`.
#[kernel]
pub fn count_below(table: View<u32>, limit: u32, pass: usize, counts: ViewMut<u32>) {
    // Coalescing matters even more across the bus, where every request is a packet with a header.
    let below = thread::grid_stride(table.len()).filter(|&i| table.get(i) < limit).count();
    counts.set(pass * thread::count_1d() + thread::index_1d(), below as u32);
}
