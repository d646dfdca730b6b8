//! Cuts a slanted slice through a volume of bytes, as a viewer of CT scans does.
//!
//! Two textures read the same array. In the picture, the left half takes the nearest texel and shows
//! the little cubes that the plane cuts. The right half blends eight (trilinear filtering), and so has
//! more than the 256 grey levels of a byte.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use picture::{Model, Picture, flags};
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};

/// The slice's width, in sides of the volume. It is over 1 so that the volume's outline shows.
const SPAN: f64 = 1.25;

#[derive(clap::Args)]
struct Args {
    /// Texels along each side of the volume
    #[arg(long, default_value_t = 32, value_parser = count(1..=1024usize))]
    side: usize,

    /// Pixels along each side of a slice [default: 512, or 128 on the CPU device]
    #[arg(long, value_parser = count(1..=8192usize))]
    width: Option<usize>,

    /// How far the plane leans, about each of two axes
    #[arg(long, value_name = "DEGREES", default_value_t = 30.0, value_parser = flags::degrees)]
    tilt: f64,

    /// A PGM, PNG, JPEG or BMP file to put at every depth, fading towards the back [default: nested shells]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Also check that the result is within 2 grey levels of this picture
    #[arg(long)]
    file: Option<PathBuf>,

    #[command(flatten)]
    output: flags::Output,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let side = args.side;
    let width = args.width.unwrap_or(gpu.default_size(512, 128));
    gpu.require_memory_for([("--side", side)], |[side]| side.pow(3))?;
    let open = |path: &PathBuf| Picture::open("--input", path);
    let bytes = volume(side, args.input.as_ref().map(open).transpose()?);
    let array = Array::volume([side; 3], &bytes)?;
    gpu.require_memory_for([("--width", width)], |[width]| width * width * size_of::<f32>())?;

    // The slice's rows and columns run along these two vectors.
    let (sine, cosine) = args.tilt.to_radians().sin_cos();
    let right = spanning([cosine, 0.0, sine]);
    let down = spanning([-sine * sine, cosine, sine * cosine]);
    let levels: Vec<f32> = bytes.iter().map(|&byte| f32::from(byte) / 255.0).collect();

    let kernel = gpu.kernel(kernels::cut)?;
    let config = picture::tiles([width; 2]);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut halves = Vec::new();
    for (name, filter) in [("nearest", Filter::Nearest), ("trilinear", Filter::Linear)] {
        // The filter belongs to the texture, so both the array and the kernel stay as they are.
        let texture = Texture::new(&array, Sampler::normalized(filter, Edge::Border))?;
        let mut slice = harness::poisoned(width * width)?;
        kernel.run(config, &stream, (&texture, right, down, width as u32, &mut slice))?;
        let slice = Picture::new([width; 2], slice.as_host_vec()?)?;

        let model = Model::new([side; 3], &levels, filter, Edge::Border);
        slice.check(report, name, |x, y| model.read(place_in_volume([x, y], width, args.tilt)));

        let distinct: HashSet<u32> = slice.texels().iter().map(|level| level.to_bits()).collect();
        report.measure(format!("grey levels, {name}"), distinct.len() as f64, Unit::Count);
        halves.push(slice);
    }

    let mut side_by_side = Vec::new();
    for y in 0..width {
        for half in &halves {
            side_by_side.extend_from_slice(&half.texels()[y * width..][..width]);
        }
    }
    let both = Picture::new([2 * width, width], side_by_side)?;
    if let Some(path) = &args.file {
        both.compare(report, "--file", path)?;
    }
    args.output.write(report, &both)
}

/// Stretches a unit vector to the width of the slice.
fn spanning(direction: [f64; 3]) -> [f32; 3] {
    direction.map(|part| (SPAN * part) as f32)
}

/// The reference: takes a pixel of the upright plane, and turns it about x and then about y.
fn place_in_volume(pixel: [usize; 2], width: usize, degrees: f64) -> [f64; 3] {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let turn = |a: f64, b: f64| (a * cosine - b * sine, a * sine + b * cosine);
    let [x, y] = pixel.map(|at| SPAN * ((at as f64 + 0.5) / width as f64 - 0.5));
    let (y, z) = turn(y, 0.0);
    let (x, z) = turn(x, z);
    [x + 0.5, y + 0.5, z + 0.5]
}

/// A cube of bytes that fades towards its back. It holds `picture` at every depth, or else shells
/// around a point that is off its centre.
fn volume(side: usize, picture: Option<Picture>) -> Vec<u8> {
    let picture = picture.map(|picture| picture.resized([side; 2]));
    let byte = |index: usize| {
        let cell = [index % side, index / side % side, index / side / side];
        let [x, y, z] = cell.map(|at| (at as f32 + 0.5) / side as f32);
        let level = match &picture {
            Some(picture) => picture.texels()[index % (side * side)],
            None => 0.6 + 0.4 * (35.0 * (x - 0.4).hypot(y - 0.45).hypot(z - 0.55)).cos(),
        };
        (255.0 * level * (1.0 - 0.5 * z)).round() as u8
    };
    (0..side.pow(3)).map(byte).collect()
}
