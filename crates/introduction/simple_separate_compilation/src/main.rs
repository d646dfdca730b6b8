//! Device code can live in a library crate, and be called through a function pointer.
//!
//! There is one kernel, and an argument tells it which of the library's functions to call. In the
//! output, the same pairs have been through all three. `link.rs` shows a device link, for `--link`.

mod link;

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Pairs of numbers [default: 2^18, or 2^14 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 26))]
    n: Option<usize>,

    /// Also link a kernel with a module that was compiled apart from it, and run that
    #[arg(long)]
    link: bool,
}

/// Finds a function's answer by brute force, without the library.
type Reference = fn(u32, u32) -> u32;

/// In the order of the kernel's table.
const FUNCTIONS: [(&str, Reference); 3] =
    [("gcd", gcd_by_search), ("lcm", lcm_by_search), ("hamming_distance", differing_bits)];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 18, 1 << 14));
    gpu.require_memory("--n", n, 3 * size_of::<u32>())?;
    let mut rng = harness::rng(1);
    let mut number = || rng.random_range(1..=360);
    let pairs: Vec<[u32; 2]> = (0..n).map(|_| [number(), number()]).collect();
    let device_pairs = DeviceBuffer::from_slice(&pairs)?;

    let kernel = gpu.kernel(kernels::apply)?;
    let config = LaunchConfig::covering(n, 256);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut columns = Vec::new();
    for (choice, (name, reference)) in FUNCTIONS.into_iter().enumerate() {
        let mut results = harness::poisoned(n)?;
        kernel.run(config, &stream, (choice, &device_pairs, &mut results))?;

        let results = results.as_host_vec()?;
        report.check_each(name, &results, |i| reference(pairs[i][0], pairs[i][1]));
        columns.push(results);
    }

    if args.link {
        let results = link::link_and_run(gpu, &device_pairs, report)?;
        report.check_each("lcm, linked", &results, |i| lcm_by_search(pairs[i][0], pairs[i][1]));
    }

    let rows = pairs.iter().take(5).enumerate().map(|(i, &[a, b])| {
        [a, b, columns[0][i], columns[1][i], columns[2][i]].map(|number| number.to_string())
    });
    let [gcd, lcm, hamming_distance] = FUNCTIONS.map(|(name, _)| name);
    report.table(["a", "b", gcd, lcm, hamming_distance], rows);
    Ok(())
}

fn gcd_by_search(a: u32, b: u32) -> u32 {
    (2..=a).rfind(|&divisor| a.is_multiple_of(divisor) && b.is_multiple_of(divisor)).unwrap_or(1)
}

fn lcm_by_search(a: u32, b: u32) -> u32 {
    a * (1..b).find(|times| (a * times).is_multiple_of(b)).unwrap_or(b)
}

fn differing_bits(a: u32, b: u32) -> u32 {
    (0..32).filter(|bit| a >> bit & 1 != b >> bit & 1).count() as u32
}
