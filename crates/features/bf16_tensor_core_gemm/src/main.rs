//! A matrix product in bfloat16, which has the range of an `f32` and 8 bits of precision.
//!
//! The four kernels do the same arithmetic, and differ in how the factors reach the tensor cores. In the
//! output, compare their rates. The last needs instructions that only sm_90 has, and is picked at run time.

use std::process::ExitCode;

use cust::device::DeviceAttribute;
use cust::prelude::*;
use gemm::Shape;
use gemm_trial::{Parameters, Sizes, Trial};
use harness::{Function, Gpu, LaunchConfig, Report, Result, count};
use kernels::{WIDE, hopper};
use simt::float::Bf16;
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
    let trial = Trial::<Bf16>::new(&args.sizes, gpu)?;
    let shape = trial.shape;
    let Shape { rows, columns, .. } = shape;
    let wanted = |number| args.kernel.is_none_or(|only| only == number);

    if wanted(2) {
        // A block of one warp for each square of D.
        let plain = gpu.kernel(kernels::plain)?;
        let config = LaunchConfig::new((columns / kernels::SQUARE, rows / kernels::SQUARE), 32);
        multiply("plain", &plain, config, &trial, report)?;
    }
    if wanted(1) {
        let staged = gpu.kernel(kernels::staged)?;
        let config = gemm::staged_config::<Bf16, WIDE>(shape);
        multiply("staged", &staged, config, &trial, report)?;
    }
    if wanted(0) {
        let tuned = gpu.kernel(kernels::tuned)?;
        // Its stages take more than the 48 KiB of shared memory that a block gets without opting in.
        let shared_bytes = tuned.allow_most_shared_bytes()?;
        let config = gemm::pipelined_config::<Bf16, WIDE>(shape, shared_bytes);
        multiply("tuned", &tuned, config, &trial, report)?;
    }

    // Only the image for sm_90a has this kernel. Elsewhere it is skipped or, if it was asked for, waived.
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
    kernel: &Function<'_, Parameters<Bf16>>,
    config: LaunchConfig,
    trial: &Trial<Bf16>,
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

/// The same for the kernel that fetches A and B with TMA, the Tensor Memory Accelerator.
fn multiply_on_hopper(
    gpu: &Gpu,
    kernel: &Function<'_, Parameters<Bf16>>,
    trial: &Trial<Bf16>,
    report: &mut Report,
) -> Result<()> {
    // TMA finds a matrix through a tensor map, which the host encodes and puts in constant memory.
    let depth = trial.shape.depth as usize;
    let map_of_a = simt_host::tensor_map(&trial.a, depth, hopper::TILE_LINES)?;
    let map_of_b = simt_host::tensor_map(&trial.b, depth, hopper::TILE_LINES)?;
    gpu.set_constant(hopper::FACTORS, &[map_of_a, map_of_b])?;

    kernel.allow_most_shared_bytes()?;
    let multiprocessors = gpu.device().get_attribute(DeviceAttribute::MultiprocessorCount)?;
    let config = hopper::config(multiprocessors as u32);

    let mut d = harness::poisoned(trial.c.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    for _ in 0..trial.runs {
        // The kernel trusts the addresses in the maps, so it is an `unsafe fn` and has no safe launch.
        let arguments = (&trial.a, &trial.b, &trial.c, &mut d, trial.shape, trial.scales);
        // SAFETY: `FACTORS` holds the maps of this A and this B, and the launch is `hopper::config`'s.
        // The buffers live until `median` has waited for the stream, and only D is written.
        timer.time(|| unsafe { kernel.launch(config, &stream, arguments) })?;
    }
    let time = timer.median()?;
    trial.check(report, "hopper", &d.as_host_vec()?, time);
    Ok(())
}
