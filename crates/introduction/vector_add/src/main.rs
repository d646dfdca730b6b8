//! The first lesson: add two arrays on a GPU.
//!
//! A GPU, the *device*, is a second computer with a memory of its own. This program runs on the CPU,
//! the *host*. It copies the input over, starts a function there, a *kernel*, and copies the result
//! back. The kernel is in `kernels/introduction/vector_add`.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LastLine, LaunchConfig, Report, Result, count};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Elements in each array
    #[arg(long, default_value_t = 50_000, value_parser = count(1..=1usize << 30))]
    n: usize,
}

fn main() -> ExitCode {
    // The harness reads the flags, opens a device, calls `run` and prints the report.
    harness::sample!().with_last_line(LastLine::Test).run(run)
}

fn run(Args { n }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    gpu.require_memory("--n", n, 3 * size_of::<f32>())?;
    let mut rng = harness::rng(1);
    let a: Vec<f32> = (0..n).map(|_| rng.random()).collect();
    let b: Vec<f32> = (0..n).map(|_| rng.random()).collect();

    // 1. Copy the input into the GPU's memory, and make room there for the output. `poisoned` fills
    //    the output with NaNs, so an element that the kernel misses fails the check.
    let device_a = DeviceBuffer::from_slice(&a)?;
    let device_b = DeviceBuffer::from_slice(&b)?;
    let mut device_sums = harness::poisoned::<f32>(n)?;

    // 2. Launch the kernel with a thread for each element. Threads start in groups called blocks,
    //    here of 256 threads, and all the blocks together are the grid. The launch goes into a stream,
    //    which is a queue of work for the GPU, and `run` waits until the kernel has ended.
    let add = gpu.kernel(kernels::add)?;
    let config = LaunchConfig::covering(n, 256);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    add.run(config, &stream, (&device_a, &device_b, &mut device_sums))?;

    // 3. Copy the result back.
    let sums = device_sums.as_host_vec()?;

    // A GPU rounds a sum just as a CPU does, so the two must agree exactly.
    report.check_each("a + b", &sums, |i| a[i] + b[i]);
    report.show(format!("elements: {n}, blocks: {}, threads in each: 256", config.grid.x));
    Ok(())
}
