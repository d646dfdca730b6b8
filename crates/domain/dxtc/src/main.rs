//! Compresses a picture to DXT1 (BC1), which takes half a byte for each pixel and which GPUs read directly.
//!
//! Decoding is easy. Encoding well is a search: for each tile of 16 pixels, both kernels try 1,115 ways
//! to cluster its colours. In the output, see how much of that work prefix sums save.

mod dds;
mod reference;

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, Unit};
use kernels::{Block, SIDE, Split, THREADS};
use picture::{ColourPicture, flags};
use reference::Reference;
use simt::simd::U8x4;
use simt::{Kernel, View, View2d, ViewMut};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    input: flags::ColourInput,

    /// Write the compressed picture, as a .dds file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(&["dds"]))]
    output: Option<OutputFile>,

    /// Write what it looks like: a .png, .jpg, .ppm or .bmp file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(ColourPicture::EXTENSIONS))]
    decoded: Option<OutputFile>,
}

type Compressor = fn() -> Kernel<(View2d<U8x4>, View<Split>, ViewMut<Block>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let picture = args.input.picture(gpu, gpu.default_size([512, 512], [72, 48]), 16)?;
    let [width, height] = picture.size();
    let tiles = tile_count(&picture);
    let reference = Reference::new(&picture);

    let block_for_each_tile = LaunchConfig::new(tiles as u32, THREADS);
    let (blocks, plain_time) =
        compress(gpu, &picture, kernels::fit_pixel_by_pixel, block_for_each_tile)?;
    reference.check(report, "pixel by pixel", &blocks);
    report.time("pixel by pixel", plain_time);

    let half_warps = kernels::half_warp_for_each_tile(tiles);
    let (blocks, tuned_time) = compress(gpu, &picture, kernels::fit_with_prefix_sums, half_warps)?;
    reference.check(report, "with prefix sums", &blocks);
    report.time("with prefix sums", tuned_time);
    report.measure("speedup", plain_time.div_duration_f64(tuned_time), Unit::Ratio);

    let decoded = dds::decode(picture.size(), &blocks);
    report.show(format!(
        "{width} × {height} pixels in {} bytes, with a PSNR of {:.2} dB",
        size_of_val(&blocks[..]),
        picture.psnr(&decoded)
    ));
    if let Some(path) = &args.output {
        harness::write_file("--output", path, dds::file(picture.size(), &blocks))?;
        report.show(format!("wrote {}", path.display()));
    }
    if let Some(path) = &args.decoded {
        decoded.save("--decoded", path)?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}

/// Gives the compressed tiles, row by row, and the kernel's median time.
fn compress(
    gpu: &Gpu,
    picture: &ColourPicture,
    compressor: Compressor,
    config: LaunchConfig,
) -> Result<(Vec<Block>, Duration)> {
    let pixels: Vec<_> = picture.pixels().iter().copied().map(U8x4).collect();
    let pixels = DeviceBuffer::from_slice(&pixels)?;
    let splits = DeviceBuffer::from_slice(&Split::all().collect::<Vec<_>>())?;
    let mut blocks = harness::poisoned(tile_count(picture))?;

    let kernel = gpu.kernel(compressor)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let blocks = scope.lend(&mut blocks);
        for _ in 0..gpu.default_size(11, 1) {
            let arguments = (View2d::args(&pixels, picture.size()), &splits, blocks);
            timer.time(|| scope.launch(&kernel, config, &stream, arguments))?;
        }
        Ok(())
    })?;
    Ok((blocks.as_host_vec()?, timer.median()?))
}

fn tile_count(picture: &ColourPicture) -> usize {
    picture.size().iter().map(|side| side.div_ceil(SIDE)).product()
}
