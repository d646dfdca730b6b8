//! A prefix sum looks sequential, since each result depends on all before it. It is not.
//!
//! Three launches do it with no block waiting for another, but read the input twice. A single pass
//! reads it once. In the output, see that the single pass wins only when its tiles are large.

use std::process::ExitCode;

use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timer, count};
use kernels::{LARGE_TILE, SMALL_TILE, THREADS, TILE};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Elements to scan [default: 2^26, or 2^19 on the CPU device]
    #[arg(long, value_parser = count(1usize..))]
    n: Option<usize>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 26, 1 << 19));
    // The tiles' sums take less than a byte for each element.
    gpu.require_memory("--n", n, 2 * size_of::<u32>() + 1)?;
    let mut rng = harness::rng(1);
    let values: Vec<u32> = (0..n).map(|_| rng.random()).collect();
    let input = DeviceBuffer::from_slice(&values)?;

    let stream = &Stream::new(StreamFlags::DEFAULT, None)?;
    let grid = |tiles: usize| LaunchConfig::new(tiles as u32, THREADS);
    let mut times = Vec::new();
    let mut step =
        |name, queue: &mut dyn FnMut(&mut DeviceBuffer<u32>) -> Result<()>| -> Result<()> {
            let (mut output, mut timer) = (harness::poisoned(n)?, Timer::new(stream));
            (0..gpu.default_size(11, 1)).try_for_each(|_| timer.time(|| queue(&mut output)))?;
            times.push((name, timer.median()?));
            let mut sum = 0u32;
            report.check_each(name, &output.as_host_vec()?, |i| {
                sum = sum.wrapping_add(values[i]);
                sum.wrapping_sub(values[i])
            });
            Ok(())
        };

    let tiles = n.div_ceil(TILE);
    let (mut sums, mut offsets) = (harness::poisoned(tiles)?, harness::poisoned(tiles)?);
    let (first, second) = (gpu.kernel(kernels::sum_tiles)?, gpu.kernel(kernels::scan_sums)?);
    let third = gpu.kernel(kernels::scan_from_offsets)?;
    // SAFETY: `step` waits for the stream, in which each launch ends before the next reads its output.
    step("three launches", &mut |output| unsafe {
        sums.set_zero_async(stream)?;
        first.launch(grid(tiles), stream, (&input, &mut sums))?;
        second.launch(grid(1), stream, (&sums, &mut offsets))?;
        third.launch(grid(tiles), stream, (&input, &offsets, output))
    })?;

    let small = gpu.kernel(kernels::scan_small_tiles)?;
    let mut status = harness::poisoned(n.div_ceil(SMALL_TILE))?;
    // SAFETY: `step` waits for the stream before `status` is freed, and nothing writes `input`.
    step("one pass, small tiles", &mut |output| unsafe {
        status.set_zero_async(stream)?;
        small.launch(grid(status.len()), stream, (&input, &mut status, output))
    })?;

    let large = gpu.kernel(kernels::scan_large_tiles)?;
    let ahead =
        kernels::tiles_ahead(gpu.device().get_attribute(DeviceAttribute::L2CacheSize)? as usize);
    let mut status = harness::poisoned(n.div_ceil(LARGE_TILE))?;
    // SAFETY: the same again, with this `status`.
    step("one pass, large tiles", &mut |output| unsafe {
        status.set_zero_async(stream)?;
        large.launch(grid(status.len()), stream, (&input, ahead, &mut status, output))
    })?;
    report.steps(2 * n * size_of::<u32>(), &times)
}
