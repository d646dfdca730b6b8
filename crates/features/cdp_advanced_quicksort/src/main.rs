//! A quicksort that keeps a whole GPU busy, and that the host starts with one launch.
//!
//! How large the two sides are is known only when a partition has ended. A tail launch starts when
//! the grid that made it and that grid's other children have ended, so the GPU can take the next
//! decision itself. `--debug` shows how each part was split.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::{Counts, LAUNCHED, MAX_ROUNDS, REFUSED, SMALL, THREADS};
use rand::RngExt;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Keys to sort [default: 2^22, or 2^15 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 24))]
    size: Option<usize>,

    /// The seed of the keys
    #[arg(long, default_value_t = 1, value_parser = count(0u64..))]
    seed: u64,

    /// The order in which they start
    #[arg(long, value_enum, default_value_t = Pattern::Random)]
    pattern: Pattern,

    /// The most partitions that a key goes through, before one block sorts its part
    #[arg(long, default_value_t = MAX_ROUNDS, value_parser = count(0..=MAX_ROUNDS))]
    rounds: u32,

    /// Places in the queue of launches [default: enough for any keys]
    #[arg(long, value_name = "N", value_parser = count(0..=1usize << 20))]
    pending_launches: Option<usize>,

    /// Show the keys before and after
    #[arg(long)]
    verbose: bool,

    /// Show how each part was split
    #[arg(long)]
    debug: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Pattern {
    Random,
    Sorted,
    Reversed,
    AllEqual,
}

/// What a sort leaves behind.
struct Sorted {
    keys: Vec<u32>,
    counts: Vec<Counts>,
    tally: Vec<u32>,
    time: Duration,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let len = args.size.unwrap_or(gpu.default_size(1 << 22, 1 << 15));
    gpu.require_memory("--size", len, 2 * size_of::<u32>())?;

    // A launch is pending until all its descendants have ended, so the whole tree may be pending at
    // once. A round at most doubles the parts, and each that is not small takes four launches.
    let most: usize = (0..args.rounds).map(|round| 4 * (len / (SMALL + 1)).min(1 << round)).sum();
    let places = harness::reserve_launches(most, args.pending_launches)?;

    let input = keys(args.pattern, len, args.seed);
    // The first launch also sets up the device runtime, so it is not the one to time.
    sort(gpu, &input[..len.min(SMALL + 1)], args.rounds)?;
    let Sorted { keys: output, counts, tally, time } = sort(gpu, &input, args.rounds)?;

    let mut expected = input.clone();
    expected.sort_unstable();
    report.check_each("sorted keys", &output, |i| expected[i]);

    if args.verbose {
        let rows = input.iter().zip(&output).map(|(a, b)| [a.to_string(), b.to_string()]);
        report.table(["before", "after"], rows);
    }
    if args.debug {
        let split = (0u32..).zip(counts).skip(1).filter(|(_, counts)| *counts != [0, 0]);
        let rows = split.map(|(part, [below, above])| {
            [part.ilog2() + 1, part, below, above].map(|n| n.to_string())
        });
        report.table(["round", "part", "below the pivot", "above it"], rows);
    }
    report.measure("keys", len as f64, Unit::Count);
    report.measure("places in the queue", places as f64, Unit::Count);
    report.measure("launches by kernels", tally[LAUNCHED].into(), Unit::Count);
    report.measure("launches refused", tally[REFUSED].into(), Unit::Count);
    report.time("the sort", time);
    Ok(())
}

fn sort(gpu: &Gpu, keys: &[u32], rounds: u32) -> Result<Sorted> {
    let quicksort = gpu.kernel(kernels::quicksort)?;
    let mut spare = harness::poisoned(keys.len())?;
    let mut keys = DeviceBuffer::from_slice(keys)?;
    let mut counts = DeviceBuffer::from_slice(&vec![[0, 0]; 1 << rounds])?;
    let mut tally = DeviceBuffer::from_slice(&[0; 2])?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    let one_block = LaunchConfig::new(1, THREADS);
    // Parts are numbered as in a binary heap, so the whole input is part 1.
    let part: usize = 1;
    // The launch ends only when all its descendants have, tail launches included.
    simt_host::scope(|scope| {
        let arguments = (part, &mut keys, &mut spare, &mut counts, &mut tally);
        timer.time(|| scope.launch(&quicksort, one_block, &stream, arguments))
    })?;
    let time = timer.median()?;
    Ok(Sorted {
        keys: keys.as_host_vec()?,
        counts: counts.as_host_vec()?,
        tally: tally.as_host_vec()?,
        time,
    })
}

/// Keys below `len`, so that many come more than once.
fn keys(pattern: Pattern, len: usize, seed: u64) -> Vec<u32> {
    let mut rng = harness::rng(seed);
    let mut keys: Vec<u32> = (0..len).map(|_| rng.random_range(0..len as u32)).collect();
    match pattern {
        Pattern::Random => {}
        Pattern::Sorted => keys.sort_unstable(),
        Pattern::Reversed => keys.sort_unstable_by(|a, b| b.cmp(a)),
        Pattern::AllEqual => keys.fill(rng.random()),
    }
    keys
}
