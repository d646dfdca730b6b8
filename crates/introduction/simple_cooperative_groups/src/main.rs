//! A cooperative group is a set of threads as a value, which a function can take as a parameter.
//!
//! The kernel has one `sum`, and calls it for its block and for tiles of 16 and of 4 threads. In the
//! output, see each sum split into those of the row below.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;

/// The threads that the table is about.
const SHOWN: usize = 64;

#[derive(clap::Args)]
struct Args {
    /// Values, one for each thread
    #[arg(long, default_value_t = 4096, value_parser = count(1..=1usize << 26))]
    n: usize,

    /// Threads in a block, a multiple of 32
    #[arg(long, default_value_t = 64, value_parser = harness::whole_warps)]
    threads: u32,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { n, threads }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    gpu.require_memory("--n", n, 4 * size_of::<u32>())?;
    let mut rng = harness::rng(1);
    let values: Vec<u32> = (0..n).map(|_| rng.random_range(1..100)).collect();

    let input = DeviceBuffer::from_slice(&values)?;
    let mut by_block = harness::poisoned(n)?;
    let mut by_16 = harness::poisoned(n)?;
    let mut by_4 = harness::poisoned(n)?;

    let kernel = gpu.kernel(kernels::sums)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    // Dynamic shared memory is sized by the launch. The kernel needs a word for each thread.
    let shared_bytes = threads * size_of::<u32>() as u32;
    let config = LaunchConfig::covering(n, threads).with_shared_bytes(shared_bytes);
    kernel.run(config, &stream, (&input, &mut by_block, &mut by_16, &mut by_4))?;

    let mut rows = Vec::new();
    for (kind, size, sums) in
        [("block", threads as usize, by_block), ("tile", 16, by_16), ("tile", 4, by_4)]
    {
        let name = format!("{kind} of {size}");
        let sums = sums.as_host_vec()?;
        let expected: Vec<u32> = values.chunks(size).map(|group| group.iter().sum()).collect();
        report.check_each(&name, &sums, |thread| expected[thread / size]);

        // One column for each thread, so that a group's sum lines up with its first tile's below it.
        let width = size.min(SHOWN);
        let shown = sums.iter().take(SHOWN).step_by(size).map(|sum| format!("{sum:<width$}"));
        rows.push([name, shown.collect()]);
    }
    report.table(["group", &format!("the sums that the first {SHOWN} threads got")], rows);
    Ok(())
}
