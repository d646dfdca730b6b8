//! Sorts 32-bit keys, alone and with values, without ever comparing two of them.
//!
//! NVIDIA's sample of this name calls Thrust, and this one calls `simt_algorithms`. In the output, see
//! what the values cost, and what skewed keys change.

use std::cmp::Ordering;
use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, Report, Result, count};
use rand::{Rng, RngExt};
use simt_algorithms::{Key, Order, RadixSort, RadixSortPairs};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Keys to sort [default: 2^23, or 2^15 on the CPU device]
    #[arg(long, value_parser = count(1..=u32::MAX as usize))]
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
    let module = gpu.own_module()?;
    if args.float {
        let sorts = (kernels::sort_floats(module)?, kernels::sort_floats_with_values(module)?);
        return sort_and_check(&args, sorts, f32::total_cmp, gpu, report);
    }
    // A pass sorts by one byte, so bytes that are zero in all keys need none.
    let bytes = args.keybits.div_ceil(8) as usize;
    let sorts = (
        kernels::sort_integers(module)?.by_low_bytes(bytes)?,
        kernels::sort_integers_with_values(module)?.by_low_bytes(bytes)?,
    );
    sort_and_check(&args, sorts, u32::cmp, gpu, report)
}

fn sort_and_check<K: Key + Default>(
    args: &Args,
    (of_keys, of_pairs): (RadixSort<'_, K>, RadixSortPairs<'_, K, u32>),
    compare: fn(&K, &K) -> Ordering,
    gpu: &Gpu,
    report: &mut Report,
) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 23, 1 << 15));
    // The input, the output and the sorts' spare copies. The counts take less than a byte for each key.
    let buffers = if args.keysonly { 3 } else { 7 };
    gpu.require_memory("--n", n, buffers * size_of::<u32>() + 1)?;
    let runs = args.iterations.unwrap_or(gpu.default_size(5, 1));

    let mut rng = harness::rng(1);
    for (data, draws) in [("random", 1), ("skewed", 6)] {
        let bits: Vec<u32> = (0..n).map(|_| random_key(&mut rng, args.keybits, draws)).collect();
        let keys: &[K] = bytemuck::cast_slice(&bits);

        // The standard library's sort is stable too, so the GPU must put equal keys in just this order.
        let mut order: Vec<u32> = (0..n as u32).collect();
        order.sort_by(|&a, &b| compare(&keys[a as usize], &keys[b as usize]));
        // Keys are compared by their bits, since a NaN equals nothing.
        let expected_bits = |i: usize| bits[order[i] as usize];

        let (sorted, time) = sort_keys(&of_keys, keys, runs)?;
        let name = format!("{data} keys");
        report.check_each(&name, bytemuck::cast_slice(&sorted), expected_bits);
        report.time(name, time);

        if !args.keysonly {
            let (sorted, values, time) = sort_pairs(&of_pairs, keys, runs)?;
            let name = format!("{data} pairs");
            report.check_each(&name, bytemuck::cast_slice(&sorted), expected_bits);
            report.check_each(format!("{name}' values"), &values, |i| order[i]);
            report.time(name, time);
        }
    }
    Ok(())
}

/// Gives the sorted keys, and the median time of the sort itself.
fn sort_keys<K: Key + Default>(
    sort: &RadixSort<'_, K>,
    keys: &[K],
    runs: u32,
) -> Result<(Vec<K>, Duration)> {
    let input = DeviceBuffer::from_slice(keys)?;
    let mut sorted = harness::poisoned(keys.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let sorted = scope.lend(&mut sorted);
        // The first call allocates the scratch memory, and the others reuse it.
        for _ in 0..runs {
            timer.time(|| sort.run(scope, &input, sorted, Order::Ascending, &stream))?;
        }
        Ok(())
    })?;
    Ok((sorted.as_host_vec()?, timer.median()?))
}

/// The same, with each key's position as its value.
fn sort_pairs<K: Key + Default>(
    sort: &RadixSortPairs<'_, K, u32>,
    keys: &[K],
    runs: u32,
) -> Result<(Vec<K>, Vec<u32>, Duration)> {
    let positions: Vec<u32> = (0..keys.len() as u32).collect();
    let input = (&DeviceBuffer::from_slice(keys)?, &DeviceBuffer::from_slice(&positions)?);
    let mut sorted_keys = harness::poisoned(keys.len())?;
    let mut sorted_values = harness::poisoned(keys.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let sorted = (scope.lend(&mut sorted_keys), scope.lend(&mut sorted_values));
        for _ in 0..runs {
            timer.time(|| sort.run(scope, input, sorted, Order::Ascending, &stream))?;
        }
        Ok(())
    })?;
    Ok((sorted_keys.as_host_vec()?, sorted_values.as_host_vec()?, timer.median()?))
}

/// The AND of `draws` random numbers. Each draw halves the share of ones, until most digits are zero.
fn random_key(rng: &mut impl Rng, bits: u32, draws: u32) -> u32 {
    let mask = u32::MAX >> (32 - bits);
    (0..draws).fold(mask, |key, _| key & rng.random::<u32>())
}
