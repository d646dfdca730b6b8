//! The Walsh-Hadamard transform, and a dyadic convolution made of three of them.
//!
//! In a dyadic convolution, value `i` is the sum of `filter[j] * signal[i ^ j]`. The transform turns that
//! into a product, as Fourier's does for an ordinary convolution. It only adds and subtracts, so memory is
//! the limit. In the output, see the time fall with the number of trips through memory.

mod inputs;
mod reference;

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result};
use inputs::Inputs;
use kernels::{STRIP, STRIP_THREADS, THREADS, TILE, TILE_THREADS};
use number_table::EXTENSIONS;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    inputs: inputs::Flags,

    /// Write the signal's transform, one number to a line
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(EXTENSIONS))]
    spectrum: Option<OutputFile>,

    /// Write its convolution with the filter, one number to a line
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(EXTENSIONS))]
    output: Option<OutputFile>,
}

/// The inputs on the device, which every run copies, since the kernels work in place.
struct Originals {
    /// Filled up with zeros to a whole number of strips.
    signals: DeviceBuffer<f32>,
    /// As long as a signal, and repeated if that is less than a strip.
    filter: DeviceBuffer<f32>,
    /// The logarithm of a signal's length.
    stages: u32,
}

/// One way to do the work: it fills its output, and gives the median time that this takes.
type Method = fn(&Gpu, &Originals, &mut DeviceBuffer<f32>) -> Result<Duration>;

const TRANSFORMS: [(&str, Method); 2] = [
    ("transform, a stage at a time", transform_by_stages),
    ("transform, in registers", transform_in_registers),
];

const CONVOLUTIONS: [(&str, Method); 2] = [
    ("convolution, a stage at a time", convolve_by_stages),
    ("convolution, fused", convolve_fused),
];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let inputs = args.inputs.inputs(gpu)?;
    let originals = upload(&inputs)?;

    let tasks = [
        (TRANSFORMS, expected_spectra(&inputs), "--spectrum", args.spectrum),
        (CONVOLUTIONS, expected_convolutions(&inputs), "--output", args.output),
    ];
    for (methods, (expected, tolerance), flag, path) in tasks {
        let mut values = Vec::new();
        for (name, method) in methods {
            let mut output = harness::poisoned(originals.signals.len())?;
            report.time(name, method(gpu, &originals, &mut output)?);
            values = output.index(..expected.len()).as_host_vec()?;
            report.check_each_close(name, &values, |i| (expected[i], tolerance));
        }
        if let Some(path) = path {
            number_table::write_signal(flag, &path, &values)?;
            report.show(format!("wrote {}", path.display()));
        }
    }
    Ok(())
}

fn upload(Inputs { n, signals, taps }: &Inputs) -> Result<Originals> {
    let mut signals = signals.clone();
    signals.resize(signals.len().next_multiple_of(STRIP), 0.0);
    let mut filter = taps.clone();
    filter.resize(*n, 0.0);
    Ok(Originals {
        signals: DeviceBuffer::from_slice(&signals)?,
        filter: DeviceBuffer::from_slice(&filter.repeat(STRIP.div_ceil(*n)))?,
        stages: n.ilog2(),
    })
}

