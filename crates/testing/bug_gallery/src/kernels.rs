//! One bug in each kernel. An arrow marks the lines that the report names.

use simt::prelude::*;

#[kernel]
pub(crate) fn global_overrun(out: ViewMut<u32>) {
    out.set(thread::index_1d() + 1, 0); // <-
}

#[kernel]
pub(crate) fn shared_overrun(_: ViewMut<u32>) {
    let tile = shared_array![u32; 63];
    tile.set(thread::thread_idx_x(), 0); // <-
}

#[kernel]
pub(crate) fn panic(out: ViewMut<u32>) {
    let divisor = thread::index_1d().abs_diff(70);
    out.set(thread::index_1d(), (100 / divisor) as u32); // <-
}

#[kernel]
pub(crate) fn skipped_barrier(out: ViewMut<u32>) {
    if thread::thread_idx_x() < 16 {
        thread::sync_threads(); // <-
    }
    out.set(thread::index_1d(), 0);
}

#[kernel]
pub(crate) fn two_barriers(out: ViewMut<u32>) {
    if thread::thread_idx_x() < 16 {
        out.set(thread::index_1d(), 0);
        thread::sync_threads(); // <-
    } else {
        thread::sync_threads(); // <-
    }
}

#[kernel]
pub(crate) fn absent_lane(out: ViewMut<u32>) {
    if warp::lane_id() != 7 {
        out.set(thread::index_1d(), warp::ballot(warp::FULL_MASK, true)); // <-
    }
}

#[kernel]
pub(crate) fn grid_sync(_: ViewMut<u32>) {
    if thread::block_idx_x() == 1 {
        grid::sync(); // <-
    }
}

#[kernel]
pub(crate) fn heap_double_free(_: ViewMut<u32>) {
    let pointer = heap::alloc::<u32>(1).unwrap_or(DevicePtr::null());
    for _ in 0..2 {
        // SAFETY: none. The second time round is the bug.
        unsafe { heap::free(pointer) }; // <-
    }
}

#[kernel]
pub(crate) fn shared_race(out: ViewMut<u32>) {
    let tile = shared_array![u32; 64];
    let t = thread::thread_idx_x();
    tile.set(t, t); // <-
    out.set(thread::index_1d(), tile.get(63 - t)); // <-
}

#[kernel]
pub(crate) fn overwrite_race(out: ViewMut<u32>) {
    let tile = shared_array![u32; 64];
    let t = thread::thread_idx_x();
    tile.set(t, t);
    thread::sync_threads();
    out.set(thread::index_1d(), tile.get(0)); // <-
    if t == 63 {
        tile.set(0, 1); // <-
    }
}

#[kernel]
pub(crate) fn warp_race(out: ViewMut<u32>) {
    let tile = shared_array![u32; 64];
    let t = thread::thread_idx_x();
    tile.set(t, t); // <-
    let other = warp::shuffle_xor(warp::FULL_MASK, t, 1, warp::SIZE);
    out.set(thread::index_1d(), tile.get(other)); // <-
}

#[kernel]
pub(crate) fn global_race(out: ViewMut<u32>) {
    if thread::thread_idx_x() == 0 {
        out.set(0, thread::block_idx_x()); // <-
    }
}

#[kernel]
pub(crate) fn missing_fence(out: ViewMut<u32>) {
    match thread::index_1d() {
        0 => {
            out.set(1, 42); // <-
            out.atomic_store(0, 1);
        }
        64 if out.atomic_load(0) == 1 => out.set(2, out.get(1)), // <-
        _ => {}
    }
}

#[kernel]
pub(crate) fn unwritten_global(out: ViewMut<u32>) {
    out.set(thread::index_1d(), out.get(thread::index_1d()) / 2); // <-
}

#[kernel]
pub(crate) fn unwritten_shared(out: ViewMut<u32>) {
    let tile = shared_array![u32; 64];
    let t = thread::thread_idx_x();
    if thread::block_idx_x() == 0 {
        tile.set(t, t);
    }
    thread::sync_threads();
    out.set(thread::index_1d(), tile.get(t)); // <-
}

#[kernel]
pub(crate) fn early_total(out: ViewMut<u32>) {
    out.atomic_add(0, 1); // <-
    if thread::index_1d() == thread::count_1d() - 1 {
        out.set(1, out.get(0)); // <-
    }
}

