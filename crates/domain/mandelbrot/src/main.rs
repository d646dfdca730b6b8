//! The Mandelbrot set and its Julia sets, painted straight into an OpenGL texture.
//!
//! A mapped texture is a CUDA array, which a kernel writes through a *surface*. The first frame of a
//! view has one point for each pixel. While the view stands still, each frame adds another to the edges.

mod checks;
mod host;
mod precision;
mod region;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count, number};
use kernels::TILE;
use picture::ColourPicture;
use precision::{Compiled, Precision, in_precision};
use region::{HIGHEST_LIMIT, NARROWEST, Region, WIDEST};
use simt::{Vec4, View2d, ViewMut2d};
use simt_host::Timer;
use simt_host::texture::Surface;
use viewer::{Interop, Setup, Texture, Viewer};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
struct Args {
    /// 0 for the Mandelbrot set, or 1 for a Julia set
    #[arg(long, default_value_t = 0, value_parser = count(0..=1u32))]
    mode: u32,

    /// The real part of the picture's centre [default: -0.5, or -0.08576 for a Julia set]
    #[arg(long, value_name = "X", value_parser = number(-WIDEST..=WIDEST))]
    x_off: Option<f64>,

    /// Its imaginary part [default: 0, or 0.00704 for a Julia set]
    #[arg(long, value_name = "Y", value_parser = number(-WIDEST..=WIDEST))]
    y_off: Option<f64>,

    /// How wide the picture is in the complex plane
    #[arg(long, default_value_t = 3.2, value_parser = number(NARROWEST..=WIDEST))]
    scale: f64,

    /// The real part of the Julia set's c
    #[arg(long, value_name = "X", default_value_t = -0.1724, value_parser = number(-2.0..=2.0))]
    julia_x: f64,

    /// Its imaginary part
    #[arg(long, value_name = "Y", default_value_t = -0.652693, value_parser = number(-2.0..=2.0))]
    julia_y: f64,

    /// A point that lasts this many iterations is inside the set
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = count(1..=HIGHEST_LIMIT))]
    iterations: u32,

    /// What the points are computed in
    #[arg(long, value_enum, default_value_t = Precision::Single)]
    precision: Precision,

    /// The same as --precision double
    #[arg(long, conflicts_with = "precision")]
    fp64: bool,

    /// Count the iterations on the host's cores, to compare them with the GPU
    #[arg(long)]
    cpu: bool,

    /// Also time the first pass in each precision, and open no window
    #[arg(long)]
    benchmark: bool,

    /// Also check that the set is where this picture is black, and open no window
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    view: viewer::Flags,
}

const KEYS: &str = "Drag or use the arrows to move, and scroll or press + and - to zoom. r goes back.\n\
    j shows the Julia set, which a drag with the right button changes. c changes the colours.\n\
    1, 2 and 3 choose single, double-single and double precision. d and D give more and less detail.\n\
    g hands the counting from the GPU to the host, and back.";

/// After this many passes the picture no longer changes to the eye.
const MOST_PASSES: u32 = 32;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let is_test = args.benchmark || args.file.is_some();
    let reference =
        args.file.as_deref().map(|path| ColourPicture::open("--file", path)).transpose()?;
    let usual_size = gpu.default_size([800, 600], [240, 180]);
    let size = reference.as_ref().map_or(usual_size, ColourPicture::size);
    let setup = Setup { title: "mandelbrot", keys: KEYS, size, frames: gpu.default_size(8, 2) };
    let mut viewer = Viewer::open(gpu, args.view.clone().offscreen_if(is_test), setup)?;
    let [width, height] = viewer.size();
    gpu.require_memory_for([("--width", width), ("--height", height)], |[w, h]| 64 * w * h)?;

    let interop = viewer.interop();
    let home = first_region(&args, viewer.size());
    let mut painting = Painting::new(&interop, home)?;
    while let Some(frame) = viewer.next_frame()? {
        let mut region = Region { pixels: frame.size(), ..painting.region };
        frame.inputs().for_each(|input| region.steer(input, &home));
        if region.pixels != painting.region.pixels {
            painting = Painting::new(&interop, region)?;
        } else if region != painting.region {
            painting.region = region;
            painting.passes = 0;
        }
        if painting.passes < MOST_PASSES {
            in_precision!(region.precision, add_pass(gpu, &mut painting))?;
        }
        frame.show(&painting.texture)?;
    }
    reference.iter().try_for_each(|reference| viewer.require_size_of(reference))?;
    viewer.finish(report)?;

    let region = &painting.region;
    if region.is_on_host {
        report.show(format!(
            "the host counted the iterations, in {} threads",
            rayon::current_num_threads()
        ));
    }
    let counts = painting.first_counts.as_host_vec()?;
    let picture = painting.texture.read()?;
    let passes = painting.passes;
    in_precision!(
        region.precision,
        checks::counts_and_picture(report, region, passes, &counts, &picture)
    );
    checks::quick_escapes(report, region, &counts);
    if let Some(reference) = &reference {
        checks::same_set(report, region, &counts, &picture, reference)?;
    }
    if args.benchmark {
        time_first_pass::<f32>(gpu, report, "single", region)?;
        time_first_pass::<kernels::DoubleSingle>(gpu, report, "double-single", region)?;
        time_first_pass::<f64>(gpu, report, "double", region)?;
    }
    Ok(())
}

