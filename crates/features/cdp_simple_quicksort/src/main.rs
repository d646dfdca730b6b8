//! Dynamic parallelism: a quicksort whose recursive calls are launches, in streams that kernels create.
//!
//! Each grid is one thread, so this shows the mechanism and is no way to sort fast. In the output,
//! see how many parts got a launch, and how many had to be finished without one.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::{LAUNCHED, REFUSED, SMALL, TOO_DEEP};
use rand::RngExt;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Keys to sort
    #[arg(long, default_value_t = 1 << 14, value_parser = count(1..=1usize << 20))]
    num_items: usize,

    /// The order in which they start
    #[arg(long, value_enum, default_value_t = Pattern::Random)]
    pattern: Pattern,

    /// The most levels of launches, counting the host's
    #[arg(long, default_value_t = 16, value_parser = count(1..=24u32))]
    levels: u32,

    /// Places in the queue of launches [default: enough for any keys]
    #[arg(long, value_name = "N", value_parser = count(1..=1usize << 20))]
    pending_launches: Option<usize>,

    /// Show the keys before and after
    #[arg(short, long = "v")]
    verbose: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Pattern {
    Random,
    Sorted,
    Reversed,
    AllEqual,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let Args { num_items: len, levels, .. } = args;
    gpu.require_memory("--num-items", len, size_of::<u32>())?;

    // A launch is pending until all its descendants have ended, so the whole tree may be pending at
    // once. A level at most doubles the parts, which do not overlap and are not small.
    let most: usize = (1..levels).map(|level| (len / (SMALL + 1)).min(1 << level)).sum();
    let places = harness::reserve_launches(most, args.pending_launches)?;

    let input = keys(args.pattern, len);
    // The first launch also sets up the device runtime, so it is not the one to time.
    sort(gpu, &input[..len.min(4 * SMALL)], levels)?;
    let (output, tally, time) = sort(gpu, &input, levels)?;

    let mut expected = input.clone();
    expected.sort_unstable();
    report.check_each("sorted keys", &output, |i| expected[i]);

    if args.verbose {
        let rows = input.iter().zip(&output).map(|(a, b)| [a.to_string(), b.to_string()]);
        report.table(["before", "after"], rows);
    }
    report.measure("keys", len as f64, Unit::Count);
    report.measure("places in the queue", places as f64, Unit::Count);
    report.measure("parts launched", tally[LAUNCHED].into(), Unit::Count);
    report.measure("parts refused a launch", tally[REFUSED].into(), Unit::Count);
    report.measure("parts too deep", tally[TOO_DEEP].into(), Unit::Count);
    report.time("the sort", time);
    Ok(())
}

/// Gives the sorted keys, the kernels' tally, and the time that the whole tree of launches took.
fn sort(gpu: &Gpu, keys: &[u32], levels: u32) -> Result<(Vec<u32>, Vec<u32>, Duration)> {
    let quicksort = gpu.kernel(kernels::quicksort)?;
    let mut keys = DeviceBuffer::from_slice(keys)?;
    let mut tally = DeviceBuffer::from_slice(&[0; 3])?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    // The launch ends only when all its descendants have, so this times the whole tree.
    simt_host::scope(|scope| {
        let arguments = (&mut keys, levels, &mut tally);
        timer.time(|| scope.launch(&quicksort, LaunchConfig::new(1, 1), &stream, arguments))
    })?;
    let time = timer.median()?;
    Ok((keys.as_host_vec()?, tally.as_host_vec()?, time))
}

fn keys(pattern: Pattern, len: usize) -> Vec<u32> {
    let mut rng = harness::rng(1);
    let mut keys: Vec<u32> = (0..len).map(|_| rng.random()).collect();
    match pattern {
        Pattern::Random => {}
        Pattern::Sorted => keys.sort_unstable(),
        Pattern::Reversed => keys.sort_unstable_by(|a, b| b.cmp(a)),
        Pattern::AllEqual => keys.fill(rng.random()),
    }
    keys
}
