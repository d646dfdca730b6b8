//! Sums an array in a single launch, with a barrier across the whole grid in the middle.
//!
//! Such a barrier needs every block on the GPU at once. So the launch is cooperative, and its size
//! comes from the occupancy calculator and not from the array's. In the output, compare the two
//! kernels' GB/s with each other and with a plain copy's.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Report, Result, Unit, count};
use rand::RngExt;
use simt::{View, ViewMut};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Elements to sum [default: 2^25, or 2^20 on the CPU device]
    #[arg(long, value_parser = count(1usize..))]
    n: Option<usize>,

    /// Threads in a block, a multiple of 32
    #[arg(long, default_value_t = 512, value_parser = harness::whole_warps)]
    threads: u32,

    /// The most blocks to launch [default: as many as can be resident]
    #[arg(long, value_parser = count(1u32..))]
    maxblocks: Option<u32>,
}

type Sum<'gpu> = Function<'gpu, (View<f32>, ViewMut<f64>, ViewMut<f64>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 25, 1 << 20));
    gpu.require_memory("--n", n, size_of::<f32>())?;
    let mut input = harness::poisoned(n)?;
    let mut rng = harness::rng(1);

    let mut launches = Vec::new();
    for (name, kernel) in
        [("plain", gpu.kernel(kernels::sum_plain)?), ("tuned", gpu.kernel(kernels::sum_tuned)?)]
    {
        // One block more than can be resident would deadlock: it could not start until another ended,
        // and the others would wait for it at the barrier.
        let resident = kernel.resident_blocks(args.threads, 0)?;
        let needed = LaunchConfig::covering(n.div_ceil(kernels::BATCH), args.threads).grid.x;
        let blocks = resident.min(needed).min(args.maxblocks.unwrap_or(u32::MAX));
        if args.maxblocks.is_some_and(|most| most > resident) {
            report.show(format!(
                "--maxblocks is lowered to {resident} for the {name} kernel: no more fit at once"
            ));
        }
        report.measure(format!("{name} blocks"), blocks.into(), Unit::Count);
        launches.push((name, kernel, LaunchConfig::new(blocks, args.threads)));
    }
    report.measure("threads", args.threads.into(), Unit::Count);

    // Small whole numbers add up exactly in any order. None is zero, so a dropped one changes the sum.
    let exact = upload(&mut input, 1.0, || rng.random_range(1..=1000))?;
    for (name, kernel, config) in &launches {
        let (sum, _) = reduce(kernel, *config, &input, 1)?;
        report.check_eq(format!("{name}, whole numbers"), sum, exact);
    }

    // Fractions from 0 to 1, with all 24 bits in use, get rounded on the way.
    let reference = upload(&mut input, 0.5f32.powi(24), || rng.random_range(0..1 << 24))?;
    let mut times = Vec::new();
    for (name, kernel, config) in &launches {
        let (sum, time) = reduce(kernel, *config, &input, gpu.default_size(21, 3))?;
        report.check_close(
            format!("{name}, fractions"),
            sum,
            reference,
            relative_error(n, *config) * reference,
        );
        times.push((name, time));
    }
    report.steps(n * size_of::<f32>(), &times)
}

/// Sums `input` `runs` times, and gives the last sum and the median time.
fn reduce(
    kernel: &Sum<'_>,
    config: LaunchConfig,
    input: &DeviceBuffer<f32>,
    runs: u32,
) -> Result<(f64, Duration)> {
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut partials = harness::poisoned(config.grid.x as usize)?;
    let mut total = harness::poisoned(1)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let partials = scope.lend(&mut partials);
        let total = scope.lend(&mut total);
        for _ in 0..runs {
            // Without this, a broken grid sync could read the last run's partial sums, and still pass.
            scope.poison(partials, &stream)?;
            scope.poison(total, &stream)?;
            let arguments = (input, partials, total);
            timer.time(|| scope.launch_cooperative(kernel, config, &stream, arguments))?;
        }
        Ok(())
    })?;
    let time = timer.median()?;
    Ok((total.as_host_vec()?[0], time))
}

/// Fills `input` with multiples of `unit` and gives their sum, counted in integers and so exact.
///
/// The host may have less memory than the GPU, so one piece is repeated. Its length is prime, and so
/// an index that wraps at 2^32 finds other values.
fn upload(input: &mut DeviceBuffer<f32>, unit: f32, multiple: impl FnMut() -> u32) -> Result<f64> {
    let multiples: Vec<u32> =
        std::iter::repeat_with(multiple).take(input.len().min(4_194_301)).collect();
    let piece: Vec<f32> = multiples.iter().map(|&k| k as f32 * unit).collect();
    for start in (0..input.len()).step_by(piece.len()) {
        let len = piece.len().min(input.len() - start);
        input.index(start..start + len).copy_from(&piece[..len])?;
    }
    let sum = |len: usize| multiples[..len].iter().copied().map(u64::from).sum::<u64>();
    let units =
        (input.len() / piece.len()) as u64 * sum(piece.len()) + sum(input.len() % piece.len());
    Ok(units as f64 * f64::from(unit))
}

/// A bound on the error of a sum of positive numbers: each addition that an element passes through
/// can change it by half an epsilon.
fn relative_error(n: usize, config: LaunchConfig) -> f64 {
    let blocks = f64::from(config.grid.x);
    let threads = f64::from(config.block.x);
    // A thread's own loop, its share of the partial sums, and the shuffles with room to spare.
    let in_f64 = n as f64 / (blocks * threads) + blocks / threads + 32.0;
    (f64::from(kernels::BATCH.ilog2()) * f64::from(f32::EPSILON) + in_f64 * f64::EPSILON) / 2.0
}
