//! Stereo vision: near things move further between two cameras' pictures than far things do.
//!
//! For each pixel of the left picture, the kernels find how far it has moved, its *disparity*. In the
//! output, see what running sums gain over summing each window afresh.

mod map;
mod pair;
mod reference;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, Unit, count};
use kernels::{FURTHEST, Search, TILE};
use pair::Pair;
use picture::ColourPicture;
use simt::{Kernel, ViewMut2d, texture};
use simt_host::Timer;
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};

#[derive(clap::Args)]
struct Args {
    /// The left camera's picture: a PNG, JPEG, PPM or BMP file [default: a generated pair]
    #[arg(long, value_name = "FILE", requires = "right", conflicts_with_all = ["width", "height"])]
    left: Option<PathBuf>,

    /// The right camera's. The pair must be rectified, so that a point is in the same row of both
    #[arg(long, value_name = "FILE", requires = "left")]
    right: Option<PathBuf>,

    /// The generated pair's width [default: 640, or 160 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    width: Option<usize>,

    /// The generated pair's height [default: 533, or 96 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    height: Option<usize>,

    /// The smallest disparity to try: a point's column in the left picture, less that in the right
    #[arg(long, value_name = "PIXELS", default_value_t = 0, value_parser = disparity)]
    min_disparity: i32,

    /// The largest disparity to try
    #[arg(long, value_name = "PIXELS", default_value_t = 16, value_parser = disparity)]
    max_disparity: i32,

    /// Write the disparities: as numbers in a .pfm file, or with near as bright in a .png, .pgm, .jpg or .bmp
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(map::EXTENSIONS))]
    output: Option<OutputFile>,
}

type Matcher =
    fn() -> Kernel<(texture::Texture<f32>, texture::Texture<f32>, Search, ViewMut2d<i32>)>;

fn disparity(text: &str) -> Result<i32, String> {
    let allowed = text.trim().parse().ok().filter(|pixels| (-FURTHEST..=FURTHEST).contains(pixels));
    allowed.ok_or(format!("give a whole number from -{FURTHEST} to {FURTHEST}"))
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let search @ Search { min, max } = Search { min: args.min_disparity, max: args.max_disparity };
    ensure!(
        min <= max,
        "there is no disparity from {min} up to {max}\n  fix: give --max-disparity at least {min}"
    );
    let pair = choose_pair(&args, gpu, search)?;
    let [width, height] = pair.left.size();
    report.show(format!("{width} × {height} pixels, and disparities from {min} to {max}"));

    let tiles = LaunchConfig::covering_2d([width, height], TILE);
    let (plain, plain_time) = match_pair(gpu, &pair, search, kernels::match_tiles, tiles)?;
    let strips = kernels::strips([width, height]);
    let (tuned, tuned_time) = match_pair(gpu, &pair, search, kernels::match_strips, strips)?;
    report.time("window sums", plain_time);
    report.time("running sums", tuned_time);
    report.measure("speedup", plain_time.div_duration_f64(tuned_time), Unit::Ratio);

    let expected = reference::best_disparities(&pair, search);
    report.check_each("window sums", &plain, |pixel| expected[pixel]);
    report.check_each("running sums", &tuned, |pixel| expected[pixel]);
    if !pair.truth.is_empty() {
        // The kernels agree with the reference, and this shows that all three measure the right thing.
        let found: Vec<_> = pair.truth.iter().map(|&(pixel, _)| expected[pixel]).collect();
        report.check_each("the true disparities", &found, |known| pair.truth[known].1);
    }

    if let Some(path) = &args.output {
        map::write("--output", path, [width, height], search, &tuned)?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}

/// Gives each pixel's disparity, and the kernel's median time.
fn match_pair(
    gpu: &Gpu,
    pair: &Pair,
    search: Search,
    matcher: Matcher,
    config: LaunchConfig,
) -> Result<(Vec<i32>, Duration)> {
    let size = pair.left.size();
    let upload = |picture: &ColourPicture| {
        let texels: Vec<f32> = picture.pixels().iter().copied().map(kernels::to_texel).collect();
        Array::flat(size, &texels)
    };
    let left_array = upload(&pair.left)?;
    let right_array = upload(&pair.right)?;
    let sampler = Sampler::in_texels(Filter::Nearest, Edge::Clamp);
    let left = Texture::new(&left_array, sampler)?;
    let right = Texture::new(&right_array, sampler)?;
    let mut disparities = harness::poisoned(size[0] * size[1])?;

    let kernel = gpu.kernel(matcher)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let disparities = scope.lend(&mut disparities);
        for _ in 0..gpu.default_size(11, 1) {
            let arguments = (&left, &right, search, ViewMut2d::args(disparities, size));
            timer.time(|| scope.launch(&kernel, config, &stream, arguments))?;
        }
        Ok(())
    })?;
    Ok((disparities.as_host_vec()?, timer.median()?))
}

fn choose_pair(args: &Args, gpu: &Gpu, search: Search) -> Result<Pair> {
    // Two pictures and three maps, each with four bytes for a pixel, and the reference's sums.
    let bytes = |[width, height]: [usize; 2]| 48 * width * height;
    if let (Some(left), Some(right)) = (&args.left, &args.right) {
        let pair = Pair::open(left, right)?;
        let [width, height] = pair.left.size();
        gpu.require_memory_for([("--left's width", width), ("--left's height", height)], bytes)?;
        return Ok(pair);
    }
    let width = args.width.unwrap_or(gpu.default_size(640, 160));
    let height = args.height.unwrap_or(gpu.default_size(533, 96));
    gpu.require_memory_for([("--width", width), ("--height", height)], bytes)?;
    Ok(Pair::generate([width, height], search))
}