/// The picture of one region, and the passes that it is made of.
struct Painting {
    region: Region,
    passes: u32,
    first_counts: DeviceBuffer<u32>,
    later_counts: DeviceBuffer<u32>,
    sums: DeviceBuffer<Vec4<f32>>,
    texture: Texture<[u8; 4]>,
    stream: Stream,
}

impl Painting {
    fn new(interop: &Interop, region: Region) -> Result<Self> {
        let len = region.pixels[0] * region.pixels[1];
        Ok(Self {
            region,
            passes: 0,
            first_counts: harness::poisoned(len)?,
            later_counts: harness::poisoned(len)?,
            sums: harness::poisoned(len)?,
            texture: interop.texture(region.pixels, &vec![[0; 4]; len])?,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
        })
    }
}

/// Counts one more point for each pixel, and paints the texture anew.
fn add_pass<T: Compiled>(gpu: &Gpu, painting: &mut Painting) -> Result<()> {
    let Painting { region, passes, first_counts, later_counts, sums, texture, stream } = painting;
    let size = region.pixels;
    let config = LaunchConfig::covering_2d(size, TILE);
    let plane = region.plane::<T>(*passes);

    // 1. Count.
    match (*passes, region.is_on_host) {
        (0, false) => {
            let arguments = (plane, ViewMut2d::args(&mut *first_counts, size));
            gpu.kernel(T::COUNT_ALL)?.run(config, stream, arguments)?;
        }
        (_, false) => {
            let first = View2d::args(&*first_counts, size);
            let arguments = (plane, first, ViewMut2d::args(&mut *later_counts, size));
            gpu.kernel(T::COUNT_EDGES)?.run(config, stream, arguments)?;
        }
        (0, true) => first_counts.copy_from(&host::count_all(plane, size))?,
        (_, true) => {
            later_counts.copy_from(&host::count_edges(plane, size, &first_counts.as_host_vec()?))?
        }
    }
    let counts = if *passes == 0 { &*first_counts } else { &*later_counts };

    // 2. Borrow the texture from OpenGL, and paint it.
    let mapped = texture.map()?;
    let mut surface = Surface::new(&mapped)?;
    let counts = View2d::args(counts, size);
    let sums = ViewMut2d::args(sums, size);
    let arguments = (counts, region.limit, region.hue, *passes, sums, &mut surface);
    gpu.kernel(kernels::paint)?.run(config, stream, arguments)?;
    drop(surface);
    mapped.unmap()?;

    *passes += 1;
    Ok(())
}

fn time_first_pass<T: Compiled>(
    gpu: &Gpu,
    report: &mut Report,
    name: &str,
    region: &Region,
) -> Result<()> {
    let size = region.pixels;
    let kernel = gpu.kernel(T::COUNT_ALL)?;
    let config = LaunchConfig::covering_2d(size, TILE);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut counts = harness::poisoned::<u32>(size[0] * size[1])?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let counts = scope.lend(&mut counts);
        for _ in 0..gpu.default_size(21, 1) {
            let arguments = (region.plane::<T>(0), ViewMut2d::args(counts, size));
            timer.time(|| scope.launch(&kernel, config, &stream, arguments))?;
        }
        Ok(())
    })?;
    report.time(format!("a pass in {name} precision"), timer.median()?);
    if region.is_on_host {
        let start = Instant::now();
        std::hint::black_box(host::count_all(region.plane::<T>(0), size));
        report.time(format!("the same on the host, in {name} precision"), start.elapsed());
    }
    Ok(())
}

fn first_region(args: &Args, pixels: [usize; 2]) -> Region {
    let is_julia = args.mode == 1;
    let [x, y] = if is_julia { [-0.08576, 0.00704] } else { [-0.5, 0.0] };
    Region {
        centre: [args.x_off.unwrap_or(x), args.y_off.unwrap_or(y)],
        width: args.scale,
        pixels,
        is_julia,
        seed: [args.julia_x, args.julia_y],
        limit: args.iterations,
        precision: if args.fp64 { Precision::Double } else { args.precision },
        hue: 0.0,
        is_on_host: args.cpu,
    }
}
