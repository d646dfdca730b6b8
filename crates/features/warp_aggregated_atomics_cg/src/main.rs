//! When lanes of a warp want the same counter, one of them can do the atomic for all.
//!
//! A filter has one counter, and a bucket count has several. In the output, compare an atomic in each
//! thread with one for each group. Expect little from the filter, since the assembler knows this
//! trick for a single counter, and look at the buckets.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timer, count};
use rand::RngExt;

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
        let (mut count, mut kept) = (harness::poisoned(1)?, harness::poisoned(input.len())?);
        let mut timer = Timer::new(&stream);
        for _ in 0..gpu.default_size(11, 1) {
            // This goes to the default stream, which takes its turn between the launches.
            count.set_zero()?;
            harness::poison(&mut kept, &stream)?;
            // SAFETY: `count` and `kept` live until `median` has waited, and nothing writes `input`.
            timer.time(|| unsafe {
                kernel.launch(config, &stream, (input, &mut count, &mut kept))
            })?;
        }
        report.time(name, timer.median()?);

        // The values may come in any order, and past them nothing may be written.
        let (mut kept, unwritten) = (kept.as_host_vec()?, harness::poison_value());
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
    values.iter().for_each(|&value| expected[value as usize % buckets] += 1);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(input.len(), THREADS);
    for (name, kernel) in [
        ("buckets, by thread", Some(gpu.kernel(kernels::count_by_thread)?)),
        // Before sm_70 this one is reported as skipped, and the rest of the sample stands.
        ("buckets, by group", gpu.try_kernel(kernels::count_by_group)?),
    ] {
        let Some(kernel) = kernel else { continue };
        let (mut counts, mut timer) = (harness::poisoned(buckets)?, Timer::new(&stream));
        for _ in 0..gpu.default_size(11, 1) {
            counts.set_zero()?;
            // SAFETY: `counts` lives until `median` has waited, and nothing writes `input`.
            timer.time(|| unsafe { kernel.launch(config, &stream, (input, &mut counts)) })?;
        }
        report.time(name, timer.median()?);
        report.check_each(name, &counts.as_host_vec()?, |bucket| expected[bucket]);
    }
    Ok(())
}
