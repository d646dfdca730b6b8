//! Blurs a picture again and again, back and forth between two arrays.
//!
//! A CUDA array has no address, and a texture can only read it. A kernel writes it by a surface. What
//! one launch writes through a surface, the next reads through a texture, with no copy between.

mod upstream;

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, Report, Result, count};
use picture::{Picture, flags};
use simt_host::Timer;
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};

#[derive(clap::Args)]
struct Args {
    /// How many times to blur [default: 24, or 4 on the CPU device]
    #[arg(long, value_parser = count(1..=1000usize))]
    passes: Option<usize>,

    /// Do not blur, but draw what NVIDIA's sample does: the picture turned by 0.5 radians
    #[arg(long, conflicts_with = "passes")]
    upstream: bool,

    #[command(flatten)]
    input: flags::Input,
    #[command(flatten)]
    output: flags::Output,
    #[command(flatten)]
    reference: flags::Reference,
    #[command(flatten)]
    regression: flags::Regression,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let picture = args.input.picture(gpu, gpu.default_size([1024, 768], [128, 96]), 2)?;
    let result = if args.upstream {
        upstream::fill_and_turn(gpu, &picture, report)?
    } else {
        blur_and_check(gpu, &picture, args.passes.unwrap_or(gpu.default_size(24, 4)), report)?
    };
    args.reference.check(report, &result)?;
    args.regression.write(report, &result)?;
    args.output.write(report, &result)
}

fn blur_and_check(
    gpu: &Gpu,
    picture: &Picture,
    passes: usize,
    report: &mut Report,
) -> Result<Picture> {
    let (blurred, time) = blur(gpu, picture, passes)?;

    // The filter's 8-bit weights hold a quarter exactly, so a pass adds only roundings of `f32`.
    let tolerance = passes as f64 * 16.0 * f64::from(f32::EPSILON);
    let expected = blur_on_host(picture, passes);
    report
        .check_each_close("the array written last", blurred.texels(), |i| (expected[i], tolerance));

    let [width, height] = picture.size();
    report.show(format!("{width} × {height} pixels: 1 upload, {passes} × blur, 1 download"));
    report.time("a pass", time);
    Ok(blurred)
}

/// Gives the blurred picture, and the median time of a pass.
fn blur(gpu: &Gpu, picture: &Picture, passes: usize) -> Result<(Picture, Duration)> {
    let size = picture.size();
    let blank = vec![harness::poison_value(); picture.texels().len()];
    let arrays = [Array::flat(size, picture.texels())?, Array::flat(size, &blank)?];

    // Each array gets a texture object for reading and a surface object for writing. Neither is a copy.
    let sampler = Sampler::in_texels(Filter::Linear, Edge::Clamp);
    let textures = [Texture::new(&arrays[0], sampler)?, Texture::new(&arrays[1], sampler)?];
    let mut surfaces = [Surface::new(&arrays[0])?, Surface::new(&arrays[1])?];

    let kernel = gpu.kernel(kernels::blur)?;
    let config = picture::tiles(size);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    for pass in 0..passes {
        // Ping-pong: the arrays swap roles at each pass.
        let arguments = (&textures[pass % 2], &mut surfaces[(pass + 1) % 2]);
        // SAFETY: a pass writes only the array that it does not read, the stream runs one pass at a
        // time, and the arrays and their objects live until `median` has waited for it.
        timer.time(|| unsafe { kernel.launch(config, &stream, arguments) })?;
    }
    let time = timer.median()?;

    // The copy turns the array's own layout back into rows.
    Ok((Picture::new(size, arrays[passes % 2].to_vec()?)?, time))
}

/// The reference: each pass weighs neighbours by 1 2 1 along the rows, and then down the columns.
fn blur_on_host(picture: &Picture, passes: usize) -> Vec<f64> {
    let [width, _] = picture.size();
    let mut levels: Vec<f64> = picture.texels().iter().map(|&level| level.into()).collect();
    for _ in 0..passes {
        levels = levels.chunks(width).flat_map(|row| smooth(row, 1)).collect();
        levels = smooth(&levels, width).collect();
    }
    levels
}

/// Mixes each level with those a `step` before and after it. At an edge, it uses the level itself.
fn smooth(levels: &[f64], step: usize) -> impl Iterator<Item = f64> {
    levels.iter().enumerate().map(move |(i, own)| {
        let before = i.checked_sub(step).map_or(own, |i| &levels[i]);
        (before + 2.0 * own + levels.get(i + step).unwrap_or(own)) / 4.0
    })
}
