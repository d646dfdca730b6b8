//! Indices, barriers and the grid sync.

use simt::Dim3;
use simt::prelude::*;

fn rank(index: Dim3, size: Dim3) -> u32 {
    (index.z * size.y + index.y) * size.x + index.x
}

/// Writes the four built-in vectors and the lane.
#[kernel]
pub fn indices(out: ViewMut<[[u32; 3]; 5]>) {
    let size = thread::block_dim();
    let block = rank(thread::block_idx(), thread::grid_dim());
    out.set(
        block * size.x * size.y * size.z + rank(thread::thread_idx(), size),
        [
            [thread::thread_idx_x(), thread::thread_idx_y(), thread::thread_idx_z()],
            [thread::block_idx_x(), thread::block_idx_y(), thread::block_idx_z()],
            [thread::block_dim_x(), thread::block_dim_y(), thread::block_dim_z()],
            [thread::grid_dim_x(), thread::grid_dim_y(), thread::grid_dim_z()],
            [warp::lane_id(); 3],
        ],
    );
}

/// Passes values round the first `stay` threads of each block, `rounds` times. The others leave.
#[kernel]
pub fn ring(stay: u32, rounds: u32, out: ViewMut<u32>) {
    let ring = shared_array![u32; 1024];
    let t = thread::thread_idx_x();
    if t >= stay {
        return;
    }
    let mut value = thread::index_1d() as u32;
    for _ in 0..rounds {
        ring.set(t, value);
        thread::sync_threads();
        value = ring.get((t + 1) % stay);
        thread::sync_threads();
    }
    out.set(thread::block_idx_x() * stay + t, value);
}

/// Counts the multiples of 3 among each block's indices.
#[kernel]
pub fn count(out: ViewMut<u32>) {
    out.set(thread::index_1d(), thread::sync_threads_count(thread::index_1d().is_multiple_of(3)));
}

/// Passes values round the whole grid, a block and one thread at a time, `rounds` times.
#[kernel]
pub fn grid_ring(rounds: u32, ring: ViewMut<u32>) {
    let i = thread::index_1d();
    let mut value = i as u32;
    for _ in 0..rounds {
        ring.set(i, value);
        grid::sync();
        value = ring.get((i + thread::block_dim_x() as usize + 1) % thread::count_1d());
        grid::sync();
    }
    ring.set(i, value);
}

/// Writes the fused product and sum, and the square root, in both precisions.
#[kernel]
pub fn arithmetic(input: View<[f64; 3]>, out: ViewMut<[f64; 4]>) {
    let [a, b, c] = input.get(thread::index_1d());
    let narrow = [math::fma(a as f32, b as f32, c as f32), math::sqrt(a as f32)];
    out.set(
        thread::index_1d(),
        [math::fma(a, b, c), math::sqrt(a), narrow[0].into(), narrow[1].into()],
    );
}
