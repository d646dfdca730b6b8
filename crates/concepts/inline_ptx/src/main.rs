//! Runs a kernel written with inline PTX, and checks it against the same operations in plain Rust.
//!
//! The lesson is in the kernel crate's `ptx.rs`. The CPU device runs kernels as host code and cannot
//! run PTX, so there the sample is waived. The output shows the first threads' answers.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::Answers;
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Threads, each with its own two inputs
    #[arg(long, default_value_t = 1000, value_parser = count(1usize..))]
    n: usize,
}

/// Edge cases that random inputs would miss: the smallest sum that carries, the largest that does not,
/// and two equal numbers.
const EDGES: [(u32, u32); 3] = [(u32::MAX, 1), (1, u32::MAX - 1), (0x1122_3344, 0x1122_3344)];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { n }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    gpu.require_memory("--n", n, 2 * size_of::<u32>() + size_of::<Answers>())?;
    let kernel = gpu.kernel(kernels::answer)?;

    let mut rng = harness::rng(1);
    let random = std::iter::repeat_with(|| (rng.random(), rng.random()));
    let (a, b): (Vec<u32>, Vec<u32>) = EDGES.into_iter().chain(random).take(n).unzip();
    let device_a = DeviceBuffer::from_slice(&a)?;
    let device_b = DeviceBuffer::from_slice(&b)?;
    let mut answers = harness::poisoned(n)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(n, 256);
    kernel.run(config, &stream, (&device_a, &device_b, &mut answers))?;
    let answers = answers.as_host_vec()?;

    report.check_each("answers", &answers, |i| reference(i, a[i], b[i]));

    let rows = (0..n.min(5)).map(|i| table_row(a[i], b[i], answers[i]));
    report.table(["lane", "a", "b", "a swapped", "carry", "a + b", "a - b, or a"], rows);
    Ok(())
}

/// The same operations in plain Rust.
fn reference(thread: usize, a: u32, b: u32) -> Answers {
    let (sum, carry) = a.overflowing_add(b);
    Answers {
        lane: (thread % 32) as u32,
        swapped: a.swap_bytes(),
        sum,
        carry: carry.into(),
        reduced: a.checked_sub(b).unwrap_or(a),
    }
}

fn table_row(a: u32, b: u32, answers: Answers) -> [String; 7] {
    let Answers { lane, swapped, sum, carry, reduced } = answers;
    let hex = |word: u32| format!("{word:08x}");
    [lane.to_string(), hex(a), hex(b), hex(swapped), carry.to_string(), hex(sum), hex(reduced)]
}
