//! A prefix sum, or scan, looks sequential, since each result depends on all before it. It is not.
//!
//! Reduce-then-scan takes three launches, in which no block waits for another, but reads the input
//! twice. A single pass with decoupled look-back reads it once. In the output, see that the single
//! pass wins only when its tiles are large.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{SMALL_TILE, THREADS, TILE};
use rand::RngExt;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Elements to scan [default: 2^26, or 2^19 on the CPU device]
    #[arg(long, value_parser = count(1usize..))]
    n: Option<usize>,
}

/// One way to scan: it fills its output, and gives the median time that this takes.
type Scan = fn(&Gpu, &DeviceBuffer<u32>, &mut DeviceBuffer<u32>) -> Result<Duration>;

const STEPS: [(&str, Scan); 3] = [
    ("three launches", scan_in_three_launches),
    ("one pass, small tiles", scan_in_one_pass),
    ("one pass, large tiles", scan_with_the_library),
];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 26, 1 << 19));
    // The tiles' sums take less than a byte for each element.
    gpu.require_memory("--n", n, 2 * size_of::<u32>() + 1)?;
    let mut rng = harness::rng(1);
    let values: Vec<u32> = (0..n).map(|_| rng.random()).collect();
    let expected = exclusive_sums(&values);
    let input = DeviceBuffer::from_slice(&values)?;

    let mut times = Vec::new();
    for (name, scan) in STEPS {
        let mut output = harness::poisoned(n)?;
        times.push((name, scan(gpu, &input, &mut output)?));
        report.check_each(name, &output.as_host_vec()?, |i| expected[i]);
    }
    report.steps(2 * n * size_of::<u32>(), &times)
}

/// Sums each tile, scans those sums, and then scans each tile from its own offset.
fn scan_in_three_launches(
    gpu: &Gpu,
    input: &DeviceBuffer<u32>,
    output: &mut DeviceBuffer<u32>,
) -> Result<Duration> {
    let sum_tiles = gpu.kernel(kernels::sum_tiles)?;
    let scan_sums = gpu.kernel(kernels::scan_sums)?;
    let scan_from_offsets = gpu.kernel(kernels::scan_from_offsets)?;
    let tiles = input.len().div_ceil(TILE);
    let block_per_tile = LaunchConfig::new(tiles as u32, THREADS);
    let one_block = LaunchConfig::new(1, THREADS);
    let mut sums = harness::poisoned(tiles)?;
    let mut offsets = harness::poisoned(tiles)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    // A scope queues work, and waits for it at its end. Buffers that the work writes are lent to it.
    simt_host::scope(|scope| {
        let sums = scope.lend(&mut sums);
        let offsets = scope.lend(&mut offsets);
        let output = scope.lend(output);
        for _ in 0..timed_runs(gpu) {
            timer.time(|| {
                scope.set_zero(sums, &stream)?;
                scope.launch(&sum_tiles, block_per_tile, &stream, (input, sums))?;
                scope.launch(&scan_sums, one_block, &stream, (sums, offsets))?;
                scope.launch(&scan_from_offsets, block_per_tile, &stream, (input, offsets, output))
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// Decoupled look-back: each block publishes its tile's sum in `status`, and reads the earlier ones there.
fn scan_in_one_pass(
    gpu: &Gpu,
    input: &DeviceBuffer<u32>,
    output: &mut DeviceBuffer<u32>,
) -> Result<Duration> {
    let scan = gpu.kernel(kernels::scan_small_tiles)?;
    let tiles = input.len().div_ceil(SMALL_TILE);
    let config = LaunchConfig::new(tiles as u32, THREADS);
    let mut tickets = harness::poisoned(1)?;
    let mut status = harness::poisoned(tiles)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let tickets = scope.lend(&mut tickets);
        let status = scope.lend(&mut status);
        let output = scope.lend(output);
        for _ in 0..timed_runs(gpu) {
            timer.time(|| {
                scope.set_zero(tickets, &stream)?;
                scope.set_zero(status, &stream)?;
                scope.launch(&scan, config, &stream, (input, tickets, status, output))
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// `simt_algorithms` does the same with larger tiles, so blocks wait less often. It has its own scratch.
fn scan_with_the_library(
    gpu: &Gpu,
    input: &DeviceBuffer<u32>,
    output: &mut DeviceBuffer<u32>,
) -> Result<Duration> {
    let scan = kernels::tuned(gpu.own_module()?)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let output = scope.lend(output);
        for _ in 0..timed_runs(gpu) {
            timer.time(|| scan.exclusive(scope, input, output, &stream))?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

fn timed_runs(gpu: &Gpu) -> usize {
    gpu.default_size(11, 1)
}

/// The reference: for each value, the sum of all before it.
fn exclusive_sums(values: &[u32]) -> Vec<u32> {
    let mut sums = Vec::with_capacity(values.len());
    let mut sum = 0u32;
    for &value in values {
        sums.push(sum);
        sum = sum.wrapping_add(value);
    }
    sums
}
