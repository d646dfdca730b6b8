//! The tuned kernels of the tensor-core samples against cuBLAS.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use bf16_tensor_core_gemm_kernels::hopper;
use cust::device::DeviceAttribute;
use cust::prelude::*;
use gemm::Shape;
use gemm_trial::{Number, Parameters, exact_products};
use harness::{Function, Gpu, LaunchConfig, Sample, poisoned, sample};
use rayon::prelude::*;
use simt::Kernel;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::verify;

static CUBLAS: Baseline = Baseline::new(include_str!("../../baselines/gemm.cu"), &["-lcublas"]);

macro_rules! portable {
    ($($case:ident: $package:literal, $kernels:ident;)*) => {$(
        pub(crate) fn $case(device: u32) -> Result<Vec<Row>> {
            let case = stringify!($case);
            compare(sample!($package), device, [case; 2], $kernels::tuned, pipelined::<_, { $kernels::WIDE }>)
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

pub(crate) fn gemm_bf16_hopper(device: u32) -> Result<Vec<Row>> {
    let names = ["gemm_bf16_hopper", "gemm_bf16"];
    compare(
        sample!("bf16_tensor_core_gemm"),
        device,
        names,
        hopper::warpgroups,
        |gpu, kernel, shape, factors| {
            let [a, b] = factors.map(|factor| {
                harness::tensor_map(factor, shape.depth as usize, hopper::TILE_LINES)
            });
            gpu.set_constant(hopper::FACTORS, &[a?, b?])?;
            kernel.allow_most_shared_bytes()?;
            Ok(hopper::config(
                gpu.device().get_attribute(DeviceAttribute::MultiprocessorCount)? as u32
            ))
        },
    )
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
    sample: Sample,
    device: u32,
    [case, function]: [&'static str; 2],
    kernel: fn() -> Kernel<Parameters<T>>,
    setup: Setup<T>,
) -> Result<Vec<Row>> {
    let contest = Contest::new(sample, device, "cuBLAS")?;
    let kernel = contest.gpu.kernel(kernel)?;
    let size = contest.fit(8192, |side| 32 * side * side)?;
    // SAFETY: every function in the source has this signature.
    let baseline: unsafe extern "C" fn(u64, u64, u64, i32, *mut c_void) -> i32 =
        unsafe { CUBLAS.function(function, &contest.gpu) }?;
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
    let config = setup(&contest.gpu, &kernel, shape, [&left, &right])?;

    let row = contest.time(
        case,
        size,
        // SAFETY: the buffers live until `time` has waited for the stream, and only `ours` is written.
        || unsafe {
            kernel.launch(
                config,
                &contest.stream,
                (&left, &right, &unread, &mut ours, shape, scales),
            )
        },
        || {
            // SAFETY: likewise for `theirs`, and each has `n × n` elements of the function's types.
            succeeded(unsafe {
                baseline(
                    address(&left),
                    address(&right),
                    address(&theirs),
                    n as i32,
                    handle(&contest.stream),
                )
            })
        },
    )?;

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
    Ok(vec![row])
}
