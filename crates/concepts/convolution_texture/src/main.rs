//! A separable convolution through a texture: blurs a picture with 17 weights across, and then 17 down.
//!
//! In the output, see that saving instructions by unrolling gains nothing, and saving fetches a lot.
//! `convolution_separable` does the same job in shared memory.

mod weights;

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, Report, Result};
use kernels::{ACROSS, DOWN, RADIUS};
use picture::{Picture, flags};
use simt_host::Timer;
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};
use weights::Weights;

#[derive(clap::Args)]
struct Args {
    /// The standard deviation of the Gaussian blur, in pixels
    #[arg(long, value_name = "PIXELS", default_value = "3", value_parser = Weights::gaussian)]
    sigma: Weights,

    /// Another filter: an odd number of weights, up to 17, such as -1,3,-1. They are used as they are
    #[arg(long, allow_hyphen_values = true, conflicts_with = "sigma", value_parser = Weights::listed)]
    weights: Option<Weights>,

    #[command(flatten)]
    input: flags::Input,
    #[command(flatten)]
    output: flags::Output,
    #[command(flatten)]
    regression: flags::Regression,
}

#[derive(Clone, Copy)]
enum Method {
    Loop,
    Unrolled,
    Runs,
}

const METHODS: [(&str, Method); 3] =
    [("a loop", Method::Loop), ("unrolled", Method::Unrolled), ("runs of pixels", Method::Runs)];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let picture = args.input.picture(gpu, gpu.default_size([3072, 1536], [192, 96]), 8)?;
    let weights = args.weights.unwrap_or(args.sigma);
    gpu.set_constant(kernels::WEIGHTS, &weights.0)?;
    let expected = weights.reference(&picture);
    let tolerance = weights.rounding_error();

    let mut times = Vec::new();
    let mut last = None;
    for (name, method) in METHODS {
        let (filtered, time) = filter(gpu, &picture, method)?;
        report.check_each_close(name, filtered.texels(), |pixel| (expected[pixel], tolerance));
        times.push((name, time));
        last = Some(filtered);
    }
    report.steps(2 * size_of_val(picture.texels()), &times)?;

    if let Some(filtered) = last {
        args.regression.write(report, &filtered)?;
        args.output.write(report, &filtered)?;
    }
    Ok(())
}

/// Gives the filtered picture, and the median time of both passes together.
fn filter(gpu: &Gpu, picture: &Picture, method: Method) -> Result<(Picture, Duration)> {
    let size = picture.size();
    let blank = vec![harness::poison_value(); picture.texels().len()];
    let input = Array::flat(size, picture.texels())?;
    let between = Array::flat(size, &blank)?;
    let output = Array::flat(size, &blank)?;

    // The first pass writes `between` through a surface, and the second reads it through a texture.
    // Both are the same memory, so nothing is copied between the passes.
    let sampler = Sampler::in_texels(Filter::Nearest, Edge::Clamp);
    let mut passes = [
        (Texture::new(&input, sampler)?, ACROSS, Surface::new(&between)?),
        (Texture::new(&between, sampler)?, DOWN, Surface::new(&output)?),
    ];

    let in_a_loop = gpu.kernel(kernels::filter_in_a_loop)?;
    let unrolled = gpu.kernel(kernels::filter_unrolled)?;
    let in_runs = gpu.kernel(kernels::filter_runs)?;
    let pixels = picture::tiles(size);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    for _ in 0..gpu.default_size(10, 1) {
        let mut passes = passes.iter_mut();
        simt_host::scope(|scope| {
            timer.time(|| {
                passes.try_for_each(|&mut (ref from, along, ref mut to)| match method {
                    Method::Loop => {
                        scope.launch(&in_a_loop, pixels, &stream, (from, along, RADIUS as i32, to))
                    }
                    Method::Unrolled => scope.launch(&unrolled, pixels, &stream, (from, along, to)),
                    Method::Runs => {
                        let runs = kernels::thread_for_each_run(size, along);
                        scope.launch(&in_runs, runs, &stream, (from, along, to))
                    }
                })
            })
        })?;
    }
    Ok((Picture::new(size, output.to_vec()?)?, timer.median()?))
}
