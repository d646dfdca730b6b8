//! One step of a sort whose keys are spread over two devices.
#![no_std]

use simt::prelude::*;

/// Compares each of this device's keys with its partner on the other, and keeps the smaller of the
/// two, or the larger if `side` is 1.
///
/// `theirs` is read like any other view. Its addresses are the peer's, so the loads cross NVLink or PCIe.
#[kernel]
pub fn exchange(mine: View<u32>, theirs: View<u32>, side: u32, kept: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < kept.len() {
        let my_key = mine.get(i);
        let their_key = theirs.get(i);
        kept.set(i, if side == 0 { my_key.min(their_key) } else { my_key.max(their_key) });
    }
}
