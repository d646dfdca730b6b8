//! Passes data through a graph's memory, to show that nothing else had it meanwhile.
#![no_std]

use core::ops::Add;

use simt::clock;
use simt::prelude::*;

/// Fills `memory` with the numbers from `first` up.
#[kernel]
pub fn count_from(first: u32, memory: ViewMut<u32>) {
    for i in thread::grid_stride(memory.len()) {
        memory.set(i, first + i as u32);
    }
}

/// Keeps its graph running, and so its memory allocated. One thread leaves room for other graphs.
#[kernel]
pub fn hold(nanoseconds: u64) {
    clock::spin(nanoseconds);
}

/// Adds all of `memory` to `sum[0]`.
#[kernel]
pub fn add_up(memory: View<u32>, sum: ViewMut<u64>) {
    let own: u64 = thread::grid_stride(memory.len()).map(|i| u64::from(memory.get(i))).sum();
    let of_warp = warp::reduce(own, Add::add);
    if warp::lane_id() == 0 {
        sum.atomic_add(0, of_warp);
    }
}
