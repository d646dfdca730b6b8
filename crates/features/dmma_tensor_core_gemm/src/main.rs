//! A matrix product of doubles, on tensor cores and at full precision.
//!
//! Only data-centre GPUs have fast ones. The sums take twice the registers, so a warp's tile is half as
//! wide as for the other types. The check is against an exact product, since `f64` would be no wider.

use std::process::ExitCode;

use gemm::Shape;
use gemm_trial::{Sizes, Trial};
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::WIDE;

#[derive(clap::Args)]
struct Args {
    /// Run only this kernel: 0 tuned, 1 staged in shared memory, 2 plain [default: all]
    #[arg(long, value_parser = count(0..=2u32))]
    kernel: Option<u32>,
    #[command(flatten)]
    sizes: Sizes,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut trial = Trial::<f64>::new(&args.sizes, gpu)?;
    let shape @ Shape { rows, columns, .. } = trial.shape;
    let wanted = |number| args.kernel.is_none_or(|only| only == number);

    if wanted(2) {
        let config = LaunchConfig::new((columns / 16, rows / 16), 32);
        trial.run(report, "plain", &gpu.kernel(kernels::plain)?, config)?;
    }
    if wanted(1) {
        let config = gemm::staged_config::<f64, WIDE>(shape);
        trial.run(report, "staged", &gpu.kernel(kernels::staged)?, config)?;
    }
    if wanted(0) {
        let tuned = gpu.kernel(kernels::tuned)?;
        let config = gemm::pipelined_config::<f64, WIDE>(shape, tuned.allow_most_shared_bytes()?);
        trial.run(report, "tuned", &tuned, config)?;
    }
    Ok(())
}
