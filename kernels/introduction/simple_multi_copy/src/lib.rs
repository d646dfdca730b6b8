//! A filter whose running time grows with its window.
#![no_std]

use simt::prelude::*;

/// Sums the last `window` samples up to each one, or as many as there are. The sums wrap.
#[kernel]
pub fn moving_sums(samples: View<u32>, window: usize, sums: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < samples.len() {
        let recent = (i + 1).saturating_sub(window)..i + 1;
        sums.set(i, recent.map(|j| samples.get(j)).fold(0, u32::wrapping_add));
    }
}
