//! The Haar wavelet decomposition of a signal.
//!
//! Each level halves the signal, and must wait for the level before. It must at least read the signal
//! and write as many coefficients, as a copy does. In the output, see how near each step comes to that.

mod reference;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result};
use kernels::{LARGE_TILE, THREADS, TILE, TILE_THREADS};
use number_table::flags::{DyadicSignal, power_of_two};
use number_table::{EXTENSIONS, Table};
use rand::RngExt;
use simt::{Kernel, View, ViewMut};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    from_file: DyadicSignal,

    /// A generated signal's length, a power of two [default: 2^24, or 2^16 on the CPU device]
    #[arg(long, conflicts_with = "signal", value_parser = power_of_two)]
    n: Option<usize>,

    /// Write the coefficients one to a line: the overall one, then the details from coarse to fine
    #[arg(long, visible_alias = "output", value_name = "FILE", value_parser = OutputFile::with_extension(EXTENSIONS))]
    result: Option<OutputFile>,

    /// Also check that the coefficients are within 0.1% of those in this file, in the L2 norm
    #[arg(long, value_name = "FILE")]
    gold: Option<PathBuf>,
}

/// A kernel that takes an input, and gives an approximation and some coefficients.
type Levels = fn() -> Kernel<(View<f32>, ViewMut<f32>, ViewMut<f32>)>;

/// One launch, which does some levels.
struct Launch {
    kernel: Levels,
    config: LaunchConfig,
    /// The length of the approximation that it leaves.
    left: usize,
}

/// One way to decompose: it chooses the launch for an input of some length.
type Planner = fn(usize) -> Launch;

const STEPS: [(&str, Planner); 3] = [
    ("a level at a time", one_level),
    ("ten levels in shared memory", levels_in_shared_memory),
    ("the widest three in registers", levels_in_registers),
];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let signal = signal(&args, gpu)?;
    let n = signal.len();
    let gold = args.gold.map(|path| read_gold(&path, n)).transpose()?;
    let expected = reference::decompose(&signal);
    let input = DeviceBuffer::from_slice(&signal)?;

    // Each level rounds twice, and can make a value larger by `sqrt(2)`.
    let largest = largest_magnitude(&signal)?;
    let rounding = |len: usize| 2.0 * f64::from(len.ilog2()) * f64::from(f32::EPSILON) * largest;
    let tolerance = |len: usize| rounding(len) * (len as f64).sqrt();

    let mut times = Vec::new();
    let mut coefficients = Vec::new();
    for (name, planner) in STEPS {
        let mut output = harness::poisoned(n)?;
        times.push((name, decompose(gpu, planner, &input, &mut output)?));
        coefficients = output.as_host_vec()?;
        report.check_each_close(name, &coefficients, |i| {
            (expected[i], tolerance(reference::interval_len(i, n)))
        });
    }
    let restored = reference::reconstruct(&coefficients);
    report.check_each_close("the inverse gives the signal", &restored, |i| {
        (signal[i].into(), 2.0 * rounding(n))
    });
    if let Some(gold) = gold {
        report.check_close(
            "distance from --gold",
            relative_distance(&coefficients, &gold),
            0.0,
            1e-3,
        );
    }
    report.steps(2 * n * size_of::<f32>(), &times)?;

    if let Some(path) = args.result {
        number_table::write_signal("--result", &path, &coefficients)?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}

fn one_level(len: usize) -> Launch {
    let config = LaunchConfig::covering(len / 2, THREADS);
    Launch { kernel: kernels::one_level, config, left: len / 2 }
}

fn levels_in_shared_memory(len: usize) -> Launch {
    let tile = len.min(TILE);
    let config = LaunchConfig::new((len / tile) as u32, tile as u32 / 2);
    Launch { kernel: kernels::levels_in_shared_memory, config, left: len / tile }
}

fn levels_in_registers(len: usize) -> Launch {
    if len < LARGE_TILE {
        return levels_in_shared_memory(len);
    }
    let config = LaunchConfig::new((len / LARGE_TILE) as u32, TILE_THREADS);
    Launch { kernel: kernels::levels_in_registers, config, left: len / LARGE_TILE }
}

/// Launches until one value is left, which is coefficient 0. Gives the median time.
fn decompose(
    gpu: &Gpu,
    planner: Planner,
    signal: &DeviceBuffer<f32>,
    coefficients: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let mut launches = Vec::new();
    let mut approximations = Vec::new();
    let mut len = signal.len();
    while len > 1 {
        let Launch { kernel, config, left } = planner(len);
        launches.push((gpu.kernel(kernel)?, config));
        approximations.push(harness::poisoned::<f32>(left)?);
        len = left;
    }

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let coefficients = scope.lend(coefficients);
        let approximations: Vec<_> = approximations.iter_mut().map(|one| scope.lend(one)).collect();
        for _ in 0..gpu.default_size(11, 1) {
            timer.time(|| {
                let (kernel, config) = &launches[0];
                scope.launch(
                    kernel,
                    *config,
                    &stream,
                    (signal, approximations[0], coefficients),
                )?;
                for ((kernel, config), pair) in launches[1..].iter().zip(approximations.windows(2))
                {
                    scope.launch(kernel, *config, &stream, (pair[0], pair[1], coefficients))?;
                }
                Ok::<_, simt_host::Error>(())
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// The user's signal, or else a wave with a jump and some noise, which has details at every level.
fn signal(args: &Args, gpu: &Gpu) -> Result<Vec<f32>> {
    // Mostly the host's, whose references are in `f64`.
    const BYTES_EACH: usize = 40;
    if let Some(signal) = args.from_file.read()? {
        gpu.require_memory("--signal's length", signal.len(), BYTES_EACH)?;
        return Ok(signal);
    }
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 16));
    gpu.require_memory("--n", n, BYTES_EACH)?;
    let mut rng = harness::rng(1);
    let value = |i: usize| {
        let time = i as f32 / n as f32;
        let jump = if time > 0.3 { 1.0 } else { 0.0 };
        (40.0 * time).sin() + jump + rng.random_range(-0.5..0.5)
    };
    Ok((0..n).map(value).collect())
}

/// What rounding errors are in proportion to. They get no smaller below the least normal `f32`.
fn largest_magnitude(signal: &[f32]) -> Result<f64> {
    let largest = signal.iter().map(|value| value.abs()).fold(f32::MIN_POSITIVE, f32::max);
    ensure!(
        (2.0 * largest * (signal.len() as f32).sqrt()).is_finite(),
        "the coefficients could be too large for an f32\n  fix: scale the signal down"
    );
    Ok(largest.into())
}

fn read_gold(path: &Path, n: usize) -> Result<Vec<f64>> {
    let gold = Table::open("--gold", path)?.signal()?;
    ensure!(
        gold.len() == n,
        "--gold has {} numbers, and the signal {n}\n  fix: give --gold the coefficients of this signal",
        gold.len()
    );
    Ok(gold)
}

/// In the L2 norm, as a share of `gold`'s.
fn relative_distance(values: &[f32], gold: &[f64]) -> f64 {
    let differences = values.iter().zip(gold).map(|(&value, gold)| f64::from(value) - gold);
    let squared_distance: f64 = differences.map(|difference| difference * difference).sum();
    let squared_norm: f64 = gold.iter().map(|gold| gold * gold).sum();
    (squared_distance / squared_norm.max(f64::MIN_POSITIVE)).sqrt()
}
