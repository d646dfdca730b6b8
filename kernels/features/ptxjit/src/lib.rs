//! A kernel that wants many registers. PTX has unlimited virtual registers, and the compiler that
//! makes machine code of it allocates the real ones.
#![no_std]

use simt::prelude::*;

/// The keys in a row.
pub const KEYS: usize = 48;

/// What one thread sorts.
pub type Row = [u32; KEYS];

/// One thread for each row, which it sorts by odd-even transposition.
#[kernel]
pub fn sort_rows(input: View<Row>, output: ViewMut<Row>) {
    let i = thread::index_1d();
    if i >= input.len() || i >= output.len() {
        return;
    }
    // Unrolling makes every index a constant, so the whole row can stay in registers.
    let mut row = input.get(i);
    for _ in 0..KEYS / 2 {
        unroll!(for pair in 0..{ KEYS / 2 } {
            order(&mut row, 2 * pair);
        });
        unroll!(for pair in 0..{ KEYS / 2 - 1 } {
            order(&mut row, 2 * pair + 1);
        });
    }
    output.set(i, row);
}

/// Puts the smaller of two neighbours first.
#[inline(always)]
fn order(row: &mut Row, first: usize) {
    let (a, b) = (row[first], row[first + 1]);
    row[first] = a.min(b);
    row[first + 1] = a.max(b);
}
