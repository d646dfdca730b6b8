//! `assert!` works in a kernel, but one that fails takes the whole context with it.
//!
//! The same kernel runs on good input and then on bad. On standard error, look for the line and the
//! thread that failed. In the report, see that the launch itself succeeded, and nothing after it.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;

const THREADS: u32 = 64;

#[derive(clap::Args)]
struct Args {
    /// Numbers to take the root of
    #[arg(long, default_value_t = 1000, value_parser = count(1..=1usize << 24))]
    n: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { n }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    gpu.require_memory("--n", n, 2 * size_of::<f32>())?;
    // Their squares are exact in an `f32`, and so are the roots of those.
    let mut rng = harness::rng(1);
    let sides: Vec<f32> = (0..n).map(|_| rng.random_range(1..4096) as f32).collect();
    let mut squares: Vec<f32> = sides.iter().map(|side| side * side).collect();

    let kernel = gpu.kernel(kernels::square_roots)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(n, THREADS);
    let (mut input, mut roots) = (DeviceBuffer::from_slice(&squares)?, harness::poisoned(n)?);
    // SAFETY: `input` is next written after the stream has been synchronised.
    unsafe { kernel.launch(config, &stream, (&input, &mut roots))? };
    stream.synchronize()?;
    report.check_each("roots of good input", &roots.as_host_vec()?, |i| sides[i]);

    let mut spoiled = vec![n / 3, n / 2, n - 1];
    spoiled.dedup();
    spoiled.iter().for_each(|&i| squares[i] = -1.0);
    input.copy_from(&squares)?;
    let places = spoiled.iter().map(|&i| [i, i / THREADS as usize, i % THREADS as usize]);
    report.table(["negative element", "block", "thread"], places.map(|p| p.map(|n| n.to_string())));

    // A launch only queues the kernel, so it succeeds. The failure comes out of the next wait.
    // SAFETY: both buffers live, untouched, until `catch_panic` has waited for the device.
    unsafe { kernel.launch(config, &stream, (&input, &mut roots))? };
    let panic = gpu.catch_panic()?;
    if let Some(error) = panic {
        report.show(format!("The launch succeeded, and then: {error}"));
    }
    report.check_eq("bad input fails the kernel", panic.is_some(), true);

    // The error sticks. Even the roots that other threads wrote are out of reach.
    report.check_eq("then a download fails", roots.as_host_vec().is_err(), true);
    report.check_eq("and so does an allocation", DeviceBuffer::<f32>::zeroed(1).is_err(), true);
    Ok(())
}
