//! Checks that ordinary Rust gives the same results on a device as on the host, bit for bit.
//!
//! Its kernels are a crate of their own so that they are compiled once, and for the oldest SM.

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Sample, poisoned};
use kernels::{Case, GROUPS, INPUTS};
use rayon::prelude::*;
use simt::ViewMut2d;

const THREADS: u32 = 64;

/// The suite's kernels.
pub fn sample() -> Sample {
    harness::sample!()
}

/// Runs each kernel whose name starts with `prefix`. `gpu` has the kernels of [`sample`].
pub fn run(gpu: &Gpu, prefix: &str, report: &mut Report) -> Result<()> {
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    // The CPU device runs the host's own code, so there this tests only the launch and the comparison.
    let inputs = gpu.default_size(INPUTS, THREADS);
    let groups = GROUPS.iter().copied().flatten();
    for group in groups.filter(|group| (group.kernel)().name().starts_with(prefix)) {
        let size = [inputs as usize, group.cases.len()];
        let mut digests = poisoned::<u64>(size[0] * size[1])?;
        let config = LaunchConfig::new((inputs.div_ceil(THREADS), size[1] as u32), THREADS);
        let arguments = (ViewMut2d::args(&mut digests, size),);
        gpu.kernel(group.kernel)?.run(config, &stream, arguments)?;

        let digests = digests.as_host_vec()?;
        let rows = group.cases.par_iter().zip(digests.par_chunks(size[0]));
        let verdicts: Vec<_> = rows.map(|(case, row)| judge(case, row)).collect();
        // A check names only its first failure, so show the others here.
        verdicts
            .iter()
            .filter_map(|verdict| verdict.as_ref().err())
            .skip(1)
            .for_each(|other| report.show(other));
        report.check_all(format!("ordinary Rust: {}", (group.kernel)().name()), verdicts);
    }
    Ok(())
}

fn judge(case: &Case, digests: &[u64]) -> Result<(), String> {
    let wrong: Vec<u32> = (0..)
        .zip(digests)
        .filter(|&(x, &digest)| (case.run)(x) != digest)
        .map(|(x, _)| x)
        .collect();
    match wrong.first() {
        None => Ok(()),
        Some(first) => Err(format!(
            "`{}` differs from the host at {} inputs, from {first} on",
            case.name,
            wrong.len()
        )),
    }
}
