//! Filters an image by FFT, in a time that does not depend on the filter's size.
//!
//! Each form pads the image, transforms it, multiplies by the filter's spectrum, and transforms back. The
//! first leaves real transforms to cuFFT. The second makes them from complex ones of half the width, which
//! costs two more kernels. The third *fuses* those with the multiplication. In the output, see what each
//! pass over memory costs.

mod problem;
#[cfg(test)]
mod tests;

use std::process::ExitCode;
use std::time::Duration;

use cuda_libraries::cufft::Direction::{Forward, Inverse};
use cuda_libraries::cufft::{ComplexFft, RealFft};
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{BLOCK, PATCH};
use problem::{Problem, Sizes};
use simt::{Complex, View2d, ViewMut2d};
use simt_host::{Lent, Scope, Timer};

#[derive(clap::Args)]
struct Args {
    /// The image's width
    #[arg(long, default_value_t = 2000, value_parser = count(1..=1usize << 15))]
    width: usize,

    /// The image's height
    #[arg(long, default_value_t = 2000, value_parser = count(1..=1usize << 15))]
    height: usize,

    /// The filter's width
    #[arg(long, default_value_t = 6, value_parser = count(1..=128usize))]
    filter_width: usize,

    /// The filter's height
    #[arg(long, default_value_t = 7, value_parser = count(1..=128usize))]
    filter_height: usize,
}

/// What every form starts from. The filter's spectrum is made once, so it is not timed.
struct Inputs {
    sizes: Sizes,
    image: DeviceBuffer<f32>,
    filter_spectrum: DeviceBuffer<Complex<f32>>,
    real_fft: RealFft<f32>,
    half_width_fft: ComplexFft<f32>,
    stream: Stream,
}

/// One way to filter: it fills a buffer of the padded size, and gives the median time that this takes.
type Form = fn(&Gpu, &Inputs, &mut DeviceBuffer<f32>) -> Result<Duration>;

const FORMS: [(&str, Form); 3] = [
    ("real transforms", with_real_transforms),
    ("complex transforms, three kernels", with_three_kernels),
    ("complex transforms, one fused kernel", with_a_fused_kernel),
];

const TIMED_RUNS: usize = 21;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let filter_size = [args.filter_width, args.filter_height];
    let flags = [("--width", args.width), ("--height", args.height)];
    gpu.require_memory_for(flags, |image| {
        8 * size_of::<f32>() * Sizes::new(image, filter_size).len()
    })?;
    let sizes = Sizes::new([args.width, args.height], filter_size);

    let [width, height] = sizes.padded;
    let real_fft = RealFft::new(gpu, &[height, width])?;
    let half_width_fft = ComplexFft::new(gpu, &[height, width / 2])?;
    report.show(format!("the image is padded to {width} x {height}"));

    let problem = Problem::random(sizes);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let image = DeviceBuffer::from_slice(&problem.image)?;
    let filter_spectrum = transform_filter(gpu, &real_fft, &problem, &stream)?;
    let inputs = Inputs { sizes, image, filter_spectrum, real_fft, half_width_fft, stream };

    for (name, form) in FORMS {
        let mut pixels = harness::poisoned(sizes.len())?;
        report.time(name, form(gpu, &inputs, &mut pixels)?);
        problem.check(report, name, &pixels.as_host_vec()?);
    }
    Ok(())
}

fn transform_filter(
    gpu: &Gpu,
    fft: &RealFft<f32>,
    Problem { sizes, filter, .. }: &Problem,
    stream: &Stream,
) -> Result<DeviceBuffer<Complex<f32>>> {
    let filter = DeviceBuffer::from_slice(filter)?;
    let mut padded = harness::poisoned(sizes.len())?;
    let mut spectrum = harness::poisoned(fft.spectrum_len())?;

    let config = LaunchConfig::covering_2d(sizes.padded, BLOCK);
    let from = View2d::args(&filter, sizes.filter);
    let to = ViewMut2d::args(&mut padded, sizes.padded);
    gpu.kernel(kernels::pad_filter)?.run(config, stream, (from, sizes.anchor, to))?;
    simt_host::scope(|scope| fft.forward(scope, &padded, &mut spectrum, stream))?;
    Ok(spectrum)
}

