//! Cooperative groups: a binary partition splits a group of a warp's lanes in two by a condition, and
//! each part is a group again.
//!
//! Here the condition is whether a lane's value is odd. Each part numbers its own lanes and adds up
//! its own values, with no shared memory. In the output, see the first warp's values before and after.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;

const WARP: usize = 32;

#[derive(clap::Args)]
struct Args {
    /// Values [default: 2^22, or 2^14 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 28))]
    n: Option<usize>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 22, 1 << 14));
    gpu.require_memory("--n", n, 2 * size_of::<u32>())?;
    // Chance would hardly ever leave a side empty, so the second warp is all even and the third all odd.
    let mut rng = harness::rng(1);
    let values: Vec<u32> = (0..n)
        .map(|i| match (i / WARP, rng.random_range(10..100)) {
            (1, value) => value & !1,
            (2, value) => value | 1,
            (_, value) => value,
        })
        .collect();

    let input = DeviceBuffer::from_slice(&values)?;
    let mut split = harness::poisoned(n)?;
    let mut totals = DeviceBuffer::<[u64; 2]>::zeroed(2)?;
    let kernel = gpu.kernel(kernels::split_by_parity)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(n, 256);
    kernel.run(config, &stream, (&input, &mut split, &mut totals))?;
    let split = split.as_host_vec()?;
    let totals = totals.as_host_vec()?;

    let mut expected = values.clone();
    for warp in expected.chunks_mut(WARP) {
        warp.sort_by_key(|value| value % 2);
    }
    report.check_each("each warp's split", &split, |i| expected[i]);
    report.check_each("number and sum of each side", &totals, |parity| {
        count_and_sum(&values, parity)
    });

    let rows = [["before".into(), first_warp(&values)], ["after".into(), first_warp(&split)]];
    report.table(["warp 0", ""], rows);
    let sides = ["even", "odd"].into_iter().zip(totals);
    let rows =
        sides.map(|(side, [number, sum])| [side.into(), number.to_string(), sum.to_string()]);
    report.table(["all warps", "number", "sum"], rows);
    Ok(())
}

/// The reference: how many values are even (`parity` 0) or odd (1), and their sum.
fn count_and_sum(values: &[u32], parity: usize) -> [u64; 2] {
    let side = values.iter().filter(|&&value| value as usize % 2 == parity);
    [side.clone().count() as u64, side.map(|&value| u64::from(value)).sum()]
}

fn first_warp(values: &[u32]) -> String {
    values.iter().take(WARP).map(|value| format!("{value} ")).collect()
}
