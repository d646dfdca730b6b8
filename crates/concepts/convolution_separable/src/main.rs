//! A separable convolution: filters an image with 17 weights down, and then 17 across.
//!
//! It must at least read the image and write it, as a copy does. In the output, see how near each
//! step comes to the copy's speed. The first is limited by global memory, and the second by shared memory.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{RADIUS, STRIP, STRIP_THREADS, Size, TAPS, TILE};
use rand::RngExt;
use rayon::prelude::*;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// The image's width [default: 6144, or 512 on the CPU device]
    #[arg(long, value_parser = count(1..=1u32 << 20))]
    width: Option<u32>,

    /// The image's height [default: 6144, or 512 on the CPU device]
    #[arg(long, value_parser = count(1..=1u32 << 20))]
    height: Option<u32>,
}

/// One way to filter: it fills its output, and gives the median time that this takes.
type Filter = fn(&Gpu, &DeviceBuffer<f32>, Size, &mut DeviceBuffer<f32>) -> Result<Duration>;

const STEPS: [(&str, Filter); 3] = [
    ("two passes", filter_in_two_passes),
    ("one pass, in shared memory", filter_in_shared_memory),
    ("one pass, in registers", filter_in_registers),
];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let default_side = gpu.default_size(6144, 512);
    let width = args.width.unwrap_or(default_side);
    let height = args.height.unwrap_or(default_side);
    let size = Size { width, height };
    let len = width as usize * height as usize;
    let sides = [("--width", width as usize), ("--height", height as usize)];
    gpu.require_memory_for(sides, |[width, height]| 3 * width * height * size_of::<f32>())?;

    // With whole numbers up to 15, every sum is below 2^24 and so exact in an `f32`. The weights are
    // not symmetric, so a filter that applies them in reverse fails the check.
    let mut rng = harness::rng(1);
    let weights: [u8; TAPS] = std::array::from_fn(|_| rng.random_range(1..=15));
    let pixels: Vec<u8> = (0..len).map(|_| rng.random_range(1..=15)).collect();
    let expected = reference(&pixels, width as usize, &weights);

    gpu.set_constant(kernels::WEIGHTS, &weights.map(f32::from))?;
    let input = DeviceBuffer::from_slice(&pixels.into_iter().map(f32::from).collect::<Vec<_>>())?;

    let mut times = Vec::new();
    for (name, filter) in STEPS {
        let mut output = harness::poisoned(len)?;
        times.push((name, filter(gpu, &input, size, &mut output)?));
        report.check_each(name, &output.as_host_vec()?, |i| expected[i] as f32);
    }
    report.steps(2 * len * size_of::<f32>(), &times)
}

/// One launch filters down, into a second image in global memory. Another filters that across.
fn filter_in_two_passes(
    gpu: &Gpu,
    input: &DeviceBuffer<f32>,
    size: Size,
    output: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    const DOWN: u32 = 1;
    const ACROSS: u32 = 0;
    let filter = gpu.kernel(kernels::filter_one_way)?;
    let config = thread_per_pixel(size);
    let mut between = harness::poisoned(input.len())?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let between = scope.lend(&mut between);
        let output = scope.lend(output);
        for _ in 0..timed_runs(gpu) {
            timer.time(|| {
                scope.launch(&filter, config, &stream, (input, size, DOWN, between))?;
                scope.launch(&filter, config, &stream, (between, size, ACROSS, output))
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// One launch, in which each block filters a square tile both ways in shared memory.
fn filter_in_shared_memory(
    gpu: &Gpu,
    input: &DeviceBuffer<f32>,
    size: Size,
    output: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let filter = gpu.kernel(kernels::filter_tiles)?;
    let config = thread_per_pixel(size);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let output = scope.lend(output);
        for _ in 0..timed_runs(gpu) {
            timer.time(|| scope.launch(&filter, config, &stream, (input, size, output)))?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// One launch, in which each block filters a wide strip, and each thread computes many pixels.
fn filter_in_registers(
    gpu: &Gpu,
    input: &DeviceBuffer<f32>,
    size: Size,
    output: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let filter = gpu.kernel(kernels::filter_strips)?;
    let strips = (size.width.div_ceil(STRIP.width), size.height.div_ceil(STRIP.height));
    let config = LaunchConfig::new(strips, STRIP_THREADS);

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let output = scope.lend(output);
        for _ in 0..timed_runs(gpu) {
            timer.time(|| scope.launch(&filter, config, &stream, (input, size, output)))?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// A square block for each tile of the image.
fn thread_per_pixel(size: Size) -> LaunchConfig {
    let side = TILE as u32;
    LaunchConfig::new((size.width.div_ceil(side), size.height.div_ceil(side)), (side, side))
}

fn timed_runs(gpu: &Gpu) -> usize {
    gpu.default_size(11, 1)
}

/// The filtered image, in integers. It filters across and then down, the opposite order to the kernels.
fn reference(pixels: &[u8], width: usize, weights: &[u8; TAPS]) -> Vec<u32> {
    let across: Vec<_> = pixels.par_chunks(width).map(|row| filter_across(row, weights)).collect();
    (0..across.len()).into_par_iter().flat_map_iter(|y| filter_down(&across, y, weights)).collect()
}

fn filter_across(row: &[u8], weights: &[u8; TAPS]) -> Vec<u32> {
    let mut sums = vec![0; row.len()];
    for (x, sum) in sums.iter_mut().enumerate() {
        for (at, weight) in taps(x, row.len(), weights) {
            *sum += weight * u32::from(row[at]);
        }
    }
    sums
}

/// Row `y` of the result: a weighted sum of the rows around it.
fn filter_down(rows: &[Vec<u32>], y: usize, weights: &[u8; TAPS]) -> Vec<u32> {
    let mut sums = vec![0; rows[y].len()];
    for (at, weight) in taps(y, rows.len(), weights) {
        for (sum, value) in sums.iter_mut().zip(&rows[at]) {
            *sum += weight * value;
        }
    }
    sums
}

/// The positions in `0..len` that a filter centred on `centre` covers, each with its weight.
fn taps(centre: usize, len: usize, weights: &[u8; TAPS]) -> impl Iterator<Item = (usize, u32)> {
    let covered = centre.saturating_sub(RADIUS)..len.min(centre + RADIUS + 1);
    covered.map(move |at| (at, u32::from(weights[at + RADIUS - centre])))
}
