//! Sorts a batch of arrays of key-value pairs with two sorting networks: bitonic and odd-even merge.
//!
//! A network compares the same places whatever the keys, so its threads hardly diverge. In
//! the output, see how little the keys change the time, and how many launches each network needs.

mod inputs;

use std::process::ExitCode;
use std::time::Duration;

use clap::ValueEnum;
use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Report, Result, Unit, count};
use inputs::Keys;
use kernels::{Batch, Bitonic, Network, OddEven, Pair, Stage, THREADS, TILE};
use simt::ViewMut;
use simt_host::Timer;

/// With their padding, this many pairs still have 32-bit slot numbers.
const MOST_PAIRS: u32 = 1 << 30;

#[derive(clap::Args)]
struct Args {
    /// Arrays in the batch [default: 100, or 3 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST_PAIRS))]
    arrays: Option<u32>,

    /// Pairs in each array [default: 30000, or 3000 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST_PAIRS))]
    length: Option<u32>,

    /// Sort only this kind of keys [default: each in turn]
    #[arg(long, value_enum)]
    keys: Option<Keys>,
}

type Kernel<'gpu> = Function<'gpu, (ViewMut<Pair>, Batch, Stage)>;

/// The launches of one sort: a kernel, and the stage at which it starts.
type Plan<'a> = Vec<(&'a Kernel<'a>, Stage)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let arrays = args.arrays.unwrap_or(gpu.default_size(100, 3));
    let length = args.length.unwrap_or(gpu.default_size(30_000, 3000));
    anyhow::ensure!(
        arrays <= MOST_PAIRS / length,
        "a batch holds at most 2^30 pairs\n  fix: give a smaller --length, or --arrays up to {}",
        MOST_PAIRS / length
    );
    let sizes = [("--arrays", arrays as usize), ("--length", length as usize)];
    gpu.require_memory_for(sizes, |[arrays, length]| 2 * arrays * length * size_of::<Pair>())?;

    let bitonic =
        [gpu.kernel(kernels::bitonic_in_tiles)?, gpu.kernel(kernels::bitonic_across_tiles)?];
    let odd_even =
        [gpu.kernel(kernels::odd_even_in_tiles)?, gpu.kernel(kernels::odd_even_across_tiles)?];
    let plans = [
        ("bitonic", plan::<Bitonic>(&bitonic, length)),
        ("odd-even", plan::<OddEven>(&odd_even, length)),
    ];
    for (network, plan) in &plans {
        report.measure(format!("{network} launches"), plan.len() as f64, Unit::Count);
    }

    for keys in args.keys.as_ref().map_or(Keys::value_variants(), std::slice::from_ref) {
        let input = keys.pairs(arrays * length);
        for (direction, descending) in [("ascending", 0), ("descending", 1)] {
            let batch = Batch { arrays, length, descending };
            let expected = inputs::sorted_keys(&input, batch);
            for (network, plan) in &plans {
                let name = format!("{network}, {}, {direction}", keys.name());
                let (output, time) = sort(plan, &input, batch, gpu.default_size(5, 1))?;
                report.check_all(&name, inputs::verdicts(&input, &output, &expected, batch));
                if descending == 0 {
                    report.time(name, time);
                }
            }
        }
    }
    Ok(())
}

/// A stage that crosses tiles gets a launch of its own. Consecutive stages within tiles share one.
fn plan<'a, N: Network>([in_tiles, across_tiles]: &'a [Kernel<'a>; 2], length: u32) -> Plan<'a> {
    let mut plan = Vec::new();
    let mut stage = Stage::FIRST;
    let mut was_in_tile = false;
    while stage.size <= length.next_power_of_two() {
        let is_in_tile = N::stays_in_tile(stage);
        if !is_in_tile {
            plan.push((across_tiles, stage));
        } else if !was_in_tile {
            plan.push((in_tiles, stage));
        }
        stage = stage.next();
        was_in_tile = is_in_tile;
    }
    plan
}

/// Sorts `input` `runs` times, and gives the last result and the median time.
fn sort(plan: &Plan<'_>, input: &[Pair], batch: Batch, runs: u32) -> Result<(Vec<Pair>, Duration)> {
    let unsorted = DeviceBuffer::from_slice(input)?;
    let mut pairs = harness::poisoned(input.len())?;
    let tiles = LaunchConfig::new((batch.arrays * batch.padded()).div_ceil(TILE), THREADS);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let pairs = scope.lend(&mut pairs);
        for _ in 0..runs {
            // The sort works in place, so each run starts from a fresh copy.
            scope.copy(pairs, &unsorted, &stream)?;
            timer.time(|| -> simt_host::Result<()> {
                for &(kernel, stage) in plan {
                    scope.launch(kernel, tiles, &stream, (pairs, batch, stage))?;
                }
                Ok(())
            })?;
        }
        Ok(())
    })?;
    let time = timer.median()?;
    Ok((pairs.as_host_vec()?, time))
}
