//! The nodes of the graphs, and a gate that holds a stream back.
#![no_std]

use simt::clock;
use simt::prelude::*;

/// Does nothing, so that all the time that is measured is the graph's.
#[kernel]
pub fn empty() {}

/// Counts a run of `node`, and gives it the next ticket. Tickets show the order in which nodes ran.
#[kernel]
pub fn take_ticket(
    node: u32,
    next_ticket: ViewMut<u32>,
    tickets: ViewMut<u32>,
    runs: ViewMut<u32>,
) {
    tickets.set(node, next_ticket.atomic_add(0usize, 1));
    runs.atomic_add(node, 1);
}

/// Spins until the host sets `is_open`, which is in its own memory. After `patience` nanoseconds it
/// gives up, and counts that in `timeouts`.
#[kernel]
pub fn wait_at_gate(is_open: ViewMut<u32>, patience: u64, timeouts: ViewMut<u32>) {
    let start = clock::nanoseconds();
    while is_open.system_wide().atomic_load(0usize) == 0 {
        if clock::nanoseconds().wrapping_sub(start) > patience {
            timeouts.set(0usize, timeouts.get(0usize) + 1);
            return;
        }
    }
}
