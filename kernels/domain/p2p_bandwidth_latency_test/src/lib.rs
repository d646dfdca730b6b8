//! A copy that the multiprocessors make, and the kernels that go before and after a timed copy.
#![no_std]

use simt::Vec4;
use simt::prelude::*;

/// Copies `from` into `to`. Either may be a peer's memory, which a kernel uses like its own.
///
/// Each thread moves 16 bytes at a time, so that a warp fills whole packets on the link.
#[kernel]
pub fn copy(from: View<u32>, to: ViewMut<u32>) {
    let (Some(wide_from), Some(wide_to)) = (from.cast::<Vec4<u32>>(), to.cast::<Vec4<u32>>())
    else {
        panic!("a buffer is not aligned to 16 bytes");
    };
    for i in thread::grid_stride(wide_to.len()) {
        wide_to.set(i, wide_from.get(i));
    }
    let leftover = 4 * wide_to.len() + thread::index_1d();
    if leftover < to.len() {
        to.set(leftover, from.get(leftover));
    }
}

/// Holds up its stream, so that the host can queue all the copies before the first one starts.
#[kernel]
pub fn hold(nanoseconds: u64) {
    simt::clock::spin(nanoseconds);
}

/// Gives `words` the pattern of the device `owner`.
#[kernel]
pub fn fill(words: ViewMut<u32>, owner: u32) {
    for i in thread::grid_stride(words.len()) {
        words.set(i, pattern(i, owner));
    }
}

/// Counts the `words` that are not those of `owner`. Downloading them would take longer than all the copies.
#[kernel]
pub fn count_wrong(words: View<u32>, owner: u32, wrong: ViewMut<u32>) {
    let own =
        thread::grid_stride(words.len()).filter(|&i| words.get(i) != pattern(i, owner)).count();
    if own > 0 {
        wrong.atomic_add(0, own as u32);
    }
}

/// The factor is odd, so no two positions have the same word.
fn pattern(position: usize, owner: u32) -> u32 {
    (position as u32).wrapping_mul(0x9e37_79b1).wrapping_add(owner + 1)
}
