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

/// Inputs that chance would not find: the least sum that carries, the greatest that does not, and a tie.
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
    let (device_a, device_b) = (DeviceBuffer::from_slice(&a)?, DeviceBuffer::from_slice(&b)?);
    let mut answers = harness::poisoned(n)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(n, 256);
    // SAFETY: the three buffers live, untouched, until the stream has been synchronised.
    unsafe { kernel.launch(config, &stream, (&device_a, &device_b, &mut answers))? };
    stream.synchronize()?;
    let answers = answers.as_host_vec()?;

    report.check_each("answers", &answers, |i| {
        let (sum, carry) = a[i].overflowing_add(b[i]);
        Answers {
            lane: (i % 32) as u32,
            swapped: a[i].swap_bytes(),
            sum,
            carry: carry.into(),
            reduced: a[i].checked_sub(b[i]).unwrap_or(a[i]),
        }
    });

    let rows = answers.iter().take(5).enumerate().map(|(i, answers)| {
        let Answers { lane, swapped, sum, carry, reduced } = *answers;
        let [a, b, swapped, sum, reduced] =
            [a[i], b[i], swapped, sum, reduced].map(|word| format!("{word:08x}"));
        [lane.to_string(), a, b, swapped, carry.to_string(), sum, reduced]
    });
    report.table(["lane", "a", "b", "a swapped", "carry", "a + b", "a - b, or a"], rows);
    Ok(())
}
