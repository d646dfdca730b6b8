//! Warp-aggregated atomics: when lanes of a warp add to one counter, one of them can do it for all.
//!
//! A filter has one counter, and a bucket count has several. In the output, compare an atomic in each
//! thread with one for each group. Expect little from the filter, since the assembler, ptxas,
//! aggregates a single counter by itself. The gain is in the buckets.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Values [default: 2^23, or 2^15 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 28))]
    n: Option<usize>,

    /// Buckets to count them in
    #[arg(long, default_value_t = 4, value_parser = count(1..=1usize << 16))]
    buckets: usize,
}

const THREADS: u32 = 256;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 23, 1 << 15));
    gpu.require_memory("--n", n, 2 * size_of::<u32>())?;
    let mut rng = harness::rng(1);
    let values: Vec<u32> = (0..n).map(|_| rng.random()).collect();
    let input = DeviceBuffer::from_slice(&values)?;
    filter(gpu, &values, &input, report)?;
    count_in_buckets(gpu, &values, &input, args.buckets, report)
}

fn filter(gpu: &Gpu, values: &[u32], input: &DeviceBuffer<u32>, report: &mut Report) -> Result<()> {
    let mut expected: Vec<u32> = values.iter().copied().filter(|value| value % 3 == 0).collect();
    expected.sort_unstable();

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(input.len(), THREADS);
    for (name, kernel) in [
        ("filter, by thread", gpu.kernel(kernels::filter_by_thread)?),
        ("filter, by group", gpu.kernel(kernels::filter_by_group)?),
    ] {
        let mut count = harness::poisoned(1)?;
        let mut kept = harness::poisoned(input.len())?;
        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let count = scope.lend(&mut count);
            let kept = scope.lend(&mut kept);
            for _ in 0..gpu.default_size(11, 1) {
                scope.set_zero(count, &stream)?;
                scope.poison(kept, &stream)?;
                timer.time(|| scope.launch(&kernel, config, &stream, (input, count, kept)))?;
            }
            Ok(())
        })?;
        report.time(name, timer.median()?);

        // The values may come in any order, and past them nothing may be written.
        let mut kept = kept.as_host_vec()?;
        let unwritten = harness::poison_value();
        kept[..expected.len()].sort_unstable();
        report.check_eq(format!("{name}, count"), count.as_host_vec()?[0], expected.len() as u32);
        report.check_each(name, &kept, |i| expected.get(i).copied().unwrap_or(unwritten));
    }
    Ok(())
}

fn count_in_buckets(
    gpu: &Gpu,
    values: &[u32],
    input: &DeviceBuffer<u32>,
    buckets: usize,
    report: &mut Report,
) -> Result<()> {
    let mut expected = vec![0; buckets];
    for &value in values {
        expected[value as usize % buckets] += 1;
    }

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(input.len(), THREADS);
    for (name, kernel) in [
        ("buckets, by thread", Some(gpu.kernel(kernels::count_by_thread)?)),
        // Before sm_70 this one is reported as skipped, and the other kernels still run.
        ("buckets, by group", gpu.try_kernel(kernels::count_by_group)?),
    ] {
        let Some(kernel) = kernel else { continue };
        let mut counts = harness::poisoned(buckets)?;
        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let counts = scope.lend(&mut counts);
            for _ in 0..gpu.default_size(11, 1) {
                scope.set_zero(counts, &stream)?;
                timer.time(|| scope.launch(&kernel, config, &stream, (input, counts)))?;
            }
            Ok(())
        })?;
        report.time(name, timer.median()?);
        report.check_each(name, &counts.as_host_vec()?, |bucket| expected[bucket]);
    }
    Ok(())
}
