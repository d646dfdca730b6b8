//! `assert!` works in a kernel, but a failed one leaves the whole context unusable.
//!
//! The same kernel runs on good input and then on bad. On standard error, look for the line and the
//! thread that failed. In the report, see that the launch succeeded, and every later call failed.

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
    // Whole numbers below 4096 have exact squares in an `f32`, so the roots are exact too.
    let mut rng = harness::rng(1);
    let sides: Vec<f32> = (0..n).map(|_| rng.random_range(1..4096) as f32).collect();
    let mut squares: Vec<f32> = sides.iter().map(|side| side * side).collect();

    let kernel = gpu.kernel(kernels::square_roots)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(n, THREADS);
    let mut input = DeviceBuffer::from_slice(&squares)?;
    let mut roots = harness::poisoned::<f32>(n)?;
    kernel.run(config, &stream, (&input, &mut roots))?;
    report.check_each("roots of good input", &roots.as_host_vec()?, |i| sides[i]);

    let mut negatives = vec![n / 3, n / 2, n - 1];
    negatives.dedup();
    let mut rows = Vec::new();
    for i in negatives {
        squares[i] = -1.0;
        let block = i / THREADS as usize;
        let thread = i % THREADS as usize;
        rows.push([i.to_string(), block.to_string(), thread.to_string()]);
    }
    input.copy_from(&squares)?;
    report.table(["negative element", "block", "thread"], rows);

    // A launch only queues the kernel, so it succeeds. The failure comes out of the next wait, which
    // here is `catch_panic`.
    let mut panic = None;
    let outcome = simt_host::scope(|scope| {
        scope.launch(&kernel, config, &stream, (&input, &mut roots))?;
        panic = gpu.catch_panic()?;
        Ok(())
    });
    // After a panic, the scope's own wait fails too. Any other error is a real one.
    if panic.is_none() {
        outcome?;
    }
    if let Some(error) = panic {
        report.show(format!("The launch succeeded, and then: {error}"));
    }
    report.check_eq("bad input fails the kernel", panic.is_some(), true);

    // This is a sticky error: every later call in the context fails. Even the roots that other
    // threads wrote cannot be read.
    report.check_eq("then a download fails", roots.as_host_vec().is_err(), true);
    report.check_eq("and so does an allocation", DeviceBuffer::<f32>::zeroed(1).is_err(), true);
    Ok(())
}
