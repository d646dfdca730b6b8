//! A kernel with two kinds of data: a table that it keeps coming back to, and arrays that it sees once.
#![no_std]

use simt::prelude::*;

/// The entries in a row of the table: one for each lane of a warp, which makes one 128-byte cache line.
pub const ROW: usize = 32;

/// Adds a row of `table` to each run of [`ROW`] inputs. `picks` says which row.
///
/// The kernel has no cache hints. The access policy belongs to the stream that launches it.
#[kernel]
pub fn add_rows(table: View<u32>, picks: View<u32>, input: View<u32>, output: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < input.len() {
        let entry = table.get(picks.get(i / ROW) as usize * ROW + i % ROW);
        output.set(i, input.get(i).wrapping_add(entry));
    }
}
