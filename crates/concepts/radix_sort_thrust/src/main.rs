//! Sorts 32-bit keys, alone and with values, without ever comparing two of them.
//!
//! NVIDIA's sample of this name calls the Thrust library. This one is the algorithm itself, and its
//! launches are in `lib.rs`. In the output, see what the values cost, and what skewed keys do.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timer, count};
use radix_sort_thrust::{Columns, Sorter};
use rand::RngExt;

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
    // The input, the output and the spare, and less than a byte for the counts.
    gpu.require_memory("--n", n, if args.keysonly { 3 } else { 6 } * size_of::<u32>() + 1)?;

    let mut rng = harness::rng(1);
    // Each AND with more random bits halves the share of ones, until most digits are zero.
    for (data, draws) in [("random", 1), ("skewed", 6)] {
        let mut key =
            || (0..draws).fold(u32::MAX >> (32 - args.keybits), |key, _| key & rng.random::<u32>());
        let keys: Vec<u32> = (0..n).map(|_| key()).collect();

        // The standard library's sort is stable too, so the values must come in just this order.
        let mut expected: Vec<(u32, u32)> = keys.iter().copied().zip(0..).collect();
        if args.float {
            expected.sort_by(|(a, _), (b, _)| f32::from_bits(*a).total_cmp(&f32::from_bits(*b)));
        } else {
            expected.sort_by_key(|&(key, _)| key);
        }

        for (what, values) in
            [("keys", 0), ("pairs", n as u32)].into_iter().take(if args.keysonly { 1 } else { 2 })
        {
            let values = DeviceBuffer::from_slice(&Vec::from_iter(0..values))?;
            let (sorted, time) =
                sort(gpu, &args, Columns { keys: DeviceBuffer::from_slice(&keys)?, values })?;
            report.check_each(format!("{data} {what}"), &sorted.keys.as_host_vec()?, |i| {
                expected[i].0
            });
            if !sorted.values.is_empty() {
                report.check_each(
                    format!("{data} pairs' values"),
                    &sorted.values.as_host_vec()?,
                    |i| expected[i].1,
                );
            }
            report.time(format!("{data} {what}"), time);
        }
    }
    Ok(())
}

/// Gives the sorted columns, and the median time of the sort itself.
fn sort(gpu: &Gpu, args: &Args, mut input: Columns) -> Result<(Columns, std::time::Duration)> {
    let (mut sorter, mut output) = (Sorter::new(gpu, &input)?, input.like()?);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let convert = |keys: &mut DeviceBuffer<u32>, back: u32| match args.float {
        // SAFETY: the stream is synchronised below, before any buffer is freed.
        true => unsafe {
            gpu.kernel(kernels::order_floats)?.launch(
                LaunchConfig::covering(keys.len(), 256),
                &stream,
                (keys, back),
            )
        },
        false => Ok(()),
    };

    convert(&mut input.keys, 0)?;
    let mut timer = Timer::new(&stream);
    for _ in 0..args.iterations.unwrap_or(gpu.default_size(5, 1)) {
        // SAFETY: all three live until `median` has waited for the stream, and `input` is not written again.
        timer.time(|| unsafe {
            sorter.sort(&input, args.keybits.div_ceil(8), &mut output, &stream)
        })?;
    }
    convert(&mut output.keys, 1)?;
    let time = timer.median()?;
    Ok((output, time))
}
