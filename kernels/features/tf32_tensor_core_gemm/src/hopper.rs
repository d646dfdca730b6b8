//! The kernel for sm_90a, in which TMA fills shared memory and `wgmma` reads it. [`gemm::hopper`] says how.

use gemm::Shape;
pub use gemm::hopper::{TILE_LINES, config};
use simt::float::Tf32;
use simt::hopper::tensor_copy::TensorMap;
use simt::prelude::*;

simt::constant! {
    /// The tensor maps of A and of B, which tell TMA where each matrix is and how to cut it into tiles.
    pub static FACTORS: [TensorMap; 2];
}

/// Computes all of D.
///
/// # Safety
///
/// [`FACTORS`] holds the tensor maps of `a` and `b`, with tiles of [`TILE_LINES`] lines, and the launch
/// is a [`config`].
#[kernel(min_sm = "90a", gpu_only, max_threads = gemm::hopper::THREADS, min_blocks = 1, cluster = gemm::hopper::PAIR)]
pub unsafe fn warpgroups(
    a: View<Tf32>,
    b: View<Tf32>,
    c: View<f32>,
    d: ViewMut<f32>,
    shape: Shape,
    scales: [f32; 2],
) {
    let cells = shared_array![u64; gemm::hopper::BARRIERS];
    let product = gemm::Product { a, b, c, d, shape, scales };
    // SAFETY: the contract is this kernel's own, and nothing else uses `cells`.
    unsafe { gemm::hopper::take_part(product, FACTORS.view(), cells) };
}
