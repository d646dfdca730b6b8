//! Kernels that would fall into each known trap of rustc's GPU back end. `ptx_builder`'s tests read
//! their PTX.
#![no_std]

pub mod unmarked;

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

/// Remainders in each of the shapes that LLVM gives them.
#[kernel]
pub fn remainders(out: ViewMut<[f32; 8]>, wide: ViewMut<f64>, x: f32, y: f32) {
    out.set(0, [x % y, -x % y, x % -y, x % 0.1, x % 0.5, -x % 0.5, x % 0.25, 1.0 % y]);
    wide.set(0, wide.get(0) % wide.get(1));
}

/// Remainders that LLVM leaves no `fma` of.
#[kernel]
pub fn simplified_remainders(out: ViewMut<[f32; 3]>, x: f32, y: f32) {
    out.set(0, [x % 1.0, y % -1.0, -0.0 % y]);
}

/// The same steps as a remainder, which must stay as they are written.
#[kernel]
pub fn remainder_by_hand(out: ViewMut<f32>, x: f32, y: f32) {
    out.set(0, math::fma(-math::trunc(x / y), y, x));
    out.set(1, math::fma(-f32::from((x / y) as u8), y, x));
}

/// Operations that wrap for the lowest integer, and 16-bit minima and maxima.
#[kernel]
pub fn lowest_integers(short: ViewMut<[i16; 3]>, int: ViewMut<i32>, long: ViewMut<i64>) {
    let [a, b, c] = short.get(0);
    short.set(0, [a.wrapping_neg(), b.wrapping_abs(), c.wrapping_sub(a)]);
    short.set(1, [a.min(0), b.max(c), (a as u16).min(40_000) as i16]);
    int.set(0, int.get(0).wrapping_abs());
    long.set(0, long.get(0).wrapping_abs());
}

/// Two offsets whose distance looks constant, until one of them wraps.
#[kernel]
pub fn wrapping_offsets(out: ViewMut<u32>, flag: bool, offset: i8) {
    let middle = out.slice(128..256).as_ptr();
    // SAFETY: `out` has 128 elements on both sides of the middle.
    unsafe {
        middle.sub(flag.into()).write_volatile(1);
        middle.sub((!flag).into()).write_volatile(2);
        middle.offset(offset.into()).write_volatile(3);
        middle.offset(offset.wrapping_add(100).into()).write_volatile(4);
    }
}

/// Needs `memcmp`, and the casts that the back end has no instructions for.
#[kernel]
pub fn builtins(words: View<[u32; 5]>, out: ViewMut<f64>, x: f64) {
    let same = core::hint::black_box(words.get(0)) == words.get(1);
    out.set(0, ((x as u128 + u128::from(same)) / (x as f32 as i128 as u128 | 1)) as f64);
}

/// Updates one of `core`'s atomics.
#[kernel]
pub fn core_atomic(out: ViewMut<u32>) {
    static COUNT: core::sync::atomic::AtomicU32 = core::sync::atomic::AtomicU32::new(0);
    out.set(0, COUNT.fetch_add(1, core::sync::atomic::Ordering::SeqCst));
}

/// Another thread may change the index between a first load of it and a second.
#[kernel]
pub fn racy_index(indices: ViewMut<u32>, out: ViewMut<u32>) {
    out.set(indices.get(0), 1);
}
