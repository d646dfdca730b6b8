//! A matrix product of signed bytes, with 32-bit sums.
//!
//! A step is twice as deep as in half precision, so the rates in the output, which count integer operations, are
//! about twice those of `cuda_tensor_core_gemm`. The check allows no error at all.

use std::process::ExitCode;

use cust::prelude::*;
use gemm::Shape;
use gemm_trial::{Parameters, Sizes, Trial, prepare_for_hopper};
use harness::{Function, Gpu, LaunchConfig, Report, Result};
use kernels::{WIDE, hopper};
use simt_host::Timer;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(sizes: Sizes, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let trial = Trial::<i8>::new(&sizes, gpu)?;
    let shape = trial.shape;
    let Shape { rows, columns, .. } = shape;

    // A warp of 32 threads for each 16 × 16 elements of D, in a one-dimensional grid.
    let plain = gpu.kernel(kernels::plain)?;
    let config = LaunchConfig::covering((rows / 16 * (columns / 16) * 32) as usize, 128);
    multiply("plain", &plain, config, &trial, report)?;

    // The tuned kernel needs sm_80, for `cp.async`. On sm_75 the report lists it as skipped.
    if let Some(tuned) = gpu.try_kernel(kernels::tuned)? {
        // Its stages take more than the 48 KiB of shared memory that a block gets without opting in.
        let shared_bytes = tuned.allow_most_shared_bytes()?;
        let config = gemm::pipelined_config::<i8, WIDE>(shape, shared_bytes);
        multiply("tuned", &tuned, config, &trial, report)?;
    }

    // The fastest kernel needs sm_90. Elsewhere it is skipped.
    if let Some(kernel) = gpu.try_kernel(hopper::warpgroups)? {
        multiply_on_hopper(gpu, &kernel, &trial, report)?;
    }
    Ok(())
}

/// Times `kernel` as it computes `D = alpha × A × B + beta × C`, and has the trial check D.
fn multiply(
    name: &str,
    kernel: &Function<'_, Parameters<i8>>,
    config: LaunchConfig,
    trial: &Trial<i8>,
    report: &mut Report,
) -> Result<()> {
    let mut d = harness::poisoned(trial.c.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let d = scope.lend(&mut d);
        let arguments = (&trial.a, &trial.b, &trial.c, d, trial.shape, trial.scales);
        for _ in 0..trial.runs {
            timer.time(|| scope.launch(kernel, config, &stream, arguments))?;
        }
        Ok(())
    })?;
    trial.check(report, name, &d.as_host_vec()?, timer.median()?);
    Ok(())
}

/// The same for the kernel that fetches A and B with TMA. `bf16_tensor_core_gemm` shows what that needs.
fn multiply_on_hopper(
    gpu: &Gpu,
    kernel: &Function<'_, Parameters<i8>>,
    trial: &Trial<i8>,
    report: &mut Report,
) -> Result<()> {
    let factors = [&trial.a, &trial.b];
    let config = prepare_for_hopper(gpu, kernel, hopper::FACTORS, factors, trial.shape)?;
    let mut d = harness::poisoned(trial.c.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    for _ in 0..trial.runs {
        let arguments = (&trial.a, &trial.b, &trial.c, &mut d, trial.shape, trial.scales);
        // SAFETY: the tensor maps and the launch were prepared for these `i8` matrices. The buffers
        // live until `median` has waited for the stream, and only D is written.
        timer.time(|| unsafe { kernel.launch(config, &stream, arguments) })?;
    }
    let time = timer.median()?;
    trial.check(report, "hopper", &d.as_host_vec()?, time);
    Ok(())
}
