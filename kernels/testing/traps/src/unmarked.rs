//! Kernels that use a primitive of a later SM, and do not say so with `min_sm`.

use simt::float::{Bf16x2, F16x2};
use simt::prelude::*;
use simt::simd::U8x4;

/// Needs sm_53.
#[kernel]
pub fn half_product(pairs: ViewMut<F16x2>) {
    pairs.set(0, pairs.get(0) * pairs.get(1));
}

/// Needs sm_60, in a function that it calls.
#[kernel]
pub fn double_sum(total: ViewMut<f64>) {
    add_one(total);
}

#[inline(never)]
fn add_one(total: ViewMut<f64>) {
    total.atomic_add(0, 1.0);
}

/// Needs sm_60.
#[kernel]
pub fn half_sum(total: ViewMut<F16x2>, value: F16x2) {
    total.atomic_add(0, value);
}

/// Needs sm_60.
#[kernel]
pub fn system_maximum(largest: ViewMut<u32>) {
    largest.system_wide().atomic_max(0, 1);
}

/// Needs sm_61.
#[kernel]
pub fn byte_product(out: ViewMut<u32>, bytes: U8x4) {
    out.set(0, bytes.dot(bytes, 0));
}

/// Needs sm_70.
#[kernel]
pub fn matching(out: ViewMut<u32>) {
    out.set(0, warp::match_any(warp::FULL_MASK, out.get(warp::lane_id())));
}

/// Needs sm_80.
#[kernel]
pub fn brain_product(pairs: ViewMut<Bf16x2>) {
    pairs.set(0, pairs.get(0) * pairs.get(1));
}

/// Needs sm_90.
#[kernel(gpu_only)]
pub fn cluster_rank(out: ViewMut<u32>) {
    out.set(0, simt::hopper::cluster::rank());
}

/// Needs sm_90, for its attribute alone.
#[kernel(cluster = 2)]
pub fn in_clusters() {}
