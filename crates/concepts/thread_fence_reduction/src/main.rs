//! Sums an array in one launch, with a memory fence and an atomic counter, and again in two launches.
//!
//! The end of a launch makes every block's sum visible to the next launch. A fence does that inside
//! one. In the output, compare the two times: what it saves is the fixed cost of a launch, so it
//! matters most for small arrays.

use std::process::ExitCode;
use std::time::Duration;

use cust::memory::DeviceSlice;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timer, Unit, count};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Elements to sum
    #[arg(long, default_value = "2^20", value_parser = count(1usize..))]
    n: usize,

    /// Threads in a block, a multiple of 32
    #[arg(long, default_value_t = 256, value_parser = harness::whole_warps)]
    threads: u32,

    /// The most blocks to launch [default: as many as can be resident]
    #[arg(long, value_parser = count(1u32..))]
    maxblocks: Option<u32>,

    /// Run only the version with two launches
    #[arg(long)]
    multipass: bool,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let Args { n, threads, .. } = args;
    // The blocks' sums take less than a byte for each element.
    gpu.require_memory("--n", n, size_of::<f32>() + 1)?;

    // With random signs, a sum of these stays near 9 * sqrt(n), far below the 2^24 at which an `f32`
    // starts to round. So every order gives the exact sum, and as none is zero, a dropped one shows.
    let mut rng = harness::rng(1);
    let values: Vec<f32> = (0..n)
        .map(|_| rng.random_range(1..=15) as f32 * if rng.random() { 1.0 } else { -1.0 })
        .collect();
    let expected = values.iter().map(|&value| value as i64).sum::<i64>() as f32;
    let input = DeviceBuffer::from_slice(&values)?;

    let sum_blocks = gpu.kernel(kernels::sum_blocks)?;
    let sum_with_fence = gpu.kernel(kernels::sum_with_fence)?;
    let most_blocks = args.maxblocks.unwrap_or(sum_with_fence.resident_blocks(threads, 0)?);
    let blocks = LaunchConfig::covering(n, threads).grid.x.min(most_blocks);
    let (grid, one_block) = (LaunchConfig::new(blocks, threads), LaunchConfig::new(1, threads));
    report.measure("blocks", blocks.into(), Unit::Count);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let runs = gpu.default_size(101, 3);

    let (totals, time) = repeat(runs, blocks, &stream, |sums, total| {
        // SAFETY: `repeat` waits for the stream before any buffer is freed, and `input` is not written.
        unsafe { sum_blocks.launch(grid, &stream, (&input, &mut *sums))? };
        // SAFETY: the stream has finished writing `sums` when this starts, and they live as above.
        unsafe { sum_blocks.launch(one_block, &stream, (&*sums, total)) }
    })?;
    report.check_each("two launches, each run", &totals, |_| expected);
    let mut times = vec![("two launches", time)];

    if !args.multipass {
        // Cleared only here: each run relies on the one before to have put it back.
        let mut tickets = DeviceBuffer::from_slice(&[0u32])?;
        let (totals, time) = repeat(runs, blocks, &stream, |sums, total| {
            // SAFETY: `tickets` and `input` outlive `repeat`, which waits for the stream.
            unsafe { sum_with_fence.launch(grid, &stream, (&input, sums, &mut tickets, total)) }
        })?;
        report.check_each("one launch, each run", &totals, |_| expected);
        report.check_eq("tickets left taken", tickets.as_host_vec()?[0], 0);
        times.push(("one launch", time));
    }
    report.steps(n * size_of::<f32>(), &times)
}

/// Gives the median time and the total of every run, since a race may spoil only one in many.
/// `queue` gets a buffer for the blocks' sums and one for the total.
fn repeat(
    runs: usize,
    blocks: u32,
    stream: &Stream,
    mut queue: impl FnMut(&mut DeviceBuffer<f32>, &mut DeviceSlice<f32>) -> Result<()>,
) -> Result<(Vec<f32>, Duration)> {
    let mut sums = harness::poisoned(blocks as usize)?;
    let totals = harness::poisoned(runs)?;
    let mut timer = Timer::new(stream);
    for run in 0..runs {
        // Or a block that read too early would find the last run's sums, and get the right answer.
        harness::poison(&mut sums, stream)?;
        timer.time(|| queue(&mut sums, &mut totals.index(run..run + 1)))?;
    }
    let time = timer.median()?;
    Ok((totals.as_host_vec()?, time))
}
