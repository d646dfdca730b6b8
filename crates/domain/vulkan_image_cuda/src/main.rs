//! Kernels blur every mip level of a Vulkan image, and Vulkan draws the levels side by side.
//!
//! An image has the GPU's own layout, so CUDA imports it as a *mipmapped array* and not as a pointer.
//! Each level of that is an array, which kernels read through a texture or write through a surface.
//! Two binary semaphores order the turns, one for each direction.

mod reference;

use std::path::PathBuf;
use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{RUN, Rgba};
use picture::ColourPicture;
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};
use viewer::vulkan::{Download, Image, Interop, Layout, Look, Semaphores, Viewer};
use viewer::{Input, Setup};

#[derive(clap::Args)]
struct Args {
    /// A PNG, JPEG, PPM or BMP file to blur [default: a generated landscape]
    #[arg(long, visible_alias = "input", value_name = "FILE", conflicts_with = "size")]
    file: Option<PathBuf>,

    /// The landscape's width and height [default: 1024, or 128 on the CPU device]
    #[arg(long, value_name = "N", value_parser = count(1..=8192usize))]
    size: Option<usize>,

    /// How far the box reaches in the first frame, in texels. It then sweeps to 0 and back
    /// [default: 14, or 3 on the CPU device]
    #[arg(long, value_name = "N", value_parser = count(0..=255u32))]
    radius: Option<u32>,

    #[command(flatten)]
    view: viewer::vulkan::Flags,
}

const SETUP: Setup = Setup {
    title: "vulkan_image_cuda",
    keys: "Space pauses the sweep of the radius.",
    size: [900, 600],
    frames: 5,
};

/// How many frames each radius of the sweep lasts.
const FRAMES_PER_RADIUS: usize = 4;

/// The three images, the host's pictures and the snapshots, each with a third more for its levels.
const BYTES_PER_PIXEL: usize = 56;

/// One mip level, as the kernels reach it: the original, the picture between the passes, the result.
struct Level<'a> {
    size: [usize; 2],
    original: Texture<'a, Rgba>,
    halfway_out: Surface<'a, Rgba>,
    halfway_in: Texture<'a, Rgba>,
    blurred: Surface<'a, Rgba>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let pyramid = reference::mip_levels(choose_picture(&args, gpu)?);
    let widest = args.radius.unwrap_or(gpu.default_size(14, 3));
    let size @ [width, height] = pyramid[0].size();
    let texels = Vec::from_iter(pyramid.iter().map(|level| level.pixels().to_vec()));
    let blank = Vec::from_iter(texels.iter().map(|level| vec![[0; 4]; level.len()]));

    // 1. Vulkan allocates two images and fills them, and CUDA imports both.
    let mut viewer = Viewer::open(gpu, args.view, SETUP, Semaphores::Binary)?;
    let interop = viewer.interop();
    let original = interop.image(size, &texels)?;
    let blurred = interop.image(size, &blank)?;
    let cover = Layout::triangles(vec![0, 1, 2]).image(&blurred);
    let scene = viewer.scene(include_str!("levels.vert"), include_str!("levels.frag"), cover)?;
    let parameters = [width as f32 / height as f32, 0.0, 0.0, 0.0];
    let look = Look { background: [0.03, 0.04, 0.09], parameters, ..Look::default() };

    // 2. Make textures and surfaces of each level. Vulkan never sees the picture between the passes.
    let halfway = pyramid.iter().zip(&blank).map(|(level, blank)| Array::flat(level.size(), blank));
    let halfway = halfway.collect::<Result<Vec<_>, _>>()?;
    let mut levels = reach_levels(&original, &halfway, &blurred)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // 3. For each frame, CUDA blurs and then Vulkan draws.
    let mut is_paused = false;
    let mut sweep = 0;
    let mut radius = widest;
    let mut early = Vec::new();
    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            is_paused ^= input == Input::Key(' ');
        }
        if !is_paused {
            radius = radius_after(sweep, widest);
            sweep += 1;
        }
        blur(gpu, &interop, &stream, &mut levels, radius)?;
        frame.draw(&scene, look)?;
        // The second is followed by another radius, which would show if CUDA began too soon.
        if [0, FRAMES_PER_RADIUS - 1].contains(&frame.number()) {
            early.push((frame.number(), blurred.download()?));
        }
    }
    viewer.finish(report)?;

    // 4. Read every level back through Vulkan, so that the check covers the hand-over too.
    let expected = blur_on_host(&pyramid, widest);
    for (number, snapshot) in early {
        check_levels(report, &format!("frame {number}"), widest, snapshot, &expected)?;
    }
    let expected = blur_on_host(&pyramid, radius);
    check_levels(report, "the last frame", radius, blurred.download()?, &expected)
}

