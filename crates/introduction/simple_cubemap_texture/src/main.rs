//! Stands at the centre of a cube and looks in every direction, which unrolls it into a panorama.
//!
//! A cubemap is sampled with a direction, from which the hardware finds a face and coordinates on it.
//! In the picture, each face has its number in dots: 1 to 6 are +x, -x, +y, -y, +z and -z.

use std::f64::consts::PI;
use std::path::PathBuf;
use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, Report, Result, count};
use picture::{Model, Picture, Reading, flags};
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};

#[derive(clap::Args)]
struct Args {
    /// Texels along a face's side [default: 256, or 64 on the CPU device]
    #[arg(long, value_parser = count(1..=8192usize))]
    side: Option<usize>,

    /// The panorama's width, which is twice its height [default: 1536, or 320 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    width: Option<usize>,

    /// How far to turn right from facing +z
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, value_parser = flags::degrees)]
    heading: f64,

    /// What the texture gives between the centres of its texels
    #[arg(long, value_enum, ignore_case = true, default_value_t = Filter::Linear)]
    filter: Filter,

    /// A PGM, PNG, JPEG or BMP file to stretch over each face, in grey [default: a test card]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    #[command(flatten)]
    output: flags::Output,
    #[command(flatten)]
    regression: flags::Regression,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let side = args.side.unwrap_or(gpu.default_size(256, 64));
    let width = args.width.unwrap_or(gpu.default_size(1536, 320));
    let height = width.div_ceil(2);
    gpu.require_memory_for([("--side", side)], |[side]| 6 * side * side * size_of::<f32>())?;
    let wallpaper = match &args.input {
        Some(path) => Picture::open("--input", path)?.resized([side; 2]),
        None => Picture::test_card([side; 2]),
    };

    let faces: Vec<f32> = (1..=6).flat_map(|number| face(&wallpaper, number)).collect();
    let array = Array::cube(side, &faces)?;
    // This cubemap is not seamless: filtering clamps at a face's edge, and never blends two faces.
    let texture = Texture::new(&array, Sampler::normalized(args.filter, Edge::Clamp))?;

    // A whole column has one longitude and a whole row one latitude, so two short tables hold every
    // sine and cosine that the kernel needs.
    let longitude =
        |x| args.heading.to_radians() + 2.0 * PI * ((x as f64 + 0.5) / width as f64 - 0.5);
    let latitude = |y| PI * (0.5 - (y as f64 + 0.5) / height as f64);
    gpu.require_memory_for([("--width", width)], |[width]| {
        width * width.div_ceil(2) * size_of::<f32>()
    })?;
    let longitudes = upload_sines_and_cosines((0..width).map(longitude))?;
    let latitudes = upload_sines_and_cosines((0..height).map(latitude))?;
    let mut panorama = harness::poisoned(width * height)?;

    let kernel = gpu.kernel(kernels::look_around)?;
    let config = picture::tiles([width, height]);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    kernel.run(config, &stream, (&texture, &longitudes, &latitudes, &mut panorama))?;
    let panorama = Picture::new([width, height], panorama.as_host_vec()?)?;

    panorama.check(report, "what is seen in each direction", |x, y| {
        let direction = [longitude(x).sin(), latitude(y).tan(), longitude(x).cos()];
        seen(&faces, side, args.filter, direction)
    });

    report.show(format!(
        "6 faces of {side} × {side} texels, unrolled into {width} × {height} pixels"
    ));
    args.regression.write(report, &panorama)?;
    args.output.write(report, &panorama)
}

/// Uploads the sine and cosine of each angle.
fn upload_sines_and_cosines(angles: impl Iterator<Item = f64>) -> Result<DeviceBuffer<[f32; 2]>> {
    let pairs: Vec<_> = angles.map(|angle| [angle.sin() as f32, angle.cos() as f32]).collect();
    Ok(DeviceBuffer::from_slice(&pairs)?)
}

/// One face's texels: the wallpaper at a brightness of its own, with `number` white dots along its top.
fn face(wallpaper: &Picture, number: u8) -> impl Iterator<Item = f32> {
    let [side, _] = wallpaper.size();
    let number = f32::from(number);
    wallpaper.texels().iter().enumerate().map(move |(index, level)| {
        // The face is a grid of 8 × 8 cells, and each dot is in the middle of one.
        let x = 8.0 * ((index % side) as f32 + 0.5) / side as f32;
        let y = 8.0 * ((index / side) as f32 + 0.5) / side as f32;
        let is_dot = x < number && (x.fract() - 0.5).hypot(y - 0.5) < 0.3;
        if is_dot { 1.0 } else { level * (0.3 + 0.08 * number) }
    })
}

/// The reference: picks the face and the coordinates on it as the hardware does, and gives what may
/// be read there. Within a 256th of a texel of the cube's edge, either face is accepted.
fn seen(faces: &[f32], side: usize, filter: Filter, [x, y, z]: [f64; 3]) -> Vec<Reading> {
    let reach = 1.0 + 2.0 / 256.0 / side as f64 + 8.0 * f64::from(f32::EPSILON);
    // For each face: how far the direction goes towards it, to its right, and down it.
    let views = [[x, -z, -y], [-x, z, -y], [y, x, z], [-y, x, -z], [z, x, -y], [-z, -x, -y]];
    let mut readings = Vec::new();
    for ([towards, right, down], texels) in std::iter::zip(views, faces.chunks(side * side)) {
        let hits_face = right.abs().max(down.abs()) <= towards * reach;
        if hits_face {
            let coordinates = [right, down].map(|along| (along / towards + 1.0) / 2.0);
            readings.extend(Model::new([side; 2], texels, filter, Edge::Clamp).read(coordinates));
        }
    }
    readings
}
