//! Generates the Sobol sequence, a low-discrepancy sequence for quasi-Monte Carlo integration.
//!
//! The kernels read almost nothing, so writing the points is all that they must do. In the output, see
//! how near each comes to that limit as it spends fewer instructions on a value.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, count};
use kernels::{Directions, THREADS, TILE};
use simt::{Kernel, View, ViewMut};
use simt_host::Timer;
use sobol_directions::MOST_DIMENSIONS;

#[derive(clap::Args)]
struct Args {
    /// How many points to generate [default: 100000, or 10000 on the CPU device]
    #[arg(long, visible_alias = "points", value_parser = count(1..=1usize << 30))]
    vectors: Option<usize>,

    /// The coordinates of each point [default: 100, or 20 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST_DIMENSIONS))]
    dimensions: Option<usize>,

    /// Write the points as CSV, one to a line
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(number_table::EXTENSIONS))]
    output: Option<OutputFile>,
}

type Generator = fn() -> Kernel<(View<Directions>, u32, ViewMut<f32>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let points = args.vectors.unwrap_or(gpu.default_size(100_000, 10_000));
    let dimensions = args.dimensions.unwrap_or(gpu.default_size(100, 20));
    let sizes = [("--vectors", points), ("--dimensions", dimensions)];
    // The host has the expected values and a kernel's, and as text each takes four times as much.
    let bytes_each = size_of::<f32>() * if args.output.is_some() { 8 } else { 3 };
    gpu.require_memory_for(sizes, |[points, dimensions]| points * dimensions * bytes_each)?;

    let directions = sobol_directions::first(dimensions);
    let expected: Vec<f32> = directions.iter().flat_map(|own| in_turn(own, points)).collect();
    let table = DeviceBuffer::from_slice(&directions)?;

    let threads = THREADS as usize;
    let steps: [(&str, Generator, usize); 3] = [
        ("each value on its own", kernels::generate_each, points.div_ceil(threads)),
        ("by strides", kernels::generate_by_strides, (points / threads / 64).next_power_of_two()),
        ("four to a store", kernels::generate_quads, points.div_ceil(TILE)),
    ];
    let mut times = Vec::new();
    let mut values = Vec::new();
    for (name, generator, blocks) in steps {
        let mut output = harness::poisoned(points * dimensions)?;
        times.push((name, generate(gpu, generator, blocks, &table, &mut output)?));
        values = output.as_host_vec()?;
        report.check_each(name, &values, |i| expected[i]);
    }
    report.check_all("one point in each interval", values.chunks(points).map(is_stratified));
    report.steps(size_of_val(&values[..]), &times)?;

    if let Some(path) = args.output {
        let point = |index: usize| values[index..].iter().step_by(points);
        let by_point: Vec<f32> = (0..points).flat_map(point).copied().collect();
        number_table::write_matrix("--output", &path, &by_point, dimensions)?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}

/// Launches `blocks` for each dimension, and gives the median time.
fn generate(
    gpu: &Gpu,
    generator: Generator,
    blocks: usize,
    table: &DeviceBuffer<Directions>,
    output: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let kernel = gpu.kernel(generator)?;
    let config = LaunchConfig::new((blocks as u32, table.len() as u32), THREADS);
    let points = (output.len() / table.len()) as u32;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let output = scope.lend(output);
        for _ in 0..gpu.default_size(21, 1) {
            timer.time(|| scope.launch(&kernel, config, &stream, (table, points, output)))?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// The reference: Antonov and Saleev's recurrence, which gets each point from the one before it.
fn in_turn(directions: &Directions, points: usize) -> impl Iterator<Item = f32> {
    let mut next = 0u32;
    (0..points).map(move |index| {
        let fraction = f64::from(next & !0xff) / (1u64 << 32) as f64;
        next ^= directions[index.trailing_ones() as usize];
        fraction as f32
    })
}

/// What makes the sequence even, and would not hold with a wrong table: each run of `2^k` points that
/// starts at a multiple of `2^k` has one point in each of `2^k` equal intervals.
fn is_stratified(mut coordinates: &[f32]) -> Result<(), String> {
    while let Some(k) = coordinates.len().checked_ilog2() {
        // An `f32` tells no more intervals apart.
        let (run, rest) = coordinates.split_at(1 << k.min(24));
        let mut is_taken = vec![false; run.len()];
        for &coordinate in run {
            match is_taken.get_mut((coordinate * run.len() as f32) as usize) {
                Some(is_taken @ false) => *is_taken = true,
                _ => return Err(format!("has {coordinate} in no free interval of {}", run.len())),
            }
        }
        coordinates = rest;
    }
    Ok(())
}
