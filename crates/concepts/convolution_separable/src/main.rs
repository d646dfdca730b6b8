//! Filters an image with 17 weights down and 17 across.
//!
//! The least that it must do is read the image and write it, as a copy does. In the output, see how
//! near each step comes: the first is held back by global memory, and the second by shared memory.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timer, count};
use kernels::{RADIUS, STRIP, STRIP_THREADS, Size, TAPS, TILE};
use rand::RngExt;
use rayon::prelude::*;

#[derive(clap::Args)]
struct Args {
    /// The image's width [default: 6144, or 512 on the CPU device]
    #[arg(long, value_parser = count(1..=1u32 << 20))]
    width: Option<u32>,

    /// The image's height [default: 6144, or 512 on the CPU device]
    #[arg(long, value_parser = count(1..=1u32 << 20))]
    height: Option<u32>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let [width, height] =
        [args.width, args.height].map(|side| side.unwrap_or(gpu.default_size(6144, 512)));
    let (size, len) = (Size { width, height }, width as usize * height as usize);
    gpu.require_memory("--height", height as usize, 3 * width as usize * size_of::<f32>())?;

    // With whole numbers up to 15, every sum is below 2^24 and so exact in an `f32`. The weights are
    // lopsided, so a filter that runs the wrong way round shows.
    let mut rng = harness::rng(1);
    let weights: [u8; TAPS] = std::array::from_fn(|_| rng.random_range(1..=15));
    let pixels: Vec<u8> = (0..len).map(|_| rng.random_range(1..=15)).collect();
    let expected = reference(&pixels, width as usize, &weights);

    gpu.set_constant(kernels::WEIGHTS, &weights.map(f32::from))?;
    let input = DeviceBuffer::from_slice(&pixels.into_iter().map(f32::from).collect::<Vec<_>>())?;
    let mut between = harness::poisoned(len)?;

    let stream = &Stream::new(StreamFlags::DEFAULT, None)?;
    let mut times = Vec::new();
    let mut step =
        |name, queue: &mut dyn FnMut(&mut DeviceBuffer<f32>) -> Result<()>| -> Result<()> {
            let (mut output, mut timer) = (harness::poisoned(len)?, Timer::new(stream));
            (0..gpu.default_size(11, 1)).try_for_each(|_| timer.time(|| queue(&mut output)))?;
            times.push((name, timer.median()?));
            report.check_each(name, &output.as_host_vec()?, |i| expected[i] as f32);
            Ok(())
        };

    let tile = TILE as u32;
    let tiles = LaunchConfig::new((width.div_ceil(tile), height.div_ceil(tile)), (tile, tile));
    let strips = LaunchConfig::new(
        (width.div_ceil(STRIP.width), height.div_ceil(STRIP.height)),
        STRIP_THREADS,
    );
    let one_way = gpu.kernel(kernels::filter_one_way)?;
    // SAFETY: `step` waits for the stream, which ends the first pass before the second reads `between`.
    step("two passes", &mut |output| unsafe {
        one_way.launch(tiles, stream, (&input, size, 1u32, &mut between))?;
        one_way.launch(tiles, stream, (&between, size, 0u32, output))
    })?;
    for (name, kernel, config) in [
        ("one pass, in shared memory", gpu.kernel(kernels::filter_tiles)?, tiles),
        ("one pass, in registers", gpu.kernel(kernels::filter_strips)?, strips),
    ] {
        // SAFETY: `step` waits for the stream, and nothing writes `input`.
        step(name, &mut |output| unsafe { kernel.launch(config, stream, (&input, size, output)) })?;
    }
    report.steps(2 * len * size_of::<f32>(), &times)
}

/// The filtered image, in integers. Each row is filtered across and added to the rows that it reaches,
/// which is the other order from the kernels'.
fn reference(pixels: &[u8], width: usize, weights: &[u8; TAPS]) -> Vec<u32> {
    let taps = |centre: usize, len: usize| {
        let reached = centre.saturating_sub(RADIUS)..len.min(centre + RADIUS + 1);
        reached.map(move |at| (at, u32::from(weights[at + RADIUS - centre])))
    };
    let filter_across = |row: &[u8]| -> Vec<u32> {
        (0..width)
            .map(|x| taps(x, width).map(|(at, weight)| weight * u32::from(row[at])).sum())
            .collect()
    };
    let across: Vec<Vec<u32>> = pixels.par_chunks(width).map(filter_across).collect();
    let mut image = vec![0; pixels.len()];
    image.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
        for (at, weight) in taps(y, across.len()) {
            row.iter_mut().zip(&across[at]).for_each(|(sum, value)| *sum += weight * value);
        }
    });
    image
}
