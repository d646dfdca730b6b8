//! A matrix product in bfloat16, which has the range of an `f32` and 8 bits of precision.
//!
//! The four kernels do the same arithmetic, and differ in how the factors reach the tensor cores. In the
//! output, compare their rates. The last needs instructions that only sm_90 has, and is picked at run time.

use std::process::ExitCode;

use cust::device::DeviceAttribute;
use gemm::Shape;
use gemm_trial::{Sizes, Trial};
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{WIDE, hopper};
use simt::float::Bf16;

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
    let mut trial = Trial::<Bf16>::new(&args.sizes, gpu)?;
    let shape @ Shape { rows, columns, .. } = trial.shape;
    let wanted = |number| args.kernel.is_none_or(|only| only == number);

    if wanted(2) {
        let config = LaunchConfig::new((columns / kernels::SQUARE, rows / kernels::SQUARE), 32);
        trial.run(report, "plain", &gpu.kernel(kernels::plain)?, config)?;
    }
    if wanted(1) {
        let config = gemm::staged_config::<Bf16, WIDE>(shape);
        trial.run(report, "staged", &gpu.kernel(kernels::staged)?, config)?;
    }
    if wanted(0) {
        let tuned = gpu.kernel(kernels::tuned)?;
        let config = gemm::pipelined_config::<Bf16, WIDE>(shape, tuned.allow_most_shared_bytes()?);
        trial.run(report, "tuned", &tuned, config)?;
    }

    // Only the image for sm_90a has this kernel. Elsewhere it is skipped or, if it was asked for, waived.
    let for_hopper = match args.kernel {
        None => gpu.try_kernel(hopper::warpgroups)?,
        Some(3) => Some(gpu.kernel(hopper::warpgroups)?),
        Some(_) => None,
    };
    if let Some(kernel) = for_hopper {
        let map = |factor| harness::tensor_map(factor, shape.depth as usize, hopper::TILE_LINES);
        gpu.set_constant(hopper::FACTORS, &[map(&trial.a)?, map(&trial.b)?])?;
        kernel.allow_most_shared_bytes()?;
        let multiprocessors = gpu.device().get_attribute(DeviceAttribute::MultiprocessorCount)?;
        trial.run(report, "hopper", &kernel, hopper::config(multiprocessors as u32))?;
    }
    Ok(())
}
