//! Device code can live in a library crate, and be called through a function pointer.
//!
//! There is one kernel, and an argument tells it which of the library's functions to call. In the
//! output, the same pairs have been through all three.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Pairs of numbers [default: 2^18, or 2^14 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 26))]
    n: Option<usize>,
}

/// Finds a function's answer by brute force, without the library.
type Reference = fn(u32, u32) -> u32;

/// In the order of the kernel's table.
const FUNCTIONS: [(&str, Reference); 3] = [
    ("gcd", |a, b| (2..=a).rfind(|divisor| a % divisor == 0 && b % divisor == 0).unwrap_or(1)),
    ("lcm", |a, b| a * (1..b).find(|times| a * times % b == 0).unwrap_or(b)),
    ("hamming_distance", |a, b| (0..32).filter(|bit| a >> bit & 1 != b >> bit & 1).count() as u32),
];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 18, 1 << 14));
    gpu.require_memory("--n", n, 3 * size_of::<u32>())?;
    let mut rng = harness::rng(1);
    let pairs: Vec<[u32; 2]> =
        (0..n).map(|_| [(); 2].map(|()| rng.random_range(1..=360))).collect();
    let device_pairs = DeviceBuffer::from_slice(&pairs)?;

    let (kernel, config) = (gpu.kernel(kernels::apply)?, LaunchConfig::covering(n, 256));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut columns = Vec::new();
    for (choice, (name, reference)) in FUNCTIONS.into_iter().enumerate() {
        let mut results = harness::poisoned(n)?;
        // SAFETY: `results` is dropped only after the wait below, and nothing writes `device_pairs`.
        unsafe { kernel.launch(config, &stream, (choice, &device_pairs, &mut results))? };
        stream.synchronize()?;

        let results = results.as_host_vec()?;
        report.check_each(name, &results, |i| reference(pairs[i][0], pairs[i][1]));
        columns.push(results);
    }

    let rows = pairs.iter().take(5).enumerate().map(|(i, &[a, b])| {
        [a, b, columns[0][i], columns[1][i], columns[2][i]].map(|number| number.to_string())
    });
    let [gcd, lcm, hamming_distance] = FUNCTIONS.map(|(name, _)| name);
    report.table(["a", "b", gcd, lcm, hamming_distance], rows);
    Ok(())
}