/// CUDA's turn: it waits for Vulkan, runs both passes on each level, and signals.
fn blur(
    gpu: &Gpu,
    interop: &Interop,
    stream: &Stream,
    levels: &mut [Level<'_>],
    radius: u32,
) -> Result<()> {
    let blur_rows = gpu.kernel(kernels::blur_rows)?;
    let blur_columns = gpu.kernel(kernels::blur_columns)?;
    Ok(simt_host::scope(|scope| {
        let turn = interop.wait(scope, stream)?;
        for Level { size, original, halfway_out, halfway_in, blurred } in levels {
            let [width, height] = *size;
            let rows = LaunchConfig::covering_2d([width.div_ceil(RUN), height], [4, 32]);
            let columns = LaunchConfig::covering_2d([width, height.div_ceil(RUN)], [32, 4]);
            scope.launch(&blur_rows, rows, stream, (&*original, halfway_out, radius))?;
            scope.launch(&blur_columns, columns, stream, (&*halfway_in, blurred, radius))?;
        }
        turn.signal()
    })?)
}

fn reach_levels<'a>(
    original: &'a Image<Rgba>,
    halfway: &'a [Array<Rgba>],
    blurred: &'a Image<Rgba>,
) -> Result<Vec<Level<'a>>> {
    let sampler = Sampler::in_texels(Filter::Nearest, Edge::Clamp);
    let sizes = viewer::vulkan::level_sizes(original.size());
    let arrays = original.levels().zip(halfway).zip(blurred.levels());
    let mut levels = Vec::new();
    for (size, ((original, halfway), blurred)) in sizes.zip(arrays) {
        levels.push(Level {
            size,
            original: Texture::new(original, sampler)?,
            halfway_out: Surface::new(halfway)?,
            halfway_in: Texture::new(halfway, sampler)?,
            blurred: Surface::new(blurred)?,
        });
    }
    Ok(levels)
}

/// From `most` down to 0, and up again.
fn radius_after(frames: usize, most: u32) -> u32 {
    let period = (2 * most as usize).max(1);
    most.abs_diff((frames / FRAMES_PER_RADIUS % period) as u32)
}

fn choose_picture(args: &Args, gpu: &Gpu) -> Result<ColourPicture> {
    if let Some(path) = &args.file {
        let picture = ColourPicture::open("--file", path)?;
        let [width, height] = picture.size();
        let sides = [("--file's width", width), ("--file's height", height)];
        gpu.require_memory_for(sides, |[width, height]| width * height * BYTES_PER_PIXEL)?;
        return Ok(picture);
    }
    let side = args.size.unwrap_or(gpu.default_size(1024, 128));
    gpu.require_memory_for([("--size", side)], |[side]| side * side * BYTES_PER_PIXEL)?;
    Ok(ColourPicture::test_scene([side, side]))
}

/// The texels of every level, one level after another.
fn blur_on_host(pyramid: &[ColourPicture], radius: u32) -> Vec<Rgba> {
    let blurred = |level| reference::box_blur(level, radius as usize).pixels().to_vec();
    pyramid.iter().flat_map(blurred).collect()
}

fn check_levels(
    report: &mut Report,
    frame: &str,
    radius: u32,
    snapshot: Vec<Download<Rgba>>,
    expected: &[Rgba],
) -> Result<()> {
    let mut texels = Vec::new();
    for level in snapshot {
        texels.extend(level.wait()?);
    }
    let name = format!("every level of {frame}, at radius {radius}");
    report.check_each(name, &texels, |i| expected[i]);
    Ok(())
}
