//! Quicksort, with a launch in the place of each recursive call.
#![no_std]

mod serial;

use simt::prelude::*;
use simt::{DeviceStream, LaunchError};

/// A part of at most this many keys takes less time to sort in place than to launch a child for.
pub const SMALL: usize = 64;

/// The index in the tally that counts the launches that were made.
pub const LAUNCHED: usize = 0;
/// The index that counts the launches that were refused.
pub const REFUSED: usize = 1;
/// The index that counts the parts that were not small, and had no level left.
pub const TOO_DEEP: usize = 2;

/// One thread, which partitions `keys` and has a child sort each side. The tree of launches that
/// starts here is at most `levels` deep.
#[kernel]
pub fn quicksort(keys: ViewMut<u32>, levels: u32, tally: ViewMut<u32>) {
    let (low, high) = serial::partition(keys);
    sort_side(low, levels - 1, tally);
    sort_side(high, levels - 1, tally);
}

/// Hands a side to a child if that pays and is possible, and otherwise sorts it here.
fn sort_side(side: ViewMut<u32>, levels: u32, tally: ViewMut<u32>) {
    if side.len() <= SMALL {
        serial::heap_sort(side);
    } else if levels == 0 {
        tally.atomic_add(TOO_DEEP, 1);
        serial::heap_sort(side);
    } else if launch_child(side, levels, tally).is_ok() {
        tally.atomic_add(LAUNCHED, 1);
    } else {
        tally.atomic_add(REFUSED, 1);
        serial::heap_sort(side);
    }
}

fn launch_child(side: ViewMut<u32>, levels: u32, tally: ViewMut<u32>) -> Result<(), LaunchError> {
    // In the block's own stream, the second side would wait for the first and all its descendants.
    // Dropping the stream does not cancel its work.
    let stream = DeviceStream::new()?;
    // SAFETY: the host keeps the keys and the tally until the whole tree has ended. The child may
    // start at once, so this thread leaves `side` alone from here on.
    unsafe { quicksort().launch_in(&stream, LaunchConfig::new(1, 1), (side, levels, tally)) }
}
