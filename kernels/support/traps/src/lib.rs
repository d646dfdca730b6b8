//! Kernels that would fall into each known trap of rustc's GPU back end. `ptx_builder`'s tests read
//! their PTX.
#![no_std]

use simt::prelude::*;

/// The same test on both sides of a barrier invites jump threading.
#[kernel]
pub fn barrier_between_branches(out: ViewMut<u32>, n: u32) {
    let value = (thread::thread_idx_x() < n).then(|| out.get(0));
    thread::sync_threads();
    if let Some(value) = value {
        out.set(1, value);
    }
}

/// A loop invites unrolling and unswitching too.
#[kernel]
pub fn barrier_in_loop(out: ViewMut<u32>, rounds: u32) {
    let first = thread::thread_idx_x() == 0;
    for round in 0..rounds {
        if first {
            out.set(0, round);
        }
        thread::sync_threads();
        if first {
            out.set(1, round);
        }
    }
}

/// Results that only one branch uses invite sinking the collectives into it.
#[kernel(min_sm = 70)]
pub fn collectives_before_branch(out: ViewMut<[u32; 3]>) {
    let lane = warp::lane_id();
    let same = warp::match_all(warp::FULL_MASK, lane).into();
    let results = [
        same,
        warp::ballot(warp::FULL_MASK, lane > 3),
        warp::shuffle_xor(warp::FULL_MASK, lane, 1, warp::SIZE),
    ];
    if lane == 0 {
        out.set(0, results);
    }
}

/// Goes through every kind of memory.
#[kernel]
pub fn address_spaces(input: View<Vec4<f32>>, out: ViewMut<Vec4<f32>>) {
    let (tile, t) = (shared_array![Vec4<f32>; 64], thread::thread_idx_x());
    tile.set(t, input.get(t));
    thread::sync_threads();
    out.set(t, tile.get(63 - t));
}

/// Copies a struct whole, which invites a `memcpy`.
#[kernel]
pub fn whole_struct(input: View<Vec4<f32>>, out: ViewMut<Vec4<f32>>) {
    out.set(thread::index_1d(), input.get(thread::index_1d()));
}

simt::constant! {
    static FACTOR: [u32; 1];
}

/// Reads constant memory after a grid sync.
#[kernel]
pub fn constant_after_grid_sync(out: ViewMut<u32>) {
    grid::sync();
    out.set(0, FACTOR.view().get(0));
}

/// Publishes a value.
#[kernel]
pub fn release(data: ViewMut<u32>, flags: ViewMut<u32>) {
    data.set(0, 1);
    thread::device_fence();
    flags.atomic_max(0, 1);
    flags.atomic_store(1, 1);
}

/// Keeps 48 sums, which stay in registers only if their loop is unrolled.
#[kernel(max_threads = 128, min_blocks = 3)]
pub fn accumulate(input: View<[f32; 48]>, out: ViewMut<[f32; 48]>, factor: f32) {
    let mut sums = [0.0; 48];
    for step in 0..input.len() {
        unroll!(for k in 0..48 {
            sums[k] = math::fma(input.row(step).get(k), factor, sums[k]);
        });
    }
    out.set(thread::index_1d(), sums);
}

/// The line of the panic in [`panics`].
pub const PANIC_LINE: u32 = line!() + 5;

/// Panics.
#[kernel]
pub fn panics(n: u32) {
    assert!(n != 7, "seven");
}

/// Needs Hopper's own instructions.
#[kernel(min_sm = "90a", gpu_only)]
pub fn hopper_only() {
    // SAFETY: with no matrix product in flight, the fence does nothing.
    unsafe { core::arch::asm!("wgmma.fence.sync.aligned;") };
}
