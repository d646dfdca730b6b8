//! A kernel can read its multiprocessor's cycle counter, and so time a part of itself.
//!
//! The part here is a sum in shared memory, which mostly waits for loads and barriers. In the output,
//! see each block get slower as more share a multiprocessor, while the cost of a sum falls. This is
//! latency hiding: while one block waits, the multiprocessor runs the others.

use std::process::ExitCode;

use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::THREADS;
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Times that each block repeats its sum [default: 200, or 2 on the CPU device]
    #[arg(long, value_parser = count(1..=10_000u32))]
    repeats: Option<u32>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let repeats = args.repeats.unwrap_or(gpu.default_size(200, 2));
    let kernel = gpu.kernel(kernels::timed_sum)?;
    let multiprocessors = gpu.device().get_attribute(DeviceAttribute::MultiprocessorCount)? as u32;
    // Occupancy: how many blocks can be resident on one multiprocessor at the same time.
    let blocks_that_fit = kernel.resident_blocks(THREADS, 0)? / multiprocessors;
    report.measure("multiprocessors", multiprocessors.into(), Unit::Count);
    report.measure("blocks that fit on each", blocks_that_fit.into(), Unit::Count);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut rng = harness::rng(1);
    let mut rows = Vec::new();
    for per_multiprocessor in [1, 2, 4, 8, 16] {
        let blocks = per_multiprocessor * multiprocessors;
        let values: Vec<u32> =
            (0..blocks * THREADS).map(|_| rng.random_range(1..1 << 20)).collect();
        let input = DeviceBuffer::from_slice(&values)?;
        let mut sums = harness::poisoned(blocks as usize)?;
        let mut cycles = harness::poisoned(blocks as usize)?;
        let config = LaunchConfig::new(blocks, THREADS);
        kernel.run(config, &stream, (&input, repeats, &mut sums, &mut cycles))?;

        let name = format!("{per_multiprocessor} per multiprocessor");
        let parts: Vec<_> = values.chunks(THREADS as usize).collect();
        report.check_each(&name, &sums.as_host_vec()?, |block| parts[block].iter().sum());

        let mut cycles = cycles.as_host_vec()?;
        cycles.sort_unstable();
        let median = cycles[cycles.len() / 2];
        let latency = median as f64 / f64::from(repeats);
        // Only resident blocks overlap. The rest have not started, so their wait is not timed.
        let resident = per_multiprocessor.min(blocks_that_fit);
        let cost = latency / f64::from(resident);
        report.tabulated(|report| {
            report.measure(format!("{name}, in the block"), latency, Unit::Cycles);
            report.measure(format!("{name}, per sum"), cost, Unit::Cycles);
        });
        rows.push([name, format!("{latency:12.0}"), format!("{cost:12.0}")]);
    }
    report.table(["blocks", "cycles that a sum lasts", "cycles from one sum to the next"], rows);
    Ok(())
}