#[kernel]
pub(crate) fn early_shared_total(out: ViewMut<u32>) {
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

#[kernel]
pub(crate) fn wrong_flag(out: ViewMut<u32>) {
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

#[kernel]
pub(crate) fn plain_spin(out: ViewMut<u32>) {
    match thread::index_1d() {
        0 => while out.get(0) == 0 {}, // <-
        32 => out.set(0, 1),           // <-
        _ => {}
    }
}

#[kernel]
pub(crate) fn spin_before_barrier(out: ViewMut<u32>) {
    if thread::thread_idx_x() == 0 {
        while out.atomic_load(0) == 0 {} // <-
    }
    thread::sync_threads(); // <-
    out.atomic_store(0, 1);
}

#[kernel]
pub(crate) fn kept_lock(out: ViewMut<u32>) {
    while out.atomic_exchange(0, 1) == 1 {} // <-
}

/// A barrier across the grid, made by hand. It needs every block to be resident.
#[kernel]
pub(crate) fn counting_barrier(out: ViewMut<u32>) {
    if thread::thread_idx_x() == 0 {
        out.atomic_add(0, 1);
        while out.atomic_load(0) < thread::grid_dim_x() {} // <-
    }
}

#[kernel]
pub(crate) fn two_grid_syncs(out: ViewMut<u32>) {
    if thread::block_idx_x() == 0 {
        out.set(thread::index_1d(), 0);
        grid::sync(); // <-
    } else {
        grid::sync(); // <-
    }
}

#[kernel]
pub(crate) fn misaligned_vector(out: ViewMut<u32>) {
    let second = out.slice(1..out.len()).as_ptr();
    // SAFETY: none. A `Vec4` needs 16 bytes of alignment.
    let quads = unsafe { View::<Vec4<u32>>::from_raw_parts(second.cast(), 1) }; // <-
    out.set(64, quads.get(0).0[0]);
}

#[kernel]
pub(crate) fn shuffle_outside_mask(out: ViewMut<u32>) {
    let lane = warp::lane_id();
    if lane < 16 {
        out.set(thread::index_1d(), warp::shuffle_down(0xffff, lane, 4, warp::SIZE)); // <-
    }
}

#[kernel]
pub(crate) fn unwritten_atomic(out: ViewMut<u32>) {
    out.atomic_add(0, 1); // <-
}

#[kernel]
pub(crate) fn runaway_recursion(out: ViewMut<u32>) {
    // It steps over 0 if it starts from an odd number.
    fn count_down(from: u32) -> u32 {
        if from == 0 { 0 } else { std::hint::black_box(count_down(from.wrapping_sub(2))) + 1 }
    }
    out.set(thread::index_1d(), count_down(thread::thread_idx_x()));
}

#[kernel]
pub(crate) fn race_with_child(out: ViewMut<u32>) {
    match thread::index_1d() {
        // SAFETY: none. No barrier puts the other thread's write before this.
        63 => _ = unsafe { add_one().launch(LaunchConfig::new(1, 8), (out,)) },
        5 => out.set(5, 42), // <-
        _ => {}
    }
}

#[kernel]
pub(crate) fn race_of_children(out: ViewMut<u32>) {
    if thread::thread_idx_x() == 0 {
        // SAFETY: none. Each block has a stream of its own, and both children get the same memory.
        _ = unsafe { add_one().launch(LaunchConfig::new(1, 8), (out,)) };
    }
}

/// This one is right: a barrier, a block's stream and a tail launch order everything.
#[kernel]
pub(crate) fn ordered_children(out: ViewMut<u32>) {
    out.set(thread::index_1d(), 42);
    thread::sync_threads();
    if thread::index_1d() == 0 {
        let block = LaunchConfig::new(1, 64);
        // SAFETY: the host keeps `out` until all of them have ended.
        unsafe {
            _ = add_one().launch_in(&simt::DeviceStream::TAIL, LaunchConfig::new(2, 64), (out,));
            _ = add_one().launch(block, (out,));
            _ = add_one().launch(block, (out,));
        }
    }
}

/// This one is right by itself.
#[kernel]
pub(crate) fn add_one(values: ViewMut<u32>) {
    values.set(thread::index_1d(), values.get(thread::index_1d()) + 1); // <-
}

/// This one is right by itself.
#[kernel]
pub(crate) fn fill(out: ViewMut<u32>, first: usize) {
    out.set(first + thread::index_1d(), 42); // <-
}

/// This one is right.
#[kernel]
pub(crate) fn use_heap() {
    // SAFETY: it has just been allocated.
    heap::alloc::<u32>(1).into_iter().for_each(|pointer| unsafe { heap::free(pointer) });
}

/// This one is right, if somebody sets the flag.
#[kernel]
pub(crate) fn wait_for_flag(flag: ViewMut<u32>) {
    while flag.atomic_load(0) == 0 {}
}

/// This one is right. It sets the flag when it has slept for longer than a spin may last.
#[kernel]
pub(crate) fn set_flag_late(flag: ViewMut<u32>) {
    std::thread::sleep(std::time::Duration::from_secs(4));
    flag.atomic_store(0, 1);
}

/// This one is right, with nearly all the local memory that CUDA allows a thread.
#[kernel]
pub(crate) fn large_local(out: ViewMut<u32>) {
    let local = std::hint::black_box([thread::thread_idx_x(); 127 << 10]);
    out.set(thread::index_1d(), local[thread::index_1d()]);
}

/// This one is right.
#[kernel]
pub(crate) fn copy(from: View<u32>, to: ViewMut<u32>) {
    to.set(thread::index_1d(), from.get(thread::index_1d()));
}
