//! A matrix product in TF32: `f32`s of which the tensor cores read only 11 bits of precision.
//!
//! The inputs are rounded to that on the host, since the hardware would truncate them. They take twice
//! the memory of halves, and a step is half as deep, so expect half the rates of `cuda_tensor_core_gemm`.

use std::process::ExitCode;

use cust::prelude::*;
use gemm::Shape;
use gemm_trial::{Parameters, Sizes, Trial, prepare_for_hopper};
use harness::{Function, Gpu, LaunchConfig, Report, Result, count};
use kernels::{WIDE, hopper};
use simt::float::Tf32;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Run only this kernel: 0 tuned, 1 staged in shared memory, 2 plain, 3 for Hopper [default: all]
    #[arg(long, value_parser = count(0..=3u32))]
    kernel: Option<u32>,
    #[command(flatten)]
    sizes: Sizes,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let trial = Trial::<Tf32>::new(&args.sizes, gpu)?;
    let shape = trial.shape;
    let Shape { rows, columns, .. } = shape;
    let wanted = |number| args.kernel.is_none_or(|only| only == number);

    if wanted(2) {
        // A block of one warp for each strip of D, which is 16 rows high.
        let plain = gpu.kernel(kernels::plain)?;
        let config = LaunchConfig::new((columns / (16 * kernels::STRIP as u32), rows / 16), 32);
        multiply("plain", &plain, config, &trial, report)?;
    }
    if wanted(1) {
        let staged = gpu.kernel(kernels::staged)?;
        let config = gemm::staged_config::<Tf32, WIDE>(shape);
        multiply("staged", &staged, config, &trial, report)?;
    }
    if wanted(0) {
        let tuned = gpu.kernel(kernels::tuned)?;
        // Its stages take more than the 48 KiB of shared memory that a block gets without opting in.
        let shared_bytes = tuned.allow_most_shared_bytes()?;
        let config = gemm::pipelined_config::<Tf32, WIDE>(shape, shared_bytes);
        multiply("tuned", &tuned, config, &trial, report)?;
    }

    // The fastest kernel needs sm_90. Elsewhere it is skipped.
    let for_hopper = match args.kernel {
        None => gpu.try_kernel(hopper::warpgroups)?,
        Some(3) => Some(gpu.kernel(hopper::warpgroups)?),
        Some(_) => None,
    };
    if let Some(kernel) = for_hopper {
        multiply_on_hopper(gpu, &kernel, &trial, report)?;
    }
    Ok(())
}

/// Times `kernel` as it computes `D = alpha × A × B + beta × C`, and has the trial check D.
fn multiply(
    name: &str,
    kernel: &Function<'_, Parameters<Tf32>>,
    config: LaunchConfig,
    trial: &Trial<Tf32>,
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
    kernel: &Function<'_, Parameters<Tf32>>,
    trial: &Trial<Tf32>,
    report: &mut Report,
) -> Result<()> {
    let factors = [&trial.a, &trial.b];
    let config = prepare_for_hopper(gpu, kernel, hopper::FACTORS, factors, trial.shape)?;
    let mut d = harness::poisoned(trial.c.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    for _ in 0..trial.runs {
        let arguments = (&trial.a, &trial.b, &trial.c, &mut d, trial.shape, trial.scales);
        // SAFETY: the tensor maps and the launch were prepared for these `Tf32` matrices. The buffers
        // live until `median` has waited for the stream, and only D is written.
        timer.time(|| unsafe { kernel.launch(config, &stream, arguments) })?;
    }
    let time = timer.median()?;
    trial.check(report, "hopper", &d.as_host_vec()?, time);
    Ok(())
}
