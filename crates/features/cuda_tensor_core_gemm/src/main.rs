//! Tensor cores: a warp multiplies two small matrices in one instruction.
//!
//! The inputs have 16 bits and the sums 32. Start with the `plain` kernel, which is ten lines. In the
//! output, see how far it is from the `tuned` one, which runs the same instruction and only feeds it better.

use std::process::ExitCode;

use gemm::Shape;
use gemm_trial::{Sizes, Trial};
use harness::{Gpu, LaunchConfig, Report, Result};
use kernels::WIDE;
use simt::float::F16;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(sizes: Sizes, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut trial = Trial::<F16>::new(&sizes, gpu)?;
    let shape @ Shape { rows, columns, .. } = trial.shape;

    let config =
        LaunchConfig::new((columns / 16, rows / 16 / kernels::WARPS), (32, kernels::WARPS));
    trial.run(report, "plain", &gpu.kernel(kernels::plain)?, config)?;

    // It needs sm_80. On sm_75 the report lists it as skipped.
    if let Some(tuned) = gpu.try_kernel(kernels::tuned)? {
        let config = gemm::pipelined_config::<F16, WIDE>(shape, tuned.allow_most_shared_bytes()?);
        trial.run(report, "tuned", &tuned, config)?;
    }
    Ok(())
}
