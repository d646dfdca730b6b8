//! Arrive-wait barriers and asynchronous copies.

use simt::prelude::*;
use simt::{Barrier, Pipeline};

/// The threads of each block here.
pub const THREADS: u32 = 96;

/// Two words that move as one.
#[derive(Clone, Copy, Element)]
#[repr(C, align(8))]
struct Pair([u32; 2]);

/// Passes each thread's number `rounds` places along a ring, with a barrier for each direction.
#[kernel(min_sm = 70)]
pub fn split_ring(rounds: u32, out: ViewMut<u32>) {
    let ring = shared_array![u32; THREADS as usize];
    let cells = shared_array![u64; 2];
    let t = thread::thread_idx_x();
    let written = Barrier::new(cells, 0);
    let read = Barrier::new(cells, 1);
    if t == 0 {
        written.init(THREADS);
        read.init(THREADS);
    }
    thread::sync_threads();
    let mut value = t;
    for _ in 0..rounds {
        ring.set(t, value);
        written.arrive_and_wait();
        value = ring.get((t + 33) % THREADS);
        let arrival = read.arrive();
        out.set(t, value);
        read.wait(arrival);
    }
}

/// The first warp copies `input` in rows of 32, and the other two each add up a mirrored column.
#[kernel(min_sm = 70)]
pub fn producer(input: View<u32>, sums: ViewMut<u32>) {
    let row = shared_array![u32; 32];
    let cells = shared_array![u64; 2];
    let t = thread::thread_idx_x();
    let full = Barrier::new(cells, 0);
    let empty = Barrier::new(cells, 1);
    if t == 0 {
        full.init(32);
        empty.init(THREADS - 32);
    }
    thread::sync_threads();
    let mut copies = Pipeline::default();
    let mut sum = 0;
    for number in 0..input.len() as u32 / 32 {
        if t < 32 {
            copies.copy(row, t, input, number * 32 + t);
            copies.hold(full);
            full.arrive();
            empty.wait_for_phase(number);
        } else {
            full.wait_for_phase(number);
            sum += row.get(31 - t % 32);
            empty.arrive();
        }
    }
    sums.set(t, sum);
}

/// Copies 4, 8 and 16 bytes in a batch each, and reads a neighbour's as soon as each has landed.
#[kernel]
pub fn batches(input: View<Vec4<u32>>, out: ViewMut<[u32; 3]>) {
    let narrow = shared_array![u32; THREADS as usize];
    let middle = shared_array![Pair; THREADS as usize];
    let wide = shared_array![Vec4<u32>; THREADS as usize];
    let (Some(words), Some(pairs)) = (input.cast(), input.cast()) else { return };
    let t = thread::thread_idx_x();
    let mut copies = Pipeline::default();
    copies.copy(narrow, t, words, t);
    copies.commit();
    copies.copy(middle, t, pairs, t);
    copies.commit();
    copies.copy(wide, t, input, t);
    copies.commit();

    let other = THREADS - 1 - t;
    copies.wait::<2>();
    thread::sync_threads();
    let first = narrow.get(other);
    copies.wait::<1>();
    thread::sync_threads();
    let second = middle.get(other).0[1];
    copies.wait::<0>();
    thread::sync_threads();
    out.set(t, [first, second, wide.get(other).0[3]]);
}
