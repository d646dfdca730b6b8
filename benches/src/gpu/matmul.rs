//! `matrix_mul`'s tiled kernel against the same in C++, and its tuned one against cuBLAS.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use cust::prelude::*;
use harness::{LaunchConfig, poisoned, sample};
use matrix_mul_kernels::{self as kernels, LARGE_TILE, LARGE_TILE_THREADS, Shape, TILE};
use rayon::prelude::*;
use simt::{Dim3, Kernel, View, ViewMut};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row, Size};
use crate::cublas::against_cublas;
use crate::data::{random, verify};

static MATMUL: Baseline = Baseline::new(include_str!("../../baselines/matmul.cu"), &[]);

type Product = fn() -> Kernel<(View<f32>, View<f32>, Shape, ViewMut<f32>)>;

/// Times our launch against a baseline, which takes the addresses of A, B and C.
type Race = fn(&Contest, Size, [u64; 3], &mut dyn FnMut() -> Result<()>) -> Result<Row>;

pub(crate) fn tiled(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("matrix_mul"), device, "the same in CUDA C++")?;
    compare(&contest, against_tiled, kernels::tiled, TILE, (TILE, TILE).into())
}

pub(crate) fn sgemm(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("matrix_mul"), device, "cuBLAS")?;
    let race: Race = |contest, size, matrices, ours| {
        against_cublas(contest, ("sgemm", "sgemm", size), matrices, ours)
    };
    compare(&contest, race, kernels::in_registers, LARGE_TILE, LARGE_TILE_THREADS.into())
}

fn against_tiled(
    contest: &Contest,
    size: Size,
    [a, b, c]: [u64; 3],
    ours: &mut dyn FnMut() -> Result<()>,
) -> Result<Row> {
    // SAFETY: this is its signature in the source.
    let baseline: unsafe extern "C" fn(u64, u64, u64, i32, *mut c_void) -> i32 =
        unsafe { MATMUL.function("tiled", &contest.gpu) }?;
    contest.time("matmul_tiled", size, ours, || {
        // SAFETY: each matrix has that side, and `time` waits for the stream.
        succeeded(unsafe { baseline(a, b, c, size.actual as i32, handle(&contest.stream)) })
    })
}

fn compare(
    contest: &Contest,
    race: Race,
    kernel: Product,
    tile: u32,
    block: Dim3,
) -> Result<Vec<Row>> {
    let kernel = contest.gpu.kernel(kernel)?;
    let size = contest.fit(4096, |side| 16 * side * side)?;
    let n = size.actual;
    let side = size.actual as u32;
    let [a, b] = [1, 2].map(|seed| {
        random::<f32>(n * n, seed).into_iter().map(|value| value - 0.5).collect::<Vec<_>>()
    });
    let device_a = DeviceBuffer::from_slice(&a)?;
    let device_b = DeviceBuffer::from_slice(&b)?;
    let mut ours = poisoned(n * n)?;
    let theirs = poisoned::<f32>(n * n)?;
    let config = LaunchConfig::new((side.div_ceil(tile), side.div_ceil(tile)), block);
    let shape = Shape { rows: side, depth: side, columns: side };
    let matrices = [address(&device_a), address(&device_b), address(&theirs)];
    let row = simt_host::scope(|scope| {
        let arguments = (&device_a, &device_b, shape, scope.lend(&mut ours));
        let mut launch = || Ok(scope.launch(&kernel, config, &contest.stream, arguments)?);
        Ok(race(contest, size, matrices, &mut launch)?)
    })?;

    // The whole product would take the host minutes. So the two are held against each other
    // everywhere, and the baseline against `f64` in one element of every row and column. The sums are
    // about 5 in size, `f32` gets them to about 1e-5, and TF32 would miss by 1e-3.
    const TOLERANCE: f64 = 2e-4;
    let theirs = theirs.as_host_vec()?;
    verify("our", &ours, |i, sum| f64::from(sum - theirs[i]).abs() <= TOLERANCE)?;
    let is_right = |row: usize| {
        let column = (row * 7 + 3) % n;
        let exact: f64 =
            (0..n).map(|k| f64::from(a[row * n + k]) * f64::from(b[k * n + column])).sum();
        (f64::from(theirs[row * n + column]) - exact).abs() <= TOLERANCE
    };
    ensure!((0..n).into_par_iter().all(is_right), "the baseline's output is wrong");
    Ok(vec![row])
}
