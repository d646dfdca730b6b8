//! A kernel that updates four words with system-wide atomics, while the host updates them too.
#![no_std]

use simt::clock;
use simt::prelude::*;

/// The word that holds the next ticket.
pub const TICKET: usize = 0;
/// The word that holds the wrapping product of all values.
pub const PRODUCT: usize = 1;
/// The word that holds their exclusive or.
pub const XOR: usize = 2;
/// The word that holds the largest.
pub const MAX: usize = 3;

/// Each thread goes through its share of `values`, `pause` nanoseconds apart. For each it draws a
/// ticket, and folds the value into the other words. All threads have equally many values.
#[kernel]
pub fn contend(values: View<u32>, pause: u64, words: ViewMut<u32>, tickets: ViewMut<u32>) {
    // A plain atomic has device scope: it is atomic only among this device's threads. System scope
    // includes the host.
    let words = words.system_wide();
    for i in thread::grid_stride(values.len()) {
        let value = values.get(i);
        tickets.set(i, words.atomic_add(TICKET, 1));
        words.atomic_xor(XOR, value);
        words.atomic_max(MAX, value);
        // There is no atomic multiply, so use a compare-and-swap (CAS) loop. It starts from a guess,
        // and a failed try returns the current value.
        let mut old = 1u32;
        loop {
            let found = words.atomic_compare_exchange(PRODUCT, old, old.wrapping_mul(value));
            if found == old {
                break;
            }
            old = found;
        }

        // Without a pause, the kernel would be over before the host's threads had started.
        if thread::thread_idx_x() == 0 {
            clock::spin(pause);
        }
        thread::sync_threads();
    }
}
