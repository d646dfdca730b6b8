//! Finds all eigenvalues of a symmetric tridiagonal matrix, in three ways.
//!
//! Each rests on counting the eigenvalues below a point, which is one long chain of divisions. In the
//! output, see that multisection is the fastest although it counts the most: it fills the GPU.

mod matrix;
mod reference;

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, count};
use kernels::{Bracket, CLUSTER_THREADS, Row};
use matrix::{Source, Tridiagonal};
use simt_host::Timer;

/// The largest matrix that one block takes alone.
const MOST_IN_ONE_BLOCK: usize = 512;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    source: Source,

    /// The largest error of an eigenvalue [default: 1e-12 of the largest entry]
    #[arg(long, value_parser = positive)]
    precision: Option<f64>,

    /// Timed runs of each method [default: 5, or 1 on the CPU device]
    #[arg(long, value_parser = count(1..=1000u32))]
    iters_timing: Option<u32>,

    /// Write the eigenvalues from the smallest up, one to a line
    #[arg(long, visible_alias = "filename-result", value_name = "FILE")]
    output: Option<OutputFile>,
}

/// What the kernels work on: the matrix divided by `scale`, so that no square overflows.
struct Problem {
    rows: DeviceBuffer<Row>,
    whole: Bracket,
    precision: f64,
    scale: f64,
    timed_runs: u32,
}

/// One way to fill the eigenvalues. It gives the median time that this takes.
type Method = fn(&Gpu, &Problem, &mut DeviceBuffer<f64>) -> Result<Duration>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let (matrix, known_spectrum) = args.source.matrix(gpu.default_size(2048, 200))?;
    let n = matrix.diagonal.len();
    let timed_runs = args.iters_timing.unwrap_or(gpu.default_size(5, 1));
    let problem = upload(&matrix, args.precision, timed_runs)?;

    let (origin, expected, roundings) = match known_spectrum {
        Some(spectrum) => ("the known spectrum", spectrum, 32),
        None => ("the QL algorithm", reference::eigenvalues(&matrix), 32 + 2 * n),
    };
    let tolerance = (problem.precision + roundings as f64 * f64::EPSILON) * problem.scale;

    let mut methods: Vec<(&str, Method)> =
        vec![("bisection in three kernels", bisect_in_three_kernels), ("multisection", multisect)];
    if n <= MOST_IN_ONE_BLOCK {
        methods.insert(0, ("bisection in one block", bisect_in_one_block));
    }
    let mut eigenvalues = Vec::new();
    for (name, method) in methods {
        let mut scaled = harness::poisoned(n)?;
        report.time(name, method(gpu, &problem, &mut scaled)?);
        eigenvalues = scaled.as_host_vec()?.iter().map(|value| value * problem.scale).collect();
        report.check_each_close(name, &eigenvalues, |i| (expected[i], tolerance));
    }
    report.show(format!(
        "{n} eigenvalues from {:.6e} to {:.6e}, checked to {tolerance:.1e} against {origin}",
        eigenvalues[0],
        eigenvalues[n - 1]
    ));

    if let Some(path) = &args.output {
        number_table::write_signal("--output", path, &eigenvalues)?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}

fn upload(matrix: &Tridiagonal, precision: Option<f64>, timed_runs: u32) -> Result<Problem> {
    let scale = matrix.scale();
    let row = |i: usize| Row {
        diagonal: matrix.diagonal[i] / scale,
        coupling: (matrix.left_of(i) / scale).powi(2),
    };
    let rows: Vec<Row> = (0..matrix.diagonal.len()).map(row).collect();

    // A little room at each end keeps a rounded count from finding an eigenvalue outside.
    let [low, high] = matrix.gershgorin_bounds().map(|bound| bound / scale);
    let whole = Bracket { low: low - 1e-9, high: high + 1e-9, first: 0, end: rows.len() as u32 };

    // An interval that is a few floats wide cannot be divided any further.
    let precision = precision.map_or(1e-12, |precision| precision / scale).max(8.0 * f64::EPSILON);
    Ok(Problem { rows: DeviceBuffer::from_slice(&rows)?, whole, precision, scale, timed_runs })
}

/// One launch of one block, which keeps all its brackets in shared memory.
fn bisect_in_one_block(
    gpu: &Gpu,
    problem: &Problem,
    eigenvalues: &mut DeviceBuffer<f64>,
) -> Result<Duration> {
    let bisect_all = gpu.kernel(kernels::bisect_all)?;
    let config = with_bracket_per_thread(1, problem.whole.end.next_multiple_of(32));

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let arguments = (&problem.rows, problem.whole, problem.precision, scope.lend(eigenvalues));
        (0..problem.timed_runs)
            .try_for_each(|_| timer.time(|| scope.launch(&bisect_all, config, &stream, arguments)))
    })?;
    Ok(timer.median()?)
}

/// The first launch sorts the eigenvalues into isolated ones and clusters, and a kernel follows for each
/// kind. The lists and their lengths stay on the device, so the host waits for nothing between them.
fn bisect_in_three_kernels(
    gpu: &Gpu,
    problem: &Problem,
    eigenvalues: &mut DeviceBuffer<f64>,
) -> Result<Duration> {
    let Problem { ref rows, whole, precision, .. } = *problem;
    let split = gpu.kernel(kernels::split)?;
    let bisect_isolated = gpu.kernel(kernels::bisect_isolated)?;
    let bisect_clusters = gpu.kernel(kernels::bisect_clusters)?;

    // There are few threads, and small blocks spread them over the most multiprocessors.
    let n = rows.len();
    let thread_each = LaunchConfig::covering(n, 32);
    let most_clusters = n.div_ceil(2);
    let block_each = with_bracket_per_thread(most_clusters as u32, CLUSTER_THREADS);

    let mut isolated = harness::poisoned::<Bracket>(n)?;
    let mut clusters = harness::poisoned::<Bracket>(most_clusters)?;
    let mut lengths = harness::poisoned::<u32>(2)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let isolated = scope.lend(&mut isolated);
        let clusters = scope.lend(&mut clusters);
        let lengths = scope.lend(&mut lengths);
        let eigenvalues = scope.lend(eigenvalues);
        let narrowing = |brackets| (rows, brackets, lengths, precision, eigenvalues);
        for _ in 0..problem.timed_runs {
            timer.time(|| {
                scope.set_zero(lengths, &stream)?;
                let arguments = (rows, whole, isolated, clusters, lengths);
                scope.launch(&split, thread_each, &stream, arguments)?;
                scope.launch(&bisect_isolated, thread_each, &stream, narrowing(isolated))?;
                scope.launch(&bisect_clusters, block_each, &stream, narrowing(clusters))
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// One launch, with a warp for each eigenvalue.
fn multisect(
    gpu: &Gpu,
    problem: &Problem,
    eigenvalues: &mut DeviceBuffer<f64>,
) -> Result<Duration> {
    let multisect = gpu.kernel(kernels::multisect)?;
    let config = LaunchConfig::covering(32 * problem.rows.len(), 128);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let arguments = (&problem.rows, problem.whole, problem.precision, scope.lend(eigenvalues));
        (0..problem.timed_runs)
            .try_for_each(|_| timer.time(|| scope.launch(&multisect, config, &stream, arguments)))
    })?;
    Ok(timer.median()?)
}

fn with_bracket_per_thread(blocks: u32, threads: u32) -> LaunchConfig {
    LaunchConfig::new(blocks, threads).with_shared_bytes(threads * size_of::<Bracket>() as u32)
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse::<f64>().ok().filter(|x| x.is_finite() && *x > 0.0);
    number.ok_or("give a number above 0, such as 1e-5")
}
