//! An odd-even transposition sort, which swaps neighbours, and the two kernels that steer it inside a graph.
#![no_std]

use simt::Condition;
use simt::prelude::*;

/// Pairs each key of the first half with its mirror image, and counts the pairs that fall.
#[kernel]
pub fn count_falling(keys: View<u32>, falling: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < keys.len() / 2 && keys.get(i) > keys.get(keys.len() - 1 - i) {
        falling.atomic_add(0, 1);
    }
}

/// For one thread: has the `if` node run when most of the `pairs` fall.
#[kernel]
pub fn choose(falling: View<u32>, pairs: u32, backwards: Condition) {
    backwards.set(2 * falling.get(0) > pairs);
}

/// Reverses `keys`, and counts itself in `reversals[0]`.
#[kernel]
pub fn reverse(keys: ViewMut<u32>, reversals: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < keys.len() / 2 {
        swap(keys, i, keys.len() - 1 - i);
    }
    if i == 0 {
        reversals.set(0, reversals.get(0) + 1);
    }
}

/// Puts in order each pair of neighbours, from `first` on, and counts the swaps. No two pairs share a
/// key, so it takes one launch from 0 and one from 1 to compare all neighbours.
#[kernel]
pub fn order_pairs(keys: ViewMut<u32>, first: usize, swaps: ViewMut<u32>) {
    let i = first + 2 * thread::index_1d();
    if i + 1 < keys.len() && keys.get(i) > keys.get(i + 1) {
        swap(keys, i, i + 1);
        swaps.atomic_add(0, 1);
    }
}

/// For one thread: counts a trip, and has the `while` node make another if this one swapped any keys.
///
/// The host cannot break into the loop, so it also ends after `most_trips`, whatever the data.
#[kernel]
pub fn go_on(swaps: View<u32>, trips: ViewMut<u32>, most_trips: u32, again: Condition) {
    trips.set(0, trips.get(0) + 1);
    again.set(swaps.get(0) > 0 && trips.get(0) < most_trips);
}

#[inline(always)]
fn swap(keys: ViewMut<u32>, i: usize, j: usize) {
    let key = keys.get(i);
    keys.set(i, keys.get(j));
    keys.set(j, key);
}
