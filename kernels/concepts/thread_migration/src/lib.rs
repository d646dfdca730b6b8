//! A kernel whose result says who launched it.
#![no_std]

use simt::prelude::*;

/// Writes each element's label: the device, the host's thread and the index, in groups of three digits.
#[kernel]
pub fn label(labels: ViewMut<u32>, device: u32, host_thread: u32) {
    let i = thread::thread_idx_x();
    labels.set(i, (device * 1000 + host_thread) * 1000 + i);
}
