//! Cuts a slanted slice through a volume of bytes, as a scanner's viewer does.
//!
//! Two textures read the same array. In the picture, the left half takes the nearest texel and shows
//! the little cubes that the plane cuts. The right half blends eight, and so has levels that no byte has.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;

use cust::prelude::*;
use harness::texture::{Array, Edge, Filter, Sampler, Texture};
use harness::{Gpu, Report, Result, Unit, count};
use picture::{Model, Picture, flags};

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

    /// A PGM, PNG or JPEG file to put at every depth, fading towards the back [default: nested shells]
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
    let (side, width) = (args.side, args.width.unwrap_or(gpu.default_size(512, 128)));
    gpu.require_memory("--side", side, side * side)?;
    let open = |path: &PathBuf| Picture::open("--input", path);
    let bytes = volume(side, args.input.as_ref().map(open).transpose()?);
    let array = Array::volume([side; 3], &bytes)?;
    gpu.require_memory("--width", width, width * size_of::<f32>())?;

    let (sine, cosine) = args.tilt.to_radians().sin_cos();
    let plane = [[cosine, 0.0, sine], [-sine * sine, cosine, sine * cosine]];
    let [right, down] = plane.map(|vector| vector.map(|part| (SPAN * part) as f32));
    let levels: Vec<f32> = bytes.iter().map(|&byte| f32::from(byte) / 255.0).collect();

    let (kernel, config) = (gpu.kernel(kernels::cut)?, picture::tiles([width; 2]));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut halves = Vec::new();
    for (name, filter) in [("nearest", Filter::Nearest), ("trilinear", Filter::Linear)] {
        // The filter belongs to the texture, so both the array and the kernel stay as they are.
        let texture = Texture::new(&array, Sampler::normalized(filter, Edge::Border))?;
        let mut slice = harness::poisoned(width * width)?;
        // SAFETY: the texture, its array and `slice` live until the next line has waited for the kernel.
        unsafe {
            kernel.launch(config, &stream, (&texture, right, down, width as u32, &mut slice))?
        };
        stream.synchronize()?;
        let slice = Picture::new([width; 2], slice.as_host_vec()?)?;

        // The reference takes a point of the upright plane, and turns it about x and then about y.
        let model = Model::new([side; 3], &levels, filter, Edge::Border);
        let turn = |a: f64, b: f64| (a * cosine - b * sine, a * sine + b * cosine);
        slice.check(report, name, |column, row| {
            let [x, y] = [column, row].map(|at| SPAN * ((at as f64 + 0.5) / width as f64 - 0.5));
            let (y, z) = turn(y, 0.0);
            let (x, z) = turn(x, z);
            model.read([x + 0.5, y + 0.5, z + 0.5])
        });

        let distinct: HashSet<u32> = slice.texels().iter().map(|level| level.to_bits()).collect();
        report.measure(format!("grey levels, {name}"), distinct.len() as f64, Unit::Count);
        halves.push(slice);
    }

    let row = |y: usize| halves.iter().flat_map(move |half| &half.texels()[y * width..][..width]);
    let both = Picture::new([2 * width, width], (0..width).flat_map(row).copied().collect())?;
    if let Some(path) = &args.file {
        both.compare(report, "--file", path)?;
    }
    args.output.write(report, &both)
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
