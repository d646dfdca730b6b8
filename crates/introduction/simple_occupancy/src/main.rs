//! A multiprocessor (SM) hides memory latency by running other warps while one waits.
//!
//! Occupancy is the number of warps resident on an SM, divided by the most that it can hold. The SM's
//! limits on blocks, threads, registers and shared memory each cap it, and the driver's occupancy
//! calculator applies them all. In the output, see that fewer small blocks fit as each asks for more
//! shared memory, and that the time grows as the occupancy falls.

use std::process::ExitCode;
use std::time::Duration;

use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use rand::RngExt;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Numbers to encode [default: 2^24, or 2^15 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// The block size picked by hand
    #[arg(long, default_value_t = 32, value_parser = count(1..=1024u32))]
    threads: u32,
}

/// The dynamic shared memory that a block asks for. The kernel uses none, but it is reserved anyway.
const SHARED_KIB: [u32; 3] = [0, 16, 48];

const WARP: u32 = 32;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 15));
    gpu.require_memory("--n", n, 2 * size_of::<u32>())?;
    let mut rng = harness::rng(1);
    let expected: Vec<u32> = (0..n).map(|_| rng.random()).collect();
    let numbers: Vec<u32> = expected.iter().copied().map(decode).collect();
    let numbers = DeviceBuffer::from_slice(&numbers)?;

    let attribute = |attribute| gpu.device().get_attribute(attribute).map(i32::cast_unsigned);
    let multiprocessors = attribute(DeviceAttribute::MultiprocessorCount)?;
    let most_warps = attribute(DeviceAttribute::MaxThreadsPerMultiprocessor)? / WARP;
    let kernel = gpu.kernel(kernels::gray_codes)?;

    let mut rows = Vec::new();
    for kib in SHARED_KIB {
        let shared_bytes = kib << 10;
        // The block size with the highest occupancy. The 0 sets no limit of our own on it.
        let (_, suggested) =
            kernel.raw().suggested_launch_configuration(shared_bytes as usize, 0.into())?;

        for (chooser, threads) in [("by hand", args.threads), ("calculator", suggested)] {
            let blocks = kernel
                .raw()
                .max_active_blocks_per_multiprocessor(threads.into(), shared_bytes as usize)?;
            // A warp that is not full takes a whole warp's place.
            let occupancy = f64::from(blocks * threads.div_ceil(WARP)) / f64::from(most_warps);

            // Launch one wave: just the blocks that are resident at once, so none waits to start.
            let config = LaunchConfig::new(blocks * multiprocessors, threads)
                .with_shared_bytes(shared_bytes);
            let mut codes = harness::poisoned(n)?;
            let time = time_encoding(gpu, config, &numbers, &mut codes)?;

            let name = format!("{chooser}, {kib} KiB shared");
            report.check_each(&name, &codes.as_host_vec()?, |i| expected[i]);
            report.tabulated(|report| {
                report.measure(format!("{name}: occupancy"), occupancy, Unit::Ratio);
                report.time(&name, time);
            });
            rows.push([
                name,
                format!("{threads:7}"),
                format!("{blocks:12}"),
                format!("{:8.0}%", occupancy * 100.0),
                format!("{:8.3}", time.as_secs_f64() * 1e3),
            ]);
        }
    }
    report.table(["launch", "threads", "blocks on SM", "occupancy", "      ms"], rows);
    Ok(())
}

/// Fills `codes` a few times with this launch, and gives the median time.
fn time_encoding(
    gpu: &Gpu,
    config: LaunchConfig,
    numbers: &DeviceBuffer<u32>,
    codes: &mut DeviceBuffer<u32>,
) -> Result<Duration> {
    let kernel = gpu.kernel(kernels::gray_codes)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let codes = scope.lend(codes);
        for _ in 0..gpu.default_size(11, 1) {
            timer.time(|| scope.launch(&kernel, config, &stream, (numbers, codes)))?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// The number that has this Gray code. Each of its bits is the XOR of the code's bits from there up.
fn decode(code: u32) -> u32 {
    [1, 2, 4, 8, 16].iter().fold(code, |number, shift| number ^ number >> shift)
}
