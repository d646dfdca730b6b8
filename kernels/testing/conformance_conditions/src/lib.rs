//! The conformance suite's kernels that steer a graph.
//!
//! They are a module of their own, since a driver from before CUDA 12.3 refuses any that has them.
#![no_std]

use simt::Condition;
use simt::prelude::*;

/// Takes `state[0]` to its half if it is even, and says if it is odd. Counts itself in `state[1]`.
#[kernel]
pub fn halve(state: ViewMut<u32>, odd: Condition) {
    let value = state.get(0);
    odd.set(value % 2 == 1);
    state.set(0, if value % 2 == 1 { value } else { value / 2 });
    state.set(1, state.get(1) + 1);
}

/// Takes `state[0]` to three times itself and one.
#[kernel]
pub fn triple(state: ViewMut<u32>) {
    state.set(0, 3 * state.get(0) + 1);
}

/// Says whether to go on: until `state[0]` is 1, and in any case for no more than 1000 steps.
#[kernel]
pub fn go_on(state: View<u32>, again: Condition) {
    again.set(state.get(0) != 1 && state.get(1) < 1000);
}
