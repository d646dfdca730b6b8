//! `D = A × B` in the fastest way that each generation has. The `gemm` crate says how the matrices lie.

use gemm::{Product, Shape};
use simt::float::F16;
use simt::hopper::tensor_copy::TensorMap;
use simt::prelude::*;

use crate::patterns::add_to_tally;

/// The fragments across a warp's tile.
pub const WIDE: usize = 4;

simt::constant! {
    /// The tensor maps of A and of B, for [`warpgroups`].
    pub static FACTORS: [TensorMap; 2];
}

/// For sm_90a.
///
/// # Safety
///
/// [`FACTORS`] holds the tensor maps of `a` and `b`, and the launch is a [`gemm::hopper::config`].
#[kernel(min_sm = "90a", gpu_only, max_threads = gemm::hopper::THREADS, min_blocks = 1, cluster = gemm::hopper::PAIR)]
pub unsafe fn warpgroups(
    a: View<F16>,
    b: View<F16>,
    unused: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
) {
    let cells = shared_array![u64; gemm::hopper::BARRIERS];
    // SAFETY: the contract is this kernel's own, and nothing else uses `cells`.
    unsafe { gemm::hopper::take_part(product(a, b, unused, d, shape), FACTORS.view(), cells) };
}

/// From sm_80 on.
#[kernel(min_sm = 80, max_threads = gemm::THREADS, min_blocks = 1)]
pub fn pipelined(a: View<F16>, b: View<F16>, unused: View<f32>, d: ViewMut<f32>, shape: Shape) {
    gemm::pipelined::<_, WIDE>(product(a, b, unused, d, shape));
}

/// For sm_75.
#[kernel(min_sm = 75, max_threads = gemm::THREADS)]
pub fn staged(a: View<F16>, b: View<F16>, unused: View<f32>, d: ViewMut<f32>, shape: Shape) {
    gemm::staged::<_, WIDE>(product(a, b, unused, d, shape));
}

/// For older GPUs, with no tensor cores. Each thread computes one element.
#[kernel]
pub fn scalar(a: View<F16>, b: View<F16>, _unused: View<f32>, d: ViewMut<f32>, shape: Shape) {
    let [column, row] = thread::index_2d().map(|index| index as usize);
    let depth = shape.depth as usize;
    let term = |k| a.get(row * depth + k).to_f32() * b.get(column * depth + k).to_f32();
    d.set(row * shape.columns as usize + column, (0..depth).map(term).sum());
}

/// With a beta of 0, nothing reads `c`.
#[inline(always)]
fn product(
    a: View<F16>,
    b: View<F16>,
    c: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
) -> Product<F16> {
    Product { a, b, c, d, shape, scales: [1.0, 0.0] }
}

/// Adds the elements of `d` that differ from `expected` to `tally`.
#[kernel]
pub fn compare(d: View<f32>, expected: View<f32>, tally: ViewMut<u64>) {
    let difference = |i| u64::from(d.get(i).to_bits() ^ expected.get(i).to_bits());
    add_to_tally(thread::grid_stride(d.len()).map(difference), tally);
}
