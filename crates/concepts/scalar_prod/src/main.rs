//! Takes the scalar products of many pairs of vectors, and asks how many threads a pair should get.
//!
//! The three kernels do the same arithmetic on the same bytes. In the output, see what it costs when
//! loads are not coalesced: when the lanes of a warp read addresses that are far apart.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::THREADS;
use rand::RngExt;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Pairs of vectors [default: 2^14, or 2^8 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    vectors: Option<usize>,

    /// Elements in a vector, at most 2^22: past that, rounding swamps one thread's sum in f32
    #[arg(long, default_value_t = 2048, value_parser = count(1..=1usize << 22))]
    elements: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let pairs = args.vectors.unwrap_or(gpu.default_size(1 << 14, 1 << 8));
    let len = args.elements;
    let sizes = [("--vectors", pairs), ("--elements", len)];
    gpu.require_memory_for(sizes, |[pairs, len]| {
        pairs.saturating_mul((2 * len + 1) * size_of::<f32>())
    })?;

    // Every term is at least 1. At the default length that is more than any kernel's tolerance, so
    // a dropped term fails the check.
    let mut rng = harness::rng(1);
    let a: Vec<f32> = (0..pairs * len).map(|_| rng.random_range(1.0..2.0)).collect();
    let b: Vec<f32> = (0..pairs * len).map(|_| rng.random_range(1.0..2.0)).collect();
    let expected: Vec<f64> =
        a.chunks(len).zip(b.chunks(len)).map(|(a, b)| product_in_f64(a, b)).collect();

    let a = DeviceBuffer::from_slice(&a)?;
    let b = DeviceBuffer::from_slice(&b)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut times = Vec::new();
    // A team is the threads that share one pair.
    for (name, kernel, team) in [
        ("a thread for each pair", gpu.kernel(kernels::thread_per_pair)?, 1),
        ("a warp for each pair", gpu.kernel(kernels::warp_per_pair)?, simt::warp::SIZE as usize),
        ("a block for each pair", gpu.kernel(kernels::block_per_pair)?, THREADS as usize),
    ] {
        let config = LaunchConfig::covering(pairs * team, THREADS);
        let mut products = harness::poisoned(pairs)?;
        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let products = scope.lend(&mut products);
            for _ in 0..gpu.default_size(11, 3) {
                timer.time(|| scope.launch(&kernel, config, &stream, (&a, &b, len, products)))?;
            }
            Ok(())
        })?;
        times.push((name, timer.median()?));

        let tolerance = relative_error(len, team);
        report.check_each_close(name, &products.as_host_vec()?, |i| {
            (expected[i], tolerance * expected[i])
        });
    }
    report.steps(pairs * (2 * len + 1) * size_of::<f32>(), &times)
}

/// The reference.
fn product_in_f64(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum()
}

/// A bound on the error of a sum of `len` positive terms by `team` threads: each rounding that a
/// term passes through can change it by half an epsilon.
fn relative_error(len: usize, team: usize) -> f64 {
    // A thread's own loop, the tree that joins the team, and one for the reference's own error.
    let roundings = len.div_ceil(team) as i32 + team.ilog2() as i32 + 1;
    (1.0 + f64::from(f32::EPSILON) / 2.0).powi(roundings) - 1.0
}
