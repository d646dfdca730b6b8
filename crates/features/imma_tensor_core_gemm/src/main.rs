//! A matrix product of signed bytes, with 32-bit sums.
//!
//! A step is twice as deep as with halves, so the rates in the output, which count integer operations, are
//! about twice those of `cuda_tensor_core_gemm`. The check allows no error at all.

use std::process::ExitCode;

use gemm::Shape;
use gemm_trial::{Sizes, Trial};
use harness::{Gpu, LaunchConfig, Report, Result};
use kernels::WIDE;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(sizes: Sizes, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut trial = Trial::<i8>::new(&sizes, gpu)?;
    let shape @ Shape { rows, columns, .. } = trial.shape;

    let config = LaunchConfig::covering((rows / 16 * (columns / 16) * 32) as usize, 128);
    trial.run(report, "plain", &gpu.kernel(kernels::plain)?, config)?;

    // It needs sm_80. On sm_75 the report lists it as skipped.
    if let Some(tuned) = gpu.try_kernel(kernels::tuned)? {
        let config = gemm::pipelined_config::<i8, WIDE>(shape, tuned.allow_most_shared_bytes()?);
        trial.run(report, "tuned", &tuned, config)?;
    }
    Ok(())
}
