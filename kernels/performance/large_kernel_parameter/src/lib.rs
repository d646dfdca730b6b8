//! Two ways for a kernel to get a table that changes with every launch.
#![no_std]

use simt::prelude::*;
use simt::warp;

/// The numbers in the table.
pub const LEN: usize = 8000;

/// As many of them as fit beside a view in 4 KiB, which is the limit on parameters before CUDA 12.1.
pub const HEAD: usize = 1000;

/// The rest.
pub const TAIL: usize = LEN - HEAD;

simt::constant! {
    /// The part of the table that [`sum_split`] does not get as a parameter.
    pub static REST: [u32; TAIL];
}

/// Takes the whole table as a parameter.
///
/// The launch puts it in a constant bank. `#[grid_constant]` has the threads read it there. With a plain
/// array, the PTX copies it to each thread's stack, and only the assembler may still undo that.
#[kernel]
pub fn sum_whole(#[grid_constant] table: &[u32; LEN], total: ViewMut<u64>) {
    add_weighted(total, |i| table[i]);
}

/// Takes the table's start as a parameter, and finds the rest in constant memory.
#[kernel]
pub fn sum_split(#[grid_constant] head: &[u32; HEAD], total: ViewMut<u64>) {
    add_weighted(total, |i| if i < HEAD { head[i] } else { REST.view().get(i - HEAD) });
}

/// Adds each number times its position, from 1, so that numbers in the wrong order give another sum.
#[inline(always)]
fn add_weighted(total: ViewMut<u64>, number: impl Fn(usize) -> u32) {
    let i = thread::index_1d();
    let term = if i < LEN { (i as u64 + 1) * u64::from(number(i)) } else { 0 };
    let of_warp = warp::reduce(term, u64::wrapping_add);
    if warp::lane_id() == 0 {
        total.atomic_add(0usize, of_warp);
    }
}