fn with_real_transforms(
    gpu: &Gpu,
    inputs: &Inputs,
    pixels: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let Inputs { sizes, filter_spectrum, real_fft, stream, .. } = inputs;
    let multiply = gpu.kernel(kernels::multiply)?;
    let each_frequency = LaunchConfig::covering(filter_spectrum.len(), 256);
    let mut spectrum = harness::poisoned(filter_spectrum.len())?;

    let mut timer = Timer::new(stream);
    simt_host::scope(|scope| {
        let pixels = scope.lend(pixels);
        let spectrum = scope.lend(&mut spectrum);
        for _ in 0..TIMED_RUNS {
            timer.time(|| {
                pad_image(gpu, scope, inputs, pixels)?;
                real_fft.forward(scope, pixels, spectrum, stream)?;
                scope.launch(
                    &multiply,
                    each_frequency,
                    stream,
                    (filter_spectrum, sizes.scale(), spectrum),
                )?;
                real_fft.inverse(scope, spectrum, pixels, stream)
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

fn with_three_kernels(
    gpu: &Gpu,
    inputs: &Inputs,
    pixels: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let Inputs { sizes, filter_spectrum, half_width_fft, stream, .. } = inputs;
    let unpack = gpu.kernel(kernels::unpack)?;
    let multiply = gpu.kernel(kernels::multiply)?;
    let pack = gpu.kernel(kernels::pack)?;
    let grid = LaunchConfig::covering_2d(sizes.unpacked(), BLOCK);
    let each_frequency = LaunchConfig::covering(filter_spectrum.len(), 256);
    let mut packed = harness::poisoned::<Complex<f32>>(sizes.len() / 2)?;
    let mut spectrum = harness::poisoned(filter_spectrum.len())?;

    let mut timer = Timer::new(stream);
    simt_host::scope(|scope| {
        let pixels = scope.lend(pixels);
        let packed = scope.lend(&mut packed);
        let spectrum = scope.lend(&mut spectrum);
        for _ in 0..TIMED_RUNS {
            let unpacking =
                (View2d::args(packed, sizes.packed()), ViewMut2d::args(spectrum, sizes.unpacked()));
            let packing =
                (View2d::args(spectrum, sizes.unpacked()), ViewMut2d::args(packed, sizes.packed()));
            timer.time(|| {
                pad_image(gpu, scope, inputs, pixels)?;
                // A complex transform takes a buffer of real numbers in pairs.
                half_width_fft.transform(scope, Forward, pixels, packed, stream)?;
                scope.launch(&unpack, grid, stream, unpacking)?;
                scope.launch(
                    &multiply,
                    each_frequency,
                    stream,
                    (filter_spectrum, sizes.scale(), spectrum),
                )?;
                scope.launch(&pack, grid, stream, packing)?;
                half_width_fft.transform(scope, Inverse, packed, pixels, stream)
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

fn with_a_fused_kernel(
    gpu: &Gpu,
    inputs: &Inputs,
    pixels: &mut DeviceBuffer<f32>,
) -> Result<Duration> {
    let Inputs { sizes, filter_spectrum, half_width_fft, stream, .. } = inputs;
    let multiply_packed = gpu.kernel(kernels::multiply_packed)?;
    let [columns, rows] = sizes.packed();
    let each_pair = LaunchConfig::covering_2d([columns, rows / 2 + 1], BLOCK);
    let mut packed = harness::poisoned::<Complex<f32>>(sizes.len() / 2)?;

    let mut timer = Timer::new(stream);
    simt_host::scope(|scope| {
        let pixels = scope.lend(pixels);
        let packed = scope.lend(&mut packed);
        for _ in 0..TIMED_RUNS {
            let filter = View2d::args(filter_spectrum, sizes.unpacked());
            let arguments = (filter, sizes.scale(), ViewMut2d::args(packed, sizes.packed()));
            timer.time(|| {
                pad_image(gpu, scope, inputs, pixels)?;
                half_width_fft.transform(scope, Forward, pixels, packed, stream)?;
                scope.launch(&multiply_packed, each_pair, stream, arguments)?;
                half_width_fft.transform(scope, Inverse, packed, pixels, stream)
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

/// Queues the first step of every form.
fn pad_image<'scope>(
    gpu: &'scope Gpu,
    scope: &Scope<'scope, '_>,
    Inputs { sizes, image, stream, .. }: &'scope Inputs,
    padded: Lent<'scope, f32>,
) -> simt_host::Result<()> {
    let config = LaunchConfig::covering_2d(sizes.padded.map(|side| side / PATCH), BLOCK);
    let from = View2d::args(image, sizes.image);
    let to = ViewMut2d::args(padded, sizes.padded);
    let pad = gpu.kernel(kernels::pad_image)?;
    scope.launch(&pad, config, stream, (from, sizes.anchor, to))
}
