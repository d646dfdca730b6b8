//! At an arrive-wait barrier, saying "I am done" and waiting for the others are separate steps.
//!
//! The kernel scales a vector to length 1. It sums over each block twice: once with only one thread
//! waiting, and once with a load between arriving and waiting. A grid sync lies between the two, so
//! one launch does it all. In the output, see the length before and after.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::THREADS;
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Elements in the vector [default: 2^24, or 2^16 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 28))]
    n: Option<usize>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 16));
    gpu.require_memory("--n", n, 2 * size_of::<f32>())?;
    // Whole numbers, none of them zero: the dot product is exact in any order, and a dropped term shows.
    let mut rng = harness::rng(1);
    let values: Vec<f32> = (0..n).map(|_| rng.random_range(1..=1000) as f32).collect();

    // A block that waits at the grid sync stays on its multiprocessor, so all blocks must be resident
    // at once. A cooperative launch guarantees that, and refuses a grid that is too large.
    let kernel = gpu.kernel(kernels::normalise)?;
    let blocks_to_cover = LaunchConfig::covering(n, THREADS).grid.x;
    let blocks = kernel.resident_blocks(THREADS, 0)?.min(blocks_to_cover);
    report.measure("blocks", blocks.into(), Unit::Count);

    let x = DeviceBuffer::from_slice(&values)?;
    let mut unit = harness::poisoned(n)?;
    let mut partials = harness::poisoned(blocks as usize)?;
    let mut dot = harness::poisoned(1)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::new(blocks, THREADS);
    kernel.run_cooperative(config, &stream, (&x, &mut partials, &mut dot, &mut unit))?;
    let unit = unit.as_host_vec()?;

    let exact = values.iter().map(|&value| (value as u64).pow(2)).sum::<u64>() as f64;
    report.check_eq("dot product", dot.as_host_vec()?[0], exact);
    // The kernel works in `f64`, so the one error that counts is the last rounding to `f32`.
    let length = exact.sqrt();
    report.check_each_close("scaled vector", &unit, |i| {
        let expected = f64::from(values[i]) / length;
        (expected, f64::from(f32::EPSILON) * expected)
    });

    let after = unit.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
    report.show(format!("The vector's length was {length:.1}, and is now {after:.7}."));
    Ok(())
}
