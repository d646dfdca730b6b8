//! Every integer atomic, and what happens without one.
#![no_std]

use simt::prelude::*;

/// A word for each operation, in the order of [`update`].
pub type Words = [u32; 11];

/// The highest value of the two counters that wrap.
pub const LIMIT: u32 = 40;

/// Thread `i` uses set `i % sets.len()`, and up to 32 threads contend for each. A thread updates every
/// word of its set, with its operand or with its own bit, and records the old values in `found`.
#[kernel]
pub fn update(operands: View<u32>, sets: ViewMut<Words>, found: ViewMut<Words>) {
    let i = thread::index_1d();
    if i < operands.len() {
        let words = sets.row(i % sets.len());
        let x = operands.get(i);
        let bit = 1 << (i / sets.len());
        let old_values = [
            words.atomic_add(0, x),
            words.atomic_sub(1, x),
            words.atomic_exchange(2, x),
            words.atomic_min(3, x),
            words.atomic_max(4, x),
            words.atomic_increment(5, LIMIT),
            words.atomic_decrement(6, LIMIT),
            atomic_multiply(words, 7, x),
            words.atomic_and(8, !bit),
            words.atomic_or(9, bit),
            words.atomic_xor(10, x),
        ];
        found.set(i, old_values);
    }
}

/// The hardware has no atomic multiplication, but a compare-and-swap (CAS) loop can build any atomic:
/// work out the new value, and store it only if the old one is still there. The loop is lock-free,
/// since a thread has to retry only when another has succeeded.
fn atomic_multiply(words: ViewMut<u32>, index: usize, factor: u32) -> u32 {
    let mut old = words.atomic_load(index);
    loop {
        let found = words.atomic_compare_exchange(index, old, old.wrapping_mul(factor));
        if found == old {
            return old;
        }
        old = found;
    }
}

/// The first `threads` threads each try to add 1. The load and the store are each indivisible, but
/// the store overwrites whatever other threads have added since the load: a lost update.
#[kernel]
pub fn count_carelessly(threads: usize, counter: ViewMut<u32>) {
    if thread::index_1d() < threads {
        counter.atomic_store(0, counter.atomic_load(0) + 1);
    }
}
