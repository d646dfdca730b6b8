//! Sums an array in one launch, with a memory fence and an atomic counter, and again in two launches.
//!
//! The end of a launch makes every block's sum visible to the next launch. A fence does that inside
//! one. In the output, compare the two times: what it saves is the fixed cost of a launch, so it
//! matters most for small arrays.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use rand::RngExt;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Elements to sum
    #[arg(long, default_value = "2^20", value_parser = count(1usize..))]
    n: usize,

    /// Threads in a block, a multiple of 32
    #[arg(long, default_value_t = 256, value_parser = harness::whole_warps)]
    threads: u32,

    /// The most blocks to launch [default: as many as can be resident]
    #[arg(long, value_parser = count(1u32..))]
    maxblocks: Option<u32>,

    /// Run only the version with two launches
    #[arg(long)]
    multipass: bool,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let Args { n, threads, .. } = args;
    // The blocks' sums take less than a byte for each element.
    gpu.require_memory("--n", n, size_of::<f32>() + 1)?;

    // With random signs, a sum of these stays near 9 * sqrt(n), far below the 2^24 at which an `f32`
    // starts to round. So every order gives the exact sum. No value is zero, so a dropped one changes it.
    let mut rng = harness::rng(1);
    let values: Vec<f32> = (0..n)
        .map(|_| rng.random_range(1..=15) as f32 * if rng.random() { 1.0 } else { -1.0 })
        .collect();
    let expected = values.iter().map(|&value| value as i64).sum::<i64>() as f32;
    let input = DeviceBuffer::from_slice(&values)?;

    let resident = gpu.kernel(kernels::sum_with_fence)?.resident_blocks(threads, 0)?;
    let blocks = LaunchConfig::covering(n, threads).grid.x.min(args.maxblocks.unwrap_or(resident));
    let config = LaunchConfig::new(blocks, threads);
    report.measure("blocks", blocks.into(), Unit::Count);

    // Every run's total is checked, since a race may spoil only one in many.
    let runs = gpu.default_size(101, 3);
    let mut totals = harness::poisoned(runs)?;
    let time = sum_in_two_launches(gpu, config, &input, &mut totals)?;
    report.check_each("two launches, each run", &totals.as_host_vec()?, |_| expected);
    let mut times = vec![("two launches", time)];

    if !args.multipass {
        // The counter is cleared only here. Each run relies on the one before to have reset it.
        let mut tickets = DeviceBuffer::from_slice(&[0u32])?;
        let mut totals = harness::poisoned(runs)?;
        let time = sum_in_one_launch(gpu, config, &input, &mut tickets, &mut totals)?;
        report.check_each("one launch, each run", &totals.as_host_vec()?, |_| expected);
        report.check_eq("tickets left taken", tickets.as_host_vec()?[0], 0);
        times.push(("one launch", time));
    }
    report.steps(n * size_of::<f32>(), &times)
}

/// The first launch leaves a sum for each block, and a second, of one block, adds those up.
///
/// It runs once for each element of `totals`, and gives the median time.
fn sum_in_two_launches(
    gpu: &Gpu,
    config: LaunchConfig,
    input: &DeviceBuffer<f32>,
    totals: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let sum_blocks = gpu.kernel(kernels::sum_blocks)?;
    let one_block = LaunchConfig::new(1, config.block.x);
    let mut sums = harness::poisoned(config.grid.x as usize)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let sums = scope.lend(&mut sums);
        for total in scope.lend(totals).chunks(1) {
            scope.poison(sums, &stream)?;
            timer.time(|| {
                scope.launch(&sum_blocks, config, &stream, (input, sums))?;
                scope.launch(&sum_blocks, one_block, &stream, (sums, total))
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// The same in one launch: the block that takes the last ticket adds up the blocks' sums.
fn sum_in_one_launch(
    gpu: &Gpu,
    config: LaunchConfig,
    input: &DeviceBuffer<f32>,
    tickets: &mut DeviceBuffer<u32>,
    totals: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let sum_with_fence = gpu.kernel(kernels::sum_with_fence)?;
    let mut sums = harness::poisoned(config.grid.x as usize)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let sums = scope.lend(&mut sums);
        let tickets = scope.lend(tickets);
        for total in scope.lend(totals).chunks(1) {
            // Without this, a block that read too early would find the last run's sums, and still pass.
            scope.poison(sums, &stream)?;
            let arguments = (input, sums, tickets, total);
            timer.time(|| scope.launch(&sum_with_fence, config, &stream, arguments))?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}
