//! One bug in each kernel. An arrow marks the lines that the report names.
#![no_std]

use core::hint::black_box;

use simt::prelude::*;

/// The last thread writes past the end.
#[kernel]
pub fn global_overrun(out: ViewMut<u32>) {
    out.set(thread::index_1d() + 1, 0); // <-
}

/// The tile is one element short.
#[kernel]
pub fn shared_overrun(_: ViewMut<u32>) {
    let tile = shared_array![u32; 63];
    tile.set(thread::thread_idx_x(), 0); // <-
}

/// The last thread reads past the end through a pointer, which nothing checks.
#[kernel]
pub fn pointer_overrun(out: ViewMut<u32>) {
    // SAFETY: none. The buffer has no element for the last thread.
    _ = unsafe { out.as_ptr().wrapping_add(thread::index_1d()).read_volatile() };
}

/// Thread 70 divides by zero.
#[kernel]
pub fn panic(out: ViewMut<u32>) {
    let divisor = thread::index_1d().abs_diff(70);
    out.set(thread::index_1d(), (100 / divisor) as u32); // <-
}

/// Only 16 threads of the block reach the barrier.
#[kernel]
pub fn skipped_barrier(out: ViewMut<u32>) {
    if thread::thread_idx_x() < 16 {
        thread::sync_threads(); // <-
    }
    out.set(thread::index_1d(), 0);
}

/// The block's threads wait at two different barriers.
#[kernel]
pub fn two_barriers(out: ViewMut<u32>) {
    if thread::thread_idx_x() < 16 {
        out.set(thread::index_1d(), 0);
        thread::sync_threads(); // <-
    } else {
        thread::sync_threads(); // <-
    }
}

/// The mask names a lane that does not vote.
#[kernel]
pub fn absent_lane(out: ViewMut<u32>) {
    if warp::lane_id() != 7 {
        out.set(thread::index_1d(), warp::ballot(warp::FULL_MASK, true)); // <-
    }
}

/// Each thread frees its allocation twice.
#[kernel]
pub fn heap_double_free(_: ViewMut<u32>) {
    // Without `black_box`, the compiler drops an allocation that nothing uses, and the bug with it.
    let pointer = black_box(heap::alloc::<u32>(1).unwrap_or(DevicePtr::null()));
    for _ in 0..2 {
        // SAFETY: none. The second time round is the bug.
        unsafe { heap::free(pointer) }; // <-
    }
}

/// No barrier stands between the write and the read.
#[kernel]
pub fn shared_race(out: ViewMut<u32>) {
    let tile = shared_array![u32; 64];
    let t = thread::thread_idx_x();
    tile.set(t, t); // <-
    out.set(thread::index_1d(), tile.get(63 - t)); // <-
}

/// No barrier stands between the read and the next write.
#[kernel]
pub fn overwrite_race(out: ViewMut<u32>) {
    let tile = shared_array![u32; 64];
    let t = thread::thread_idx_x();
    tile.set(t, t);
    thread::sync_threads();
    out.set(thread::index_1d(), tile.get(0)); // <-
    if t == 63 {
        tile.set(0, 1); // <-
    }
}

/// A shuffle does not order memory, as `sync_warp` would.
#[kernel]
pub fn warp_race(out: ViewMut<u32>) {
    let tile = shared_array![u32; 64];
    let t = thread::thread_idx_x();
    tile.set(t, t); // <-
    let other = warp::shuffle_xor(warp::FULL_MASK, t, 1, warp::SIZE);
    out.set(thread::index_1d(), tile.get(other)); // <-
}

/// Every block writes the same element.
#[kernel]
pub fn global_race(out: ViewMut<u32>) {
    if thread::thread_idx_x() == 0 {
        out.set(0, thread::block_idx_x()); // <-
    }
}

/// No fence puts the data before its flag.
#[kernel]
pub fn missing_fence(out: ViewMut<u32>) {
    match thread::index_1d() {
        0 => {
            out.set(1, 42); // <-
            out.atomic_store(0, 1);
        }
        64 if out.atomic_load(0) == 1 => out.set(2, out.get(1)), // <-
        _ => {}
    }
}

/// It reads a buffer that nothing has written.
#[kernel]
pub fn unwritten_global(out: ViewMut<u32>) {
    out.set(thread::index_1d(), out.get(thread::index_1d()) / 2); // <-
}

