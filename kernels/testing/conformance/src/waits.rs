//! Loops that take long, or wait for somebody, and yet end.

use simt::prelude::*;

/// Block 0 waits until all the others have counted themselves in `cells[0]`, and copies the count
/// to `cells[1]`. With `counts_tries` not zero, it changes memory all the while.
#[kernel]
pub fn first_waits_for_all(counts_tries: u32, cells: ViewMut<u32>) {
    if thread::block_idx_x() > 0 {
        cells.atomic_add(0, 1);
        return;
    }
    while cells.atomic_load(0) < thread::grid_dim_x() - 1 {
        cells.atomic_add(2, counts_tries);
    }
    cells.atomic_store(1, cells.atomic_load(0));
}

/// Counts in `cells[1]` until `cells[0]` is set, which it never is, or `rounds` are over.
#[kernel]
pub fn long_count(rounds: u32, cells: ViewMut<u32>) {
    for _ in 0..rounds {
        if cells.atomic_load(0) != 0 {
            return;
        }
        cells.atomic_add(1, 1);
    }
}
