//! A stable merge sort of key-value pairs, for any number of them.
//!
//! One kernel sorts tiles, and each launch of another doubles the length of the sorted runs. Each
//! value is its pair's position in the input, so in the output the values rise among equal keys.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::{Pair, TILE};
use rand::RngExt;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Pairs to sort [default: 2^22, or 2^14 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// Different keys to draw from; with 1, all are equal [default: a quarter of the pairs]
    #[arg(long, value_parser = count(1..=u32::MAX))]
    keys: Option<u32>,

    /// The order that the keys start in
    #[arg(long, value_enum, default_value_t = Order::Random)]
    order: Order,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Random,
    Sorted,
    Reversed,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 22, 1 << 14));
    gpu.require_memory("--n", n, 3 * size_of::<Pair>())?;

    // Fewer keys than pairs, since only ties can show whether a sort is stable.
    let distinct_keys = args.keys.unwrap_or(n.div_ceil(4) as u32);
    let mut rng = harness::rng(1);
    let mut keys: Vec<u32> = (0..n).map(|_| rng.random_range(0..distinct_keys)).collect();
    match args.order {
        Order::Random => {}
        Order::Sorted => keys.sort_unstable(),
        Order::Reversed => keys.sort_unstable_by(|a, b| b.cmp(a)),
    }
    let mut pairs: Vec<Pair> = (0..).zip(keys).map(|(value, key)| Pair { key, value }).collect();

    let (sorted, time) = sort(gpu, &pairs)?;
    let (tuned, tuned_time) = sort_with_the_library(gpu, &pairs)?;

    // The standard library's sort is stable, and there is only one stable order.
    pairs.sort_by_key(|pair| pair.key);
    report.check_each("sorted, with equal keys in their first order", &sorted, |i| pairs[i]);
    report.check_each("the same from the library", &tuned, |i| pairs[i]);

    let first = sorted.iter().take(8).map(|pair| [pair.key.to_string(), pair.value.to_string()]);
    report.table(["key", "position in the input"], first);
    report.measure("merge passes", run_lengths(n).count() as f64, Unit::Count);
    report.time("sort", time);
    report.time("the library's sort", tuned_time);
    Ok(())
}

/// Gives the sorted pairs, and the time that the kernels took.
fn sort(gpu: &Gpu, pairs: &[Pair]) -> Result<(Vec<Pair>, Duration)> {
    let n = pairs.len();
    let input = DeviceBuffer::from_slice(pairs)?;
    // A merge cannot work in place, so the passes ping-pong between two buffers.
    let mut runs = harness::poisoned::<Pair>(n)?;
    let mut spare = harness::poisoned::<Pair>(n)?;
    let mut sorted = vec![harness::poison_value::<Pair>(); n];

    let sort_tiles = gpu.kernel(kernels::sort_tiles)?;
    let merge_runs = gpu.kernel(kernels::merge_runs)?;
    let config = LaunchConfig::covering(n, TILE as u32);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    // A scope queues work, and waits for it at its end. Buffers that the work writes are lent to it.
    simt_host::scope(|scope| {
        let mut runs = scope.lend(&mut runs);
        let mut spare = scope.lend(&mut spare);
        for _ in 0..gpu.default_size(5, 1) {
            // An earlier repetition's results must not hide a pair that this one misses.
            scope.poison(runs, &stream)?;
            scope.poison(spare, &stream)?;
            timer.time(|| -> simt_host::Result<()> {
                scope.launch(&sort_tiles, config, &stream, (&input, runs))?;

                // Blocks cannot wait for each other, so each pass is a launch of its own.
                for run in run_lengths(n) {
                    scope.launch(&merge_runs, config, &stream, (runs, run, spare))?;
                    std::mem::swap(&mut runs, &mut spare);
                }
                Ok(())
            })?;
        }
        scope.download(&mut sorted, runs, &stream)
    })?;
    Ok((sorted, timer.median()?))
}

/// The same with `simt_algorithms`, which plans the passes and keeps the spare buffer itself.
fn sort_with_the_library(gpu: &Gpu, pairs: &[Pair]) -> Result<(Vec<Pair>, Duration)> {
    let sort = kernels::tuned(gpu.own_module()?)?;
    let input = DeviceBuffer::from_slice(pairs)?;
    let mut sorted = harness::poisoned(pairs.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let sorted = scope.lend(&mut sorted);
        for _ in 0..gpu.default_size(5, 1) {
            timer.time(|| sort.run(scope, &input, sorted, &stream))?;
        }
        Ok(())
    })?;
    Ok((sorted.as_host_vec()?, timer.median()?))
}

/// The length of the sorted runs before each merge pass.
fn run_lengths(n: usize) -> impl Iterator<Item = usize> {
    (0..).map(|pass| TILE << pass).take_while(move |&run| run < n)
}
