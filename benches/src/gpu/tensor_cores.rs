//! The tuned kernels of the tensor-core samples against cuBLAS.

use anyhow::{Result, ensure};
use cust::prelude::*;
use gemm::Shape;
use gemm_trial::{Number, Parameters, exact_products, prepare_for_hopper};
use harness::{Function, Gpu, LaunchConfig, poisoned, sample};
use rayon::prelude::*;

use crate::baseline::address;
use crate::contest::{Contest, Row};
use crate::cublas::against_cublas;
use crate::data::verify;

macro_rules! portable {
    ($($case:ident: $package:literal, $kernels:ident;)*) => {$(
        pub(crate) fn $case(device: u32) -> Result<Vec<Row>> {
            let contest = Contest::new(sample!($package), device, "cuBLAS")?;
            let kernel = contest.gpu.kernel($kernels::tuned)?;
            let setup = pipelined::<_, { $kernels::WIDE }>;
            Ok(vec![compare(&contest, [stringify!($case); 2], 8192, &kernel, setup)?])
        }
    )*};
}

portable! {
    gemm_f16: "cuda_tensor_core_gemm", cuda_tensor_core_gemm_kernels;
    gemm_bf16: "bf16_tensor_core_gemm", bf16_tensor_core_gemm_kernels;
    gemm_tf32: "tf32_tensor_core_gemm", tf32_tensor_core_gemm_kernels;
    gemm_i8: "imma_tensor_core_gemm", imma_tensor_core_gemm_kernels;
    gemm_f64: "dmma_tensor_core_gemm", dmma_tensor_core_gemm_kernels;
}

macro_rules! on_hopper {
    ($($case:ident against $function:literal at $sides:expr, $package:literal, $kernels:ident;)*) => {$(
        pub(crate) fn $case(device: u32) -> Result<Vec<Row>> {
            use $kernels::hopper::{FACTORS, warpgroups};
            let contest = Contest::new(sample!($package), device, "cuBLAS")?;
            let kernel = contest.gpu.kernel(warpgroups)?;
            let measure = |side| {
                compare(&contest, [stringify!($case), $function], side, &kernel, |gpu, kernel, shape, factors| {
                    prepare_for_hopper(gpu, kernel, FACTORS, factors, shape)
                })
            };
            $sides.into_iter().map(measure).collect()
        }
    )*};
}

on_hopper! {
    gemm_f16_hopper against "gemm_f16" at [8192], "cuda_tensor_core_gemm", cuda_tensor_core_gemm_kernels;
    gemm_bf16_hopper against "gemm_bf16" at [4096, 8192], "bf16_tensor_core_gemm", bf16_tensor_core_gemm_kernels;
    gemm_tf32_hopper against "gemm_tf32" at [8192], "tf32_tensor_core_gemm", tf32_tensor_core_gemm_kernels;
    gemm_i8_hopper against "gemm_i8" at [8192], "imma_tensor_core_gemm", imma_tensor_core_gemm_kernels;
}

/// Gets a kernel ready for a shape and its two factors, and gives its launch.
type Setup<T> =
    fn(&Gpu, &Function<'_, Parameters<T>>, Shape, [&DeviceBuffer<T>; 2]) -> Result<LaunchConfig>;

fn pipelined<T: Number, const WIDE: usize>(
    _: &Gpu,
    kernel: &Function<'_, Parameters<T>>,
    shape: Shape,
    _: [&DeviceBuffer<T>; 2],
) -> Result<LaunchConfig> {
    Ok(gemm::pipelined_config::<T, WIDE>(shape, kernel.allow_most_shared_bytes()?))
}

fn compare<T: Number>(
    contest: &Contest,
    [case, function]: [&'static str; 2],
    side: usize,
    kernel: &Function<'_, Parameters<T>>,
    setup: Setup<T>,
) -> Result<Row> {
    let size = contest.fit(side, |side| 32 * side * side)?;
    let n = size.actual;
    let side = size.actual as u32;
    let line = |seed: usize| {
        let mut rng = harness::rng(seed as u64);
        (0..n).map(move |_| T::random(&mut rng))
    };
    let [a, b] = [0, n]
        .map(|first| (first..first + n).into_par_iter().flat_map_iter(line).collect::<Vec<T>>());
    let left = DeviceBuffer::from_slice(&a)?;
    let right = DeviceBuffer::from_slice(&b)?;
    let unread = poisoned(0)?;
    let mut ours = poisoned(n * n)?;
    let theirs = poisoned::<T::Sum>(n * n)?;
    let shape = Shape { rows: side, columns: side, depth: side };
    let scales = [1, 0].map(T::Sum::from);
    let config = setup(&contest.gpu, kernel, shape, [&left, &right])?;

    let matrices = [address(&left), address(&right), address(&theirs)];
    let row = against_cublas(contest, (case, function, size), matrices, || {
        let arguments = (&left, &right, &unread, &mut ours, shape, scales);
        // SAFETY: the buffers live until the contest has waited for the stream, and only `ours` is
        // written. `setup` has done what a kernel for Hopper asks.
        unsafe { kernel.launch(config, &contest.stream, arguments) }
    })?;

    // As for `sgemm`: against each other everywhere, and against the exact product in one element of
    // every row and column. A random walk of the roundings stays far below this share of their bound.
    const SHARE_OF_BOUND: f64 = 1.0 / 16.0;
    let theirs = theirs.as_host_vec()?;
    let column = |row: usize| (row * 7 + 3) % n;
    let exact: Vec<_> = (0..n)
        .into_par_iter()
        .map(|row| exact_products(&a[row * n..][..n], &b[column(row) * n..][..n], n)[0])
        .collect();
    let close = |row: usize, value: T::Sum, other: f64| {
        (value.into() - other).abs() <= exact[row].1 * SHARE_OF_BOUND
    };
    verify("our", &ours, |i, sum| close(i / n, sum, theirs[i].into()))?;
    ensure!(
        (0..n).all(|row| close(row, theirs[row * n + column(row)], exact[row].0)),
        "the baseline's output is wrong"
    );
    Ok(row)
}
