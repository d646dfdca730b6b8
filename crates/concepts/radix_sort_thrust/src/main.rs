//! Sorts 32-bit keys, alone and with values, without ever comparing two of them.
//!
//! NVIDIA's sample of this name calls the Thrust library. This one implements the radix sort, and its
//! launches are in `lib.rs`. In the output, see what the values cost, and what skewed keys change.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use radix_sort_thrust::{Columns, Sorter};
use rand::{Rng, RngExt};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Keys to sort [default: 2^23, or 2^15 on the CPU device]
    #[arg(long, value_parser = count(1..=kernels::MOST_KEYS))]
    n: Option<usize>,

    /// Sort only keys, and no pairs
    #[arg(long)]
    keysonly: bool,

    /// Use only this many bits of each key. Every 8 fewer save a pass
    #[arg(long, default_value_t = 32, value_parser = count(1..=32u32))]
    keybits: u32,

    /// Sort floats
    #[arg(long, conflicts_with = "keybits")]
    float: bool,

    /// Timed runs of each sort [default: 5, or 1 on the CPU device]
    #[arg(long, value_parser = count(1..=1000u32))]
    iterations: Option<u32>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 23, 1 << 15));
    // The input, the output and the spare columns. The counts take less than a byte for each key.
    let buffers = if args.keysonly { 3 } else { 6 };
    gpu.require_memory("--n", n, buffers * size_of::<u32>() + 1)?;

    let mut rng = harness::rng(1);
    for (data, draws) in [("random", 1), ("skewed", 6)] {
        let keys: Vec<u32> = (0..n).map(|_| random_key(&mut rng, args.keybits, draws)).collect();
        let (expected_keys, expected_values) = reference(&keys, args.float);

        let (sorted, time) = sort(gpu, &args, &keys, &[])?;
        let name = format!("{data} keys");
        report.check_each(&name, &sorted.keys.as_host_vec()?, |i| expected_keys[i]);
        report.time(name, time);

        if !args.keysonly {
            let positions: Vec<u32> = (0..n as u32).collect();
            let (sorted, time) = sort(gpu, &args, &keys, &positions)?;
            let values = sorted.values.as_host_vec()?;
            let name = format!("{data} pairs");
            report.check_each(&name, &sorted.keys.as_host_vec()?, |i| expected_keys[i]);
            report.check_each(format!("{name}' values"), &values, |i| expected_values[i]);
            report.time(name, time);
        }
    }
    Ok(())
}

/// Gives the sorted columns, and the median time of the sort itself. `values` may be empty.
fn sort(gpu: &Gpu, args: &Args, keys: &[u32], values: &[u32]) -> Result<(Columns, Duration)> {
    const TO_INTEGERS: u32 = 0;
    const BACK_TO_FLOATS: u32 = 1;
    let mut input = Columns {
        keys: DeviceBuffer::from_slice(keys)?,
        values: DeviceBuffer::from_slice(values)?,
    };
    let mut output = input.like()?;
    let mut sorter = Sorter::new(gpu, &input)?;
    let bytes = args.keybits.div_ceil(8);

    // Floats are sorted as integers that have the same order.
    let convert = if args.float { Some(gpu.kernel(kernels::order_floats)?) } else { None };
    let thread_per_key = LaunchConfig::covering(keys.len(), 256);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let input = input.lend(scope);
        let output = output.lend(scope);
        let sorter = sorter.lend(scope);
        if let Some(convert) = &convert {
            scope.launch(convert, thread_per_key, &stream, (input.keys, TO_INTEGERS))?;
        }
        for _ in 0..args.iterations.unwrap_or(gpu.default_size(5, 1)) {
            timer.time(|| sorter.sort(scope, input, bytes, output, &stream))?;
        }
        if let Some(convert) = &convert {
            scope.launch(convert, thread_per_key, &stream, (output.keys, BACK_TO_FLOATS))?;
        }
        Ok(())
    })?;
    Ok((output, timer.median()?))
}

/// The AND of `draws` random numbers. Each draw halves the share of ones, until most digits are zero.
fn random_key(rng: &mut impl Rng, bits: u32, draws: u32) -> u32 {
    let mask = u32::MAX >> (32 - bits);
    (0..draws).fold(mask, |key, _| key & rng.random::<u32>())
}

/// The sorted keys, and the position that each came from. The standard library's sort is stable too,
/// so the GPU must put equal keys in just this order.
fn reference(keys: &[u32], as_floats: bool) -> (Vec<u32>, Vec<u32>) {
    let mut pairs: Vec<(u32, u32)> = keys.iter().copied().zip(0..).collect();
    if as_floats {
        pairs.sort_by(|(a, _), (b, _)| f32::from_bits(*a).total_cmp(&f32::from_bits(*b)));
    } else {
        pairs.sort_by_key(|&(key, _)| key);
    }
    pairs.into_iter().unzip()
}
