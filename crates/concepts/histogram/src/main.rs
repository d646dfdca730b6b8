//! Counts bytes into 256 bins, in three ways.
//!
//! In the output, compare the steps on random bytes, and then see what becomes of each when all the
//! bytes are the same, as in a blank image.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Report, Result, count};
use kernels::{BINS, THREADS};
use rand::{Rng, RngExt};
use simt::{View, ViewMut};
use simt_algorithms::ByValue;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Bytes to count [default: 2^27, or 2^20 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST_BYTES))]
    n: Option<usize>,

    /// Multiply that by this
    #[arg(long, default_value_t = 1, value_parser = count(1..=MOST_BYTES))]
    sizemult: usize,
}

/// All the bytes may fall into one bin, whose counter has 32 bits.
const MOST_BYTES: usize = u32::MAX as usize;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 27, 1 << 20)) * args.sizemult;
    anyhow::ensure!(
        n <= MOST_BYTES,
        "{n} bytes could overflow a bin\n  fix: keep --n times --sizemult below 2^32"
    );
    gpu.require_memory("--n", n, 1)?;
    let steps = [
        ("global atomics", gpu.kernel(kernels::count_in_global)?),
        ("shared atomics", gpu.kernel(kernels::count_in_shared)?),
    ];

    let mut rng = harness::rng(1);
    let mut bytes = vec![0; n];
    let mut times = Vec::new();
    for data in ["random", "equal"] {
        if data == "random" {
            rng.fill_bytes(&mut bytes)
        } else {
            bytes.fill(rng.random())
        }
        let mut expected = [0u32; BINS];
        for &byte in &bytes {
            expected[usize::from(byte)] += 1;
        }

        let input = DeviceBuffer::from_slice(&bytes)?;
        for (step, kernel) in &steps {
            let name = format!("{step}, {data} bytes");
            let (counts, time) = histogram(kernel, &input)?;
            report.check_each(&name, &counts, |bin| expected[bin]);
            times.push((name, time));
        }
        let name = format!("a column for each lane, {data} bytes");
        let (counts, time) = histogram_with_the_library(gpu, &input)?;
        report.check_each(&name, &counts, |bin| u64::from(expected[bin]));
        times.push((name, time));
    }
    report.steps(n, &times)
}

/// Gives the counts, and the median time of clearing and counting.
fn histogram(
    kernel: &Function<'_, (View<u8>, ViewMut<u32>)>,
    input: &DeviceBuffer<u8>,
) -> Result<(Vec<u32>, Duration)> {
    // Each block ends with 256 global atomics, so launch no more blocks than can be resident at once.
    let resident = kernel.resident_blocks(THREADS, 0)?;
    let needed = LaunchConfig::covering(input.len(), THREADS).grid.x;
    let config = LaunchConfig::new(resident.min(needed), THREADS);
    let mut counts = harness::poisoned(BINS)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let counts = scope.lend(&mut counts);
        for _ in 0..5 {
            timer.time(|| {
                scope.set_zero(counts, &stream)?;
                scope.launch(kernel, config, &stream, (input, counts))
            })?;
        }
        Ok(())
    })?;
    let time = timer.median()?;
    Ok((counts.as_host_vec()?, time))
}

/// The same with `simt_algorithms`, which picks the grid and clears the counts itself.
fn histogram_with_the_library(gpu: &Gpu, input: &DeviceBuffer<u8>) -> Result<(Vec<u64>, Duration)> {
    let histogram = kernels::tuned(gpu.own_module()?)?;
    let mut counts = harness::poisoned(BINS)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let counts = scope.lend(&mut counts);
        for _ in 0..5 {
            timer.time(|| histogram.run(scope, input, ByValue::default(), counts, &stream))?;
        }
        Ok(())
    })?;
    Ok((counts.as_host_vec()?, timer.median()?))
}
