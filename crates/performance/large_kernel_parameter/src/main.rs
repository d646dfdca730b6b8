//! Since CUDA 12.1, a kernel's parameters can have 32,764 bytes and not just 4,096.
//!
//! Each launch needs a new table of 32,000 bytes. Parameters are copied into the stream with their
//! launch, while constant memory can be changed only between launches. In the output, compare the times.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::{HEAD, LEN, TAIL};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Launches of each kernel [default: 1000, or 20 on the CPU device]
    #[arg(long, value_parser = count(1..=100_000usize))]
    launches: Option<usize>,
}

/// Launches a kernel for each table in `numbers`, which adds its sum to one of `totals`, and waits.
type Way = fn(numbers: &[u32], totals: &mut DeviceBuffer<u64>, &Stream, &Gpu) -> Result<()>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    simt_host::require_driver((12, 1), "kernel parameters of over 4 KiB")?;
    let launches = args.launches.unwrap_or(gpu.default_size(1000, 20));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // The table of each launch starts one number later, so a launch that got another's would show.
    let mut rng = harness::rng(1);
    let numbers: Vec<u32> = (0..LEN + launches - 1).map(|_| rng.random()).collect();
    let expected: Vec<u64> = numbers.windows(LEN).map(weighted_sum).collect();

    let ways: [(&str, Way); 2] =
        [("4 KB and constant memory", launch_split), ("32 KB of parameters", launch_whole)];
    let mut times: Vec<Duration> = Vec::new();
    for (name, way) in ways {
        // A kernel's first launch also loads it.
        way(&numbers[..LEN], &mut DeviceBuffer::zeroed(1)?, &stream, gpu)?;

        // The host's clock and not events, since it is the host that a copy holds up.
        let mut totals = DeviceBuffer::zeroed(launches)?;
        let start = Instant::now();
        way(&numbers, &mut totals, &stream, gpu)?;
        let time = start.elapsed();

        report.time(name, time);
        report.check_each(name, &totals.as_host_vec()?, |launch| expected[launch]);
        times.push(time);
    }
    report.show(format_args!("The time for all {launches} launches:"));
    report.measure("speed-up", times[0].div_duration_f64(times[1]), Unit::Ratio);
    Ok(())
}

/// All launches share the one array in constant memory, so each copy waits for the launch before it.
fn launch_split(
    numbers: &[u32],
    totals: &mut DeviceBuffer<u64>,
    stream: &Stream,
    gpu: &Gpu,
) -> Result<()> {
    let sum_split = gpu.kernel(kernels::sum_split)?;
    let heads = numbers.array_windows::<HEAD>();
    let tails = numbers[HEAD..].array_windows::<TAIL>();
    Ok(simt_host::scope(|scope| {
        for ((head, tail), total) in heads.zip(tails).zip(scope.lend(totals).chunks(1)) {
            gpu.set_constant(kernels::REST, tail)?;
            scope.launch(&sum_split, LaunchConfig::covering(LEN, 128), stream, (*head, total))?;
        }
        Ok(())
    })?)
}

/// Each launch has its own copy of its parameters, so the host runs ahead of the device.
fn launch_whole(
    numbers: &[u32],
    totals: &mut DeviceBuffer<u64>,
    stream: &Stream,
    gpu: &Gpu,
) -> Result<()> {
    let sum_whole = gpu.kernel(kernels::sum_whole)?;
    Ok(simt_host::scope(|scope| {
        for (table, total) in numbers.array_windows::<LEN>().zip(scope.lend(totals).chunks(1)) {
            scope.launch(&sum_whole, LaunchConfig::covering(LEN, 128), stream, (*table, total))?;
        }
        Ok(())
    })?)
}

/// The last number is in all the running sums from the end, the one before in all but one, and so on.
fn weighted_sum(table: &[u32]) -> u64 {
    let mut running = 0;
    let mut total = 0;
    for &number in table.iter().rev() {
        running += u64::from(number);
        total += running;
    }
    total
}
