//! Atomics and fences.

use core::sync::atomic::{AtomicUsize, Ordering};

use simt::float::F16x2;
use simt::prelude::*;
use simt::space::Writable;
use simt::{Atomic, AtomicInteger};

/// The elements that each kernel here updates, one for each operation.
pub const CELLS: usize = 9;

/// Add, an add made of compare-and-swap, an exchange whose old values go to cell 3, min and max.
fn arithmetic<T: Atomic + PartialEq>(cells: View<T, impl Writable>, value: T, add: fn(T, T) -> T) {
    cells.atomic_add(0, value);
    let mut seen = cells.atomic_load(1);
    while let old = cells.atomic_compare_exchange(1, seen, add(seen, value))
        && old != seen
    {
        seen = old;
    }
    cells.atomic_add(3, cells.atomic_exchange(2, value));
    cells.atomic_min(4, value);
    cells.atomic_max(5, value);
}

fn bitwise<T: AtomicInteger>(cells: View<T, impl Writable>, value: T) {
    cells.atomic_and(6, value);
    cells.atomic_or(7, value);
    cells.atomic_xor(8, value);
}

/// Defines a kernel of one block that applies each of `values` to `global` and to a shared copy of
/// `shared`, which it then writes back.
macro_rules! all_atomics {
    ($name:ident, $type:ty, $add:expr $(, $more:ident)?) => {
        #[doc = concat!("Every atomic on `", stringify!($type), "`, in global and in shared memory.")]
        #[kernel]
        pub fn $name(values: View<$type>, global: ViewMut<$type>, copy: ViewMut<$type>) {
            let shared = shared_array![$type; CELLS];
            let t = thread::index_1d();
            if t < CELLS {
                shared.atomic_store(t, copy.get(t));
            }
            thread::sync_threads();
            arithmetic(global, values.get(t), $add);
            arithmetic(shared, values.get(t), $add);
            $($more(global, values.get(t));
            $more(shared, values.get(t));)?
            thread::sync_threads();
            if t < CELLS {
                copy.atomic_store(t, shared.get(t));
            }
        }
    };
}

all_atomics!(atomics_u32, u32, u32::wrapping_add, bitwise);
all_atomics!(atomics_i32, i32, i32::wrapping_add, bitwise);
all_atomics!(atomics_u64, u64, u64::wrapping_add, bitwise);
all_atomics!(atomics_i64, i64, i64::wrapping_add, bitwise);
all_atomics!(atomics_f32, f32, |a, b| a + b);
all_atomics!(atomics_f64, f64, |a, b| a + b);

/// Each thread offers one value as the minimum and as the maximum of its pair of cells, and keeps
/// what they were.
#[kernel]
pub fn float_extremes(values: View<f32>, cells: ViewMut<[f32; 2]>, old: ViewMut<[f32; 2]>) {
    let t = thread::index_1d();
    let pair = cells.row(t);
    old.set(t, [pair.atomic_min(0, values.get(t)), pair.atomic_max(1, values.get(t))]);
}

/// Each thread adds a pair of halves, in global and in shared memory.
#[kernel]
pub fn half_sums(totals: ViewMut<F16x2>) {
    let shared = shared_array![F16x2; 1];
    let step = F16x2::from_f32([1.0, -0.25]);
    if thread::index_1d() == 0 {
        shared.set(0, F16x2::default());
    }
    thread::sync_threads();
    totals.atomic_add(0, step);
    shared.atomic_add(0, step);
    thread::sync_threads();
    if thread::index_1d() == 0 {
        totals.set(1, shared.get(0));
    }
}

/// Each thread takes a ticket from one of `core`'s atomics, and marks it.
#[kernel]
pub fn core_tickets(marks: ViewMut<u32>) {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    marks.atomic_add(NEXT.fetch_add(1, Ordering::AcqRel) % marks.len(), 1);
}

/// Each thread takes a ticket and writes its index there.
#[kernel]
pub fn tickets(counter: ViewMut<u32>, holders: ViewMut<u32>) {
    holders.set(counter.atomic_add(0, 1), thread::index_1d() as u32);
}

/// Each block waits for the one before, adds its own number to that one's total, and passes it on.
#[kernel]
pub fn relay(ready: ViewMut<u32>, totals: ViewMut<u32>) {
    let block = thread::block_idx_x();
    let mut total = block;
    if block > 0 {
        while ready.atomic_load(block - 1) == 0 {}
        thread::device_fence();
        total += totals.get(block - 1);
    }
    totals.set(block, total);
    thread::system_fence();
    ready.atomic_store(block, 1);
}

/// The first warp waits for a value from the second, with a flag and no barrier.
#[kernel]
pub fn hand_over(out: ViewMut<u32>) {
    let flag = shared_array![u32; 1];
    let value = shared_array![u32; 1];
    let t = thread::thread_idx_x();
    if t == 0 {
        flag.set(0, 0);
    }
    thread::sync_threads();
    if t == warp::SIZE {
        value.set(0, 42);
        thread::block_fence();
        flag.atomic_store(0, 1);
    } else if t < warp::SIZE {
        while flag.atomic_load(0) == 0 {}
        thread::block_fence();
        out.set(t, value.get(0) + t);
    }
}

/// A warp of block 0 hands a value from each lane to a warp of block 1. One lane on each side uses
/// the flag, and `sync_warp` passes the order on. With `all_fence` not zero, every writer fences too.
#[kernel]
pub fn warp_hand_over(all_fence: u32, flag: ViewMut<u32>, data: ViewMut<u32>, out: ViewMut<u32>) {
    let lane = warp::lane_id();
    if thread::block_idx_x() == 0 {
        data.set(lane, 42 + lane);
        if all_fence != 0 {
            thread::device_fence();
        }
        warp::sync_warp(warp::FULL_MASK);
        if lane == 0 {
            thread::device_fence();
            flag.atomic_store(0, 1);
        }
    } else {
        if lane == 0 {
            while flag.atomic_load(0) == 0 {}
            thread::device_fence();
        }
        warp::sync_warp(warp::FULL_MASK);
        out.set(lane, data.get(warp::SIZE - 1 - lane));
    }
}

/// Every thread adds its index to `cells[1]`. The block with the last ticket, from `cells[0]`, reads
/// the sum and resets the tickets with plain accesses.
#[kernel]
pub fn last_block(cells: ViewMut<u32>) {
    cells.atomic_add(1, thread::index_1d() as u32);
    thread::sync_threads();
    if thread::thread_idx_x() == 0 {
        thread::device_fence();
        if cells.atomic_add(0, 1) == thread::grid_dim_x() - 1 {
            thread::device_fence();
            cells.set(2, cells.get(1));
            cells.set(0, 0);
        }
    }
}
