//! Kernels that are kept off a GPU: most would spin there for ever, or launch grids, which only one of
//! compute-sanitizer's tools can follow. An arrow marks the lines that the report names.

use kernels::add_one;
use simt::prelude::*;

/// Only one block reaches the grid sync.
#[kernel]
pub(crate) fn grid_sync(_: ViewMut<u32>) {
    if thread::block_idx_x() == 1 {
        grid::sync(); // <-
    }
}

/// Thread 0 waits for a flag that is set only after the barrier.
#[kernel]
pub(crate) fn spin_before_barrier(out: ViewMut<u32>) {
    if thread::thread_idx_x() == 0 {
        while out.atomic_load(0) == 0 {} // <-
    }
    thread::sync_threads(); // <-
    out.atomic_store(0, 1);
}

/// The lock is never released.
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

/// A child grid uses what another thread of its parent writes.
#[kernel]
pub(crate) fn race_with_child(out: ViewMut<u32>) {
    match thread::index_1d() {
        // SAFETY: none. No barrier puts the other thread's write before this.
        63 => _ = unsafe { add_one().launch(LaunchConfig::new(1, 8), (out,)) },
        5 => out.set(5, 42), // <-
        _ => {}
    }
}

/// Two child grids update the same memory.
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
