//! A kernel that leaves a trail of the processes that ran it.
#![no_std]

use simt::prelude::*;

/// The last eight bytes that were pushed, the latest first.
pub type Trail = [u8; 8];

/// Pushes a byte onto each trail: its latest one, plus `mark`. The oldest falls off.
#[kernel]
pub fn push_mark(trails: ViewMut<Trail>, mark: u8) {
    let i = thread::index_1d();
    if i < trails.len() {
        let trail = trails.get(i);
        let pushed = u64::from_le_bytes(trail) << 8 | u64::from(trail[0].wrapping_add(mark));
        trails.set(i, pushed.to_le_bytes());
    }
}
