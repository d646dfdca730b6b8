//! What one thread does to its keys, just as on a CPU.

use simt::prelude::*;

/// Hoare's partition of at least one key: no key of the first side is above any of the second.
///
/// Both scans stop at keys that equal the pivot, so a run of equal keys is cut in half.
pub(crate) fn partition(keys: ViewMut<u32>) -> (ViewMut<u32>, ViewMut<u32>) {
    let len = keys.len();
    let first = keys.get(0);
    let middle = keys.get(len / 2);
    let last = keys.get(len - 1);
    // The median of the three, which halves keys that are in order already.
    let pivot = middle.max(first.min(last)).min(first.max(last));
    let mut low = 0;
    let mut high = len;
    loop {
        while keys.get(low) < pivot {
            low += 1;
        }
        while keys.get(high - 1) > pivot {
            high -= 1;
        }
        if low + 1 >= high {
            return (keys.slice(0..low), keys.slice(high..len));
        }
        let key = keys.get(low);
        keys.set(low, keys.get(high - 1));
        keys.set(high - 1, key);
        low += 1;
        high -= 1;
    }
}

/// Takes n log n steps on any input and needs no stack. A part that got no launch can be large, and
/// one GPU thread is far too slow for a quadratic sort of it.
pub(crate) fn heap_sort(keys: ViewMut<u32>) {
    for root in (0..keys.len() / 2).rev() {
        sink(keys, root, keys.get(root));
    }
    for end in (1..keys.len()).rev() {
        let key = keys.get(end);
        keys.set(end, keys.get(0));
        sink(keys.slice(0..end), 0, key);
    }
}

/// Sift-down: moves the hole down past every larger child, and puts `key` in it.
fn sink(heap: ViewMut<u32>, mut hole: usize, key: u32) {
    while 2 * hole + 1 < heap.len() {
        let left = 2 * hole + 1;
        let right = (2 * hole + 2).min(heap.len() - 1);
        let (larger, child) = (heap.get(left), left).max((heap.get(right), right));
        if larger <= key {
            break;
        }
        heap.set(hole, larger);
        hole = child;
    }
    heap.set(hole, key);
}
