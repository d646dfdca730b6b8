//! Tensor cores: a warp multiplies two small matrices in one instruction.
//!
//! The inputs have 16 bits and the sums 32. Start with the `plain` kernel, which is ten lines. In the
//! output, see how far it is from the `tuned` one, which runs the same instruction, but reuses
//! what it loads through shared memory, and fetches ahead with `cp.async`.

use std::process::ExitCode;

use cust::prelude::*;
use gemm::Shape;
use gemm_trial::{Parameters, Sizes, Trial, prepare_for_hopper};
use harness::{Function, Gpu, LaunchConfig, Report, Result};
use kernels::{WIDE, hopper};
use simt::float::F16;
use simt_host::Timer;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(sizes: Sizes, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut trial = Trial::<F16>::new(&sizes, gpu)?;
    let shape = trial.shape;
    let Shape { rows, columns, .. } = shape;

    // A warp for each 16 × 16 elements of D, and `WARPS` of them, one below the other, in a block.
    let plain = gpu.kernel(kernels::plain)?;
    let config =
        LaunchConfig::new((columns / 16, rows / 16 / kernels::WARPS), (32, kernels::WARPS));
    multiply("plain", &plain, config, &trial, report)?;

    // The tuned kernel needs sm_80, for `cp.async`. On sm_75 the report lists it as skipped.
    if let Some(tuned) = gpu.try_kernel(kernels::tuned)? {
        // Its stages take more than the 48 KiB of shared memory that a block gets without opting in.
        let shared_bytes = tuned.allow_most_shared_bytes()?;
        let config = gemm::pipelined_config::<F16, WIDE>(shape, shared_bytes);
        multiply("tuned", &tuned, config, &trial, report)?;
    }

    // The fastest kernel needs sm_90. `bf16_tensor_core_gemm` shows its launch step by step.
    if let Some(kernel) = gpu.try_kernel(hopper::warpgroups)? {
        let factors = [&trial.a, &trial.b];
        let config = prepare_for_hopper(gpu, &kernel, hopper::FACTORS, factors, shape)?;
        trial.run(report, "hopper", &kernel, config)?;
    }
    Ok(())
}

/// Times `kernel` as it computes `D = alpha × A × B + beta × C`, and has the trial check D.
fn multiply(
    name: &str,
    kernel: &Function<'_, Parameters<F16>>,
    config: LaunchConfig,
    trial: &Trial<F16>,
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
