//! Rotates a picture by reading it through a texture.
//!
//! The kernel only works out where each pixel came from. The texture's filter mode decides what lies
//! between the texels (its pixels), and its address mode what lies beyond the edges. Change `--filter`
//! and `--edge`, and the same kernel draws another picture.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, Report, Result};
use picture::{Model, Picture, flags};
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};

#[derive(clap::Args)]
struct Args {
    /// How far to turn the picture, anticlockwise [default: 30]
    #[arg(long, value_name = "DEGREES", value_parser = flags::degrees)]
    angle: Option<f64>,

    /// Draw what NVIDIA's sample does: turn by 0.5 radians, and take each pixel at its corner
    #[arg(long)]
    upstream: bool,

    /// What the texture gives between the centres of its texels
    #[arg(long, value_enum, ignore_case = true, default_value_t = Filter::Linear)]
    filter: Filter,

    /// What the texture gives beyond its edges
    #[arg(long, value_enum, ignore_case = true, default_value_t = Edge::Wrap)]
    edge: Edge,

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
    let Args { upstream, filter, edge, .. } = args;
    let angle = args.angle.unwrap_or(if upstream { 0.5f64.to_degrees() } else { 30.0 });
    let picture = args.input.picture(gpu, gpu.default_size([1024, 768], [256, 192]), 2)?;
    let sampler = Sampler::normalized(filter, edge);
    let rotated = rotate(gpu, &picture, angle.to_radians(), sampler, upstream)?;

    // The reference turns each pixel in polar coordinates, and blends without the hardware's 8-bit
    // weights. So the tolerance is a few 256ths of the contrast among the texels that are blended.
    let [width, height] = picture.size().map(|side| side as f64);
    let model = Model::new(picture.size(), picture.texels(), filter, edge);
    let offset = if upstream { 0.0 } else { 0.5 };
    rotated.check(report, "rotated pixels", |x, y| {
        let right = x as f64 + offset - width / 2.0;
        let down = y as f64 + offset - height / 2.0;
        model.read_turned([right, down], angle.to_radians())
    });
    args.reference.check(report, &rotated)?;

    report.show(format!(
        "{width} × {height} pixels turned by {angle}°: {filter:?} filter, {edge:?} edges"
    ));
    args.regression.write(report, &rotated)?;
    args.output.write(report, &rotated)
}

fn rotate(
    gpu: &Gpu,
    picture: &Picture,
    radians: f64,
    sampler: Sampler,
    at_corners: bool,
) -> Result<Picture> {
    // A CUDA array holds the texels, in a layout that keeps neighbours in any direction close. The
    // texture object says how to read them.
    let array = Array::flat(picture.size(), picture.texels())?;
    let texture = Texture::new(&array, sampler)?;
    let mut rotated = harness::poisoned(picture.texels().len())?;

    // All threads need the same sine and cosine, so the host works them out once.
    let (sine, cosine) = radians.sin_cos();
    let size = picture.size().map(|side| side as u32);
    let arguments = (&texture, size, sine as f32, cosine as f32, &mut rotated);
    let kernel = gpu.kernel(if at_corners { kernels::rotate_corners } else { kernels::rotate })?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    kernel.run(picture::tiles(picture.size()), &stream, arguments)?;

    Picture::new(picture.size(), rotated.as_host_vec()?)
}