/// Only block 0 fills its tile.
#[kernel]
pub fn unwritten_shared(out: ViewMut<u32>) {
    let tile = shared_array![u32; 64];
    let t = thread::thread_idx_x();
    if thread::block_idx_x() == 0 {
        tile.set(t, t);
    }
    thread::sync_threads();
    out.set(thread::index_1d(), tile.get(t)); // <-
}

/// It reads the total while other threads may still be adding.
#[kernel]
pub fn early_total(out: ViewMut<u32>) {
    out.atomic_add(0, 1); // <-
    if thread::index_1d() == thread::count_1d() - 1 {
        out.set(1, out.get(0)); // <-
    }
}

/// The same in shared memory.
#[kernel]
pub fn early_shared_total(out: ViewMut<u32>) {
    let total = shared_array![u32; 1];
    let t = thread::thread_idx_x();
    if t == 0 {
        total.set(0, 0);
    }
    thread::sync_threads();
    total.atomic_add(0, 1); // <-
    if t == 63 {
        out.set(thread::block_idx_x(), total.get(0)); // <-
    }
}

/// The reader has touched another atomic than the writer, which orders nothing.
#[kernel]
pub fn wrong_flag(out: ViewMut<u32>) {
    let value = shared_array![u32; 1];
    let t = thread::thread_idx_x();
    if t == 0 {
        value.set(0, 1); // <-
        thread::device_fence();
        out.atomic_add(0, 1);
    } else {
        out.atomic_add(9, 1);
    }
    if t == 63 {
        out.set(1 + thread::block_idx_x(), value.get(0)); // <-
    }
}

/// It waits for a flag with plain reads, where it needs atomic ones.
#[kernel]
pub fn plain_spin(out: ViewMut<u32>) {
    match thread::index_1d() {
        0 => while out.get(0) == 0 {}, // <-
        32 => out.set(0, 1),           // <-
        _ => {}
    }
}

/// The blocks wait at two different grid syncs.
#[kernel]
pub fn two_grid_syncs(out: ViewMut<u32>) {
    if thread::block_idx_x() == 0 {
        out.set(thread::index_1d(), 0);
        grid::sync(); // <-
    } else {
        grid::sync(); // <-
    }
}

/// It loads 16 bytes from an address that is 4 past a multiple of 16.
#[kernel]
pub fn misaligned_vector(out: ViewMut<u32>) {
    let second = out.slice(1..out.len()).as_ptr();
    // SAFETY: none. A `Vec4` needs 16 bytes of alignment.
    let quads = unsafe { View::<Vec4<u32>>::from_raw_parts(second.cast(), 1) }; // <-
    out.set(64, quads.get(0).0.into_iter().fold(0, u32::wrapping_add));
}

/// Lanes 12 to 15 read lanes that take no part.
#[kernel]
pub fn shuffle_outside_mask(out: ViewMut<u32>) {
    let lane = warp::lane_id();
    if lane < 16 {
        out.set(thread::index_1d(), warp::shuffle_down(0xffff, lane, 4, warp::SIZE)); // <-
    }
}

/// It adds to a counter that was never zeroed.
#[kernel]
pub fn unwritten_atomic(out: ViewMut<u32>) {
    out.atomic_add(0, 1); // <-
}

/// The recursion has no end for an odd thread.
#[kernel]
pub fn runaway_recursion(out: ViewMut<u32>) {
    // It steps over 0 if it starts from an odd number.
    fn count_down(from: u32) -> u32 {
        if from == 0 { 0 } else { black_box(count_down(from.wrapping_sub(2))) + 1 }
    }
    out.set(thread::index_1d(), count_down(thread::thread_idx_x()));
}

/// This one is right by itself.
#[kernel]
pub fn add_one(values: ViewMut<u32>) {
    values.set(thread::index_1d(), values.get(thread::index_1d()) + 1); // <-
}

/// This one is right by itself.
#[kernel]
pub fn fill(out: ViewMut<u32>, first: usize) {
    out.set(first + thread::index_1d(), 42); // <-
}

/// This one is right.
#[kernel]
pub fn use_heap() {
    if let Some(pointer) = black_box(heap::alloc::<u32>(1)) {
        // SAFETY: it has just been allocated.
        unsafe { heap::free(pointer) };
    }
}

/// This one is right.
#[kernel]
pub fn copy(from: View<u32>, to: ViewMut<u32>) {
    to.set(thread::index_1d(), from.get(thread::index_1d()));
}
