//! Generates Niederreiter's low-discrepancy sequence, and turns it into normal deviates.
//!
//! Methods such as Box-Muller mix two coordinates, which spoils their evenness. The inverse of the
//! distribution function maps each on its own. In the output, see that the more accurate way is no slower.

mod checks;
mod niederreiter;

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, count};
use kernels::{MATRICES, MOST_DIMENSIONS, PER_THREAD, THREADS};
use number_table::EXTENSIONS;
use simt::{Kernel, View, ViewMut};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// How many points to generate [default: 2^20, or 2^15 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    points: Option<usize>,

    /// The coordinates of each point
    #[arg(long, default_value_t = 3, value_parser = count(1..=MOST_DIMENSIONS))]
    dimensions: usize,

    /// Write the points as CSV, one to a line
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(EXTENSIONS))]
    output: Option<OutputFile>,

    /// Write their normal deviates in the same way
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(EXTENSIONS))]
    normal_output: Option<OutputFile>,
}

type Generator = fn() -> Kernel<(u32, ViewMut<u32>)>;
type Converter = fn() -> Kernel<(View<u32>, ViewMut<f32>)>;

/// Each with the points that a thread makes.
const GENERATORS: [(&str, Generator, usize); 2] = [
    ("points, one to a thread", kernels::generate_each, 1),
    ("points, 16 to a thread", kernels::generate_runs, PER_THREAD),
];

/// Each with the error that it is allowed.
const CONVERTERS: [(&str, Converter, f64); 2] = [
    ("deviates by Moro's formula", kernels::to_normal_by_moro, 1e-5),
    ("deviates by norm_cdf_inv", kernels::to_normal_accurately, 2e-6),
];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let points = args.points.unwrap_or(gpu.default_size(1 << 20, 1 << 15));
    let dimensions = args.dimensions;
    let sizes = [("--points", points), ("--dimensions", dimensions)];
    // The host has several copies of the values, and their text is larger still.
    let bytes_each = if args.output.is_some() || args.normal_output.is_some() { 64 } else { 20 };
    gpu.require_memory_for(sizes, |[points, dimensions]| points * dimensions * bytes_each)?;

    let fractions = checked_points(gpu, points, dimensions, report)?;
    let deviates = checked_deviates(gpu, &fractions, report)?;

    if let Some(path) = args.output {
        let coordinates = by_point(&fractions, points).map(|x| f64::from(x) / checks::ONE);
        number_table::write_matrix("--output", &path, &Vec::from_iter(coordinates), dimensions)?;
        report.show(format!("wrote {}", path.display()));
    }
    if let Some(path) = args.normal_output {
        let deviates = Vec::from_iter(by_point(&deviates, points));
        number_table::write_matrix("--normal-output", &path, &deviates, dimensions)?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}

/// Times and checks both generators. Gives the points, one dimension after another.
fn checked_points(
    gpu: &Gpu,
    points: usize,
    dimensions: usize,
    report: &mut Report,
) -> Result<Vec<u32>> {
    let polynomials: Vec<u64> = niederreiter::irreducible_polynomials().take(dimensions).collect();
    let mut matrices = [[0; 32]; MOST_DIMENSIONS];
    let mut expected = Vec::new();
    for (matrix, &polynomial) in matrices.iter_mut().zip(&polynomials) {
        *matrix = niederreiter::matrix(polynomial);
        expected.extend(checks::in_turn(matrix, points));
    }
    gpu.set_constant(MATRICES, &matrices)?;

    let mut fractions = Vec::new();
    for (name, generator, per_thread) in GENERATORS {
        let mut output = harness::poisoned(points * dimensions)?;
        report.time(name, generate(gpu, generator, per_thread, points, &mut output)?);
        fractions = output.as_host_vec()?;
        report.check_each(name, &fractions, |i| expected[i]);
    }
    let rows = fractions.chunks(points).zip(polynomials);
    let verdicts = rows.map(|(row, polynomial)| checks::is_stratified(row, polynomial));
    report.check_all("as many points in each interval", verdicts);
    Ok(fractions)
}

/// Times and checks both conversions. Gives the deviates of the more accurate.
fn checked_deviates(gpu: &Gpu, fractions: &[u32], report: &mut Report) -> Result<Vec<f32>> {
    // These reach further into both tails than the points do.
    let extremes = (0..32).flat_map(|bit| [1 << bit, u32::MAX << bit]);
    let with_extremes: Vec<u32> = fractions.iter().copied().chain(extremes).collect();
    let input = DeviceBuffer::from_slice(&with_extremes)?;

    let mut deviates = Vec::new();
    for (name, converter, tolerance) in CONVERTERS {
        let mut output = harness::poisoned(input.len())?;
        report.time(name, convert(gpu, converter, &input, &mut output)?);
        deviates = output.as_host_vec()?;
        checks::check_deviates(report, name, &with_extremes, &deviates, tolerance);
    }
    deviates.truncate(fractions.len());
    Ok(deviates)
}

/// Launches a row of blocks for each dimension, and gives the median time.
fn generate(
    gpu: &Gpu,
    generator: Generator,
    per_thread: usize,
    points: usize,
    fractions: &mut DeviceBuffer<u32>,
) -> Result<Duration> {
    let kernel = gpu.kernel(generator)?;
    let threads = [points.div_ceil(per_thread), fractions.len() / points];
    let config = LaunchConfig::covering_2d(threads, [THREADS, 1]);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let fractions = scope.lend(fractions);
        for _ in 0..timed_runs(gpu) {
            timer.time(|| scope.launch(&kernel, config, &stream, (points as u32, fractions)))?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// Launches a thread for each fraction, and gives the median time.
fn convert(
    gpu: &Gpu,
    converter: Converter,
    fractions: &DeviceBuffer<u32>,
    deviates: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let kernel = gpu.kernel(converter)?;
    let config = LaunchConfig::covering(fractions.len(), THREADS);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let deviates = scope.lend(deviates);
        for _ in 0..timed_runs(gpu) {
            timer.time(|| scope.launch(&kernel, config, &stream, (fractions, deviates)))?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

fn timed_runs(gpu: &Gpu) -> usize {
    gpu.default_size(21, 1)
}

/// Values that lie one dimension after another, in the order of their points.
fn by_point<T: Copy>(values: &[T], points: usize) -> impl Iterator<Item = T> {
    (0..points).flat_map(move |index| values[index..].iter().step_by(points).copied())
}
