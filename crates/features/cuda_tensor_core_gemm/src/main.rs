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
    let trial = Trial::<F16>::new(&sizes, gpu)?;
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

    // The fastest kernel needs sm_90. Elsewhere it is skipped.
    if let Some(kernel) = gpu.try_kernel(hopper::warpgroups)? {
        multiply_on_hopper(gpu, &kernel, &trial, report)?;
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

/// The same for the kernel that fetches A and B with TMA. `bf16_tensor_core_gemm` shows what that needs.
fn multiply_on_hopper(
    gpu: &Gpu,
    kernel: &Function<'_, Parameters<F16>>,
    trial: &Trial<F16>,
    report: &mut Report,
) -> Result<()> {
    let factors = [&trial.a, &trial.b];
    let config = prepare_for_hopper(gpu, kernel, hopper::FACTORS, factors, trial.shape)?;
    let mut d = harness::poisoned(trial.c.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    for _ in 0..trial.runs {
        let arguments = (&trial.a, &trial.b, &trial.c, &mut d, trial.shape, trial.scales);
        // SAFETY: the tensor maps and the launch were prepared for these `F16` matrices. The buffers
        // live until `median` has waited for the stream, and only D is written.
        timer.time(|| unsafe { kernel.launch(config, &stream, arguments) })?;
    }
    let time = timer.median()?;
    trial.check(report, "hopper", &d.as_host_vec()?, time);
    Ok(())
}
