//! Solves a sparse linear system by conjugate gradients, all in one launch.
//!
//! Each iteration needs two sums over the whole vector. The usual way is a launch for each step, and
//! a download to decide whether to go on. With grid syncs the loop stays on the GPU. In the output,
//! see the residual fall, and the host confirm it from the solution alone.

mod system;

use std::process::ExitCode;

use cust::memory::UnifiedBuffer;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::THREADS;
use rand::RngExt;
use simt_host::Timer;
use system::{LEAK, Matrix, ROW_ENTRIES};

/// The factor by which the residual must shrink.
const TOLERANCE: f64 = 1e-10;

#[derive(clap::Args)]
struct Args {
    /// Unknowns [default: 2^18, or 2^9 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 26))]
    n: Option<usize>,

    /// The most iterations to try
    #[arg(long, default_value_t = 1000, value_parser = count(1..=100_000usize))]
    iterations: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 18, 1 << 9));
    // A row of the matrix, and an element of each of five vectors.
    let row_bytes = (ROW_ENTRIES + 1) * size_of::<u32>() + (ROW_ENTRIES + 5) * size_of::<f64>();
    gpu.require_memory("--n", n, row_bytes)?;
    let matrix = Matrix::plate(n);
    let mut rng = harness::rng(2);
    let solution: Vec<f64> = (0..n).map(|_| rng.random_range(1.0..2.0)).collect();

    // A block that waits at a grid sync stays on its multiprocessor, so all must be resident at once.
    let kernel = gpu.kernel(kernels::solve)?;
    let blocks = kernel.resident_blocks(THREADS, 0)?.min(LaunchConfig::covering(n, THREADS).grid.x);

    // Managed (unified) memory migrates to whichever side touches it, so there is no upload and no download.
    let starts = UnifiedBuffer::from_slice(&matrix.starts)?;
    let columns = UnifiedBuffer::from_slice(&matrix.columns)?;
    let values = UnifiedBuffer::from_slice(&matrix.values)?;
    let b = UnifiedBuffer::from_slice(&matrix.times(&solution))?;
    let mut x = UnifiedBuffer::new(&f64::NAN, n)?;
    let mut history = UnifiedBuffer::new(&f64::NAN, args.iterations + 1)?;
    let mut scratch = harness::poisoned(3 * n + 2 * blocks as usize)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::new(blocks, THREADS);
    let mut timer = Timer::new(&stream);
    let arguments = (&starts, &columns, &values, &b, TOLERANCE, &mut scratch, &mut x, &mut history);
    simt_host::scope(|scope| {
        timer.time(|| scope.launch_cooperative(&kernel, config, &stream, arguments))
    })?;
    let time = timer.median()?;

    let length_of_b = length(b.iter().copied());
    anyhow::ensure!(
        history[args.iterations].is_nan() || history[args.iterations] <= TOLERANCE * length_of_b,
        "the solve did not converge in {} iterations\n  fix: give a larger --iterations",
        args.iterations
    );

    // The kernel only updates its residual, which rounding lets drift from the true `b - A x`. The
    // drift is near 1e-16 for each iteration, so twice the tolerance is ample.
    let allowed = 2.0 * TOLERANCE;
    let residual = length(b.iter().zip(matrix.times(&x)).map(|(b, ax)| b - ax));
    report.check_close("true residual", residual / length_of_b, 0.0, allowed);
    // No element can be further off than the residual's length over the smallest eigenvalue.
    report.check_each_close("solution", &x, |i| (solution[i], allowed * length_of_b / LEAK));

    let iterations = history.iter().skip(1).take_while(|length| !length.is_nan()).count();
    let shown = (0..iterations).step_by(iterations / 6 + 1).chain([iterations]);
    let rows = shown.map(|i| [i.to_string(), format!("{:.1e}", history[i] / length_of_b)]);
    report.table(["iteration", "|r| / |b|"], rows);
    report.measure("iterations", iterations as f64, Unit::Count);
    report.measure("blocks", blocks.into(), Unit::Count);
    report.time("solve, with the pages' migration", time);
    Ok(())
}

fn length(vector: impl Iterator<Item = f64>) -> f64 {
    vector.map(|element| element * element).sum::<f64>().sqrt()
}