/// A launch for each stage.
fn transform_by_stages(
    gpu: &Gpu,
    originals: &Originals,
    values: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let one_stage = gpu.kernel(kernels::one_stage)?;
    let pairs = LaunchConfig::covering(values.len() / 2, THREADS);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let values = scope.lend(values);
        for _ in 0..timed_runs(gpu) {
            scope.copy(values, &originals.signals, &stream)?;
            timer.time(|| {
                (0..originals.stages)
                    .try_for_each(|stage| scope.launch(&one_stage, pairs, &stream, (values, stage)))
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// A launch for the first twelve stages, and one for each eleven beyond those.
fn transform_in_registers(
    gpu: &Gpu,
    originals: &Originals,
    values: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let within_tiles = gpu.kernel(kernels::transform_tiles)?;
    let across_tiles = gpu.kernel(kernels::transform_strips)?;
    let tiles = LaunchConfig::new((values.len() / TILE) as u32, TILE_THREADS);
    let strips = LaunchConfig::new((values.len() / STRIP) as u32, STRIP_THREADS);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let values = scope.lend(values);
        for _ in 0..timed_runs(gpu) {
            scope.copy(values, &originals.signals, &stream)?;
            timer.time(|| {
                scope.launch(&within_tiles, tiles, &stream, (values, originals.stages))?;
                kernels::passes(originals.stages).try_for_each(|pass| {
                    scope.launch(&across_tiles, strips, &stream, (values, pass))
                })
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// Transforms the signals and the filter, multiplies them, and transforms the product.
fn convolve_by_stages(
    gpu: &Gpu,
    originals: &Originals,
    values: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let one_stage = gpu.kernel(kernels::one_stage)?;
    let multiply = gpu.kernel(kernels::multiply)?;
    let stages = originals.stages;
    let mut filter = harness::poisoned(originals.filter.len())?;
    let each_value = LaunchConfig::covering(values.len(), THREADS);
    let pairs = LaunchConfig::covering(values.len() / 2, THREADS);
    let filter_pairs = LaunchConfig::covering(filter.len() / 2, THREADS);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let values = scope.lend(values);
        let filter = scope.lend(&mut filter);
        let transform = |buffer, pairs| {
            (0..stages)
                .try_for_each(|stage| scope.launch(&one_stage, pairs, &stream, (buffer, stage)))
        };
        for _ in 0..timed_runs(gpu) {
            scope.copy(values, &originals.signals, &stream)?;
            scope.copy(filter, &originals.filter, &stream)?;
            timer.time(|| {
                transform(filter, filter_pairs)?;
                transform(values, pairs)?;
                scope.launch(&multiply, each_value, &stream, (values, filter, stages))?;
                transform(values, pairs)
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// The stages across tiles come first and last, so that one kernel can do all that lies between.
fn convolve_fused(
    gpu: &Gpu,
    originals: &Originals,
    values: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let convolve_tiles = gpu.kernel(kernels::convolve_tiles)?;
    let across_tiles = gpu.kernel(kernels::transform_strips)?;
    let stages = originals.stages;
    let mut filter = harness::poisoned(originals.filter.len())?;
    let tiles = LaunchConfig::new((values.len() / TILE) as u32, TILE_THREADS);
    let strips = LaunchConfig::new((values.len() / STRIP) as u32, STRIP_THREADS);
    let filter_strips = LaunchConfig::new((filter.len() / STRIP) as u32, STRIP_THREADS);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let values = scope.lend(values);
        let filter = scope.lend(&mut filter);
        let outer_stages = |buffer, strips| {
            kernels::passes(stages)
                .try_for_each(|pass| scope.launch(&across_tiles, strips, &stream, (buffer, pass)))
        };
        for _ in 0..timed_runs(gpu) {
            scope.copy(values, &originals.signals, &stream)?;
            scope.copy(filter, &originals.filter, &stream)?;
            timer.time(|| {
                outer_stages(filter, filter_strips)?;
                outer_stages(values, strips)?;
                scope.launch(&convolve_tiles, tiles, &stream, (values, filter, stages))?;
                outer_stages(values, strips)
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

fn timed_runs(gpu: &Gpu) -> usize {
    gpu.default_size(11, 1)
}

/// The spectra and their tolerance. No sum on the way is larger than the largest result.
fn expected_spectra(inputs: &Inputs) -> (Vec<f64>, f64) {
    let mut spectra = widened(&inputs.signals);
    spectra.chunks_mut(inputs.n).for_each(reference::transform);
    let tolerance = rounding(inputs.n) * largest(&spectra);
    (spectra, tolerance)
}

/// The convolutions and their tolerance, which is in proportion to the largest that a value could be.
fn expected_convolutions(inputs: &Inputs) -> (Vec<f64>, f64) {
    let signals = widened(&inputs.signals);
    let taps = widened(&inputs.taps);
    let values = signals.chunks(inputs.n).flat_map(|signal| reference::convolve(signal, &taps));
    // The kernels divide by the length, and below this that would lose digits.
    let least = inputs.n as f64 * f64::from(f32::MIN_POSITIVE);
    let bound = largest(&signals) * inputs::magnitude(&inputs.taps).max(least);
    (values.collect(), rounding(inputs.n) * bound.max(least))
}

/// The relative error that a transform of `n` values may have.
fn rounding(n: usize) -> f64 {
    f64::from(n.ilog2() + 2) * f64::from(f32::EPSILON)
}

fn largest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |largest, value| value.abs().max(largest))
}

fn widened(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}
