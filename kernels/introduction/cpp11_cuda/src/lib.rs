//! Iterators and closures on the GPU. They compile to the loops that one would write by hand.
#![no_std]

use simt::prelude::*;

/// Adds the number of times that `letter` is in `text` to `total[0]`.
#[kernel]
pub fn count_letter(text: View<u8>, letter: u8, total: ViewMut<u64>) {
    count_if(text, total, |byte| byte == letter);
}

/// Adds the number of bytes of `text` that are among `letters` to `total[0]`.
#[kernel]
pub fn count_any(text: View<u8>, letters: View<u8>, total: ViewMut<u64>) {
    count_if(text, total, |byte| (0..letters.len()).any(|i| letters.get(i) == byte));
}

/// Adds the number of `wanted` bytes to `total[0]`. It works with any grid of whole warps.
///
/// Each closure has a type of its own, so each kernel gets a copy of this function with its test
/// inlined. What a closure captures stays in registers, and nothing is allocated or called.
#[inline(always)]
fn count_if(text: View<u8>, total: ViewMut<u64>, wanted: impl Fn(u8) -> bool) {
    // A grid-stride loop: a thread's indices are a whole grid apart. So a warp reads 32 neighbouring
    // bytes at once, and its loads coalesce.
    let bytes = thread::grid_stride(text.len()).map(|i| text.get(i));
    let own = bytes.filter(|&byte| wanted(byte)).count() as u64;

    // Atomics on one address run one at a time, so a warp sums its counts first and makes one atomic add.
    let found = warp::reduce(own, |a, b| a + b);
    if warp::lane_id() == 0 {
        total.atomic_add(0, found);
    }
}
