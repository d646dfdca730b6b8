//! One step of a sort whose keys are spread over two devices.
#![no_std]

use simt::prelude::*;

/// Compares each of this device's keys with its partner on the other, and keeps the smaller of the
/// two, or the larger if `side` is 1.
///
/// `theirs` is read like any other view. Its addresses are all that send the loads over the link.
#[kernel]
pub fn exchange(mine: View<u32>, theirs: View<u32>, side: u32, kept: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < kept.len() {
        let (a, b) = (mine.get(i), theirs.get(i));
        kept.set(i, if side == 0 { a.min(b) } else { a.max(b) });
    }
}
