//! A kernel picks among many textures at run time, by reading their handles from memory.
//!
//! That is what *bindless* means: a texture is a 64-bit value, and is not bound to a slot before the
//! launch. Each picture here also has *mipmaps*, which a kernel builds. The grid's cells go from the
//! finest level of detail to coarser ones.

mod checks;
mod pictures;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use cust::prelude::*;
use harness::{Gpu, OutputFile, Report, Result, count, number};
use picture::{ColourPicture, Rgba};
use rand::seq::SliceRandom;
use simt::texture::Mipmapped;
use simt::{ViewMut, ViewMut2d};
use simt_host::Arg;
use simt_host::texture::{Edge, Filter, MipmappedArray, Sampler, Surface, Texture, TextureTable};
use viewer::{Input, Setup, Viewer};

#[derive(clap::Args)]
struct Args {
    /// PNG, JPEG, PPM or BMP files, of any sizes [default: three generated pictures]
    #[arg(long, value_name = "FILE", num_args = 1..)]
    input: Vec<PathBuf>,

    /// The cells along each side of the grid
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = count(1..=64usize))]
    cells: usize,

    /// The first cell's level of detail. 0 is the picture itself
    #[arg(long, value_name = "LEVEL", default_value_t = 0.0, value_parser = number(0.0..=COARSEST))]
    lod: f32,

    /// What each later cell adds to it
    #[arg(long, value_name = "LEVELS", default_value_t = 0.35, value_parser = number(0.0..=COARSEST))]
    spread: f32,

    /// Also check the last frame against this file of raw RGBA bytes, and open no window
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,

    /// Write such a file
    #[arg(long, value_name = "FILE")]
    regression: Option<OutputFile>,

    #[command(flatten)]
    view: viewer::Flags,
}

const KEYS: &str =
    "+ and - change the level of detail, and space animates it. r shuffles the pictures.";

/// No texture has a level beyond this.
const COARSEST: f32 = 16.0;

/// What a frame shows.
#[derive(Clone)]
struct Layout {
    cells: usize,
    /// The picture in each cell.
    choices: Vec<usize>,
    lod: f32,
    spread: f32,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let pictures = open_pictures(&args.input, gpu)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // 1. Build each picture's mipmaps, and make one texture over all its levels.
    let arrays = pictures.iter().map(|picture| with_mipmaps(gpu, &stream, picture));
    let arrays = arrays.collect::<Result<Vec<_>>>()?;
    let textures = arrays.iter().map(|array| Texture::mipmapped(array, sampler()));
    let textures = textures.collect::<Result<Vec<_>, _>>()?;

    // 2. Make an OpenGL pixel buffer, and register it with CUDA.
    let is_test = args.file.is_some() || args.regression.is_some();
    let size = if is_test { [512; 2] } else { gpu.default_size([512; 2], [128; 2]) };
    let setup = Setup { title: "bindless_texture", keys: KEYS, size, frames: 1 };
    let mut viewer = Viewer::open(gpu, args.view.offscreen_if(is_test), setup)?;
    let mut size = viewer.size();
    gpu.require_memory_for([("--width", size[0]), ("--height", size[1])], |[w, h]| 16 * w * h)?;
    let stored = args.file.as_deref().map(|path| read_frame(path, size)).transpose()?;
    let interop = viewer.interop();
    let new_pixels = |[width, height]: [usize; 2]| interop.buffer(&vec![[0; 4]; width * height]);
    let mut pixels = new_pixels(size)?;

    // 3. For each frame, a kernel writes the buffer and then OpenGL shows it.
    let choices = (0..args.cells * args.cells).map(|cell| cell % pictures.len()).collect();
    let mut layout = Layout { cells: args.cells, choices, lod: args.lod, spread: args.spread };
    let mut atlas = upload_atlas(&textures, &layout)?;
    let mut rng = harness::rng(1);
    let mut is_animated = true;
    let mut drift = 0.02f32;
    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            match input {
                Input::Key('+' | '=') => layout.lod += 0.25,
                Input::Key('-') => layout.lod -= 0.25,
                Input::Key(' ') => is_animated = !is_animated,
                Input::Key('r') => {
                    layout.choices.shuffle(&mut rng);
                    atlas = upload_atlas(&textures, &layout)?;
                }
                _ => {}
            }
        }
        // The level swings between 0 and 4.
        if is_animated && frame.number() > 0 {
            if !(0.01..4.0).contains(&layout.lod) {
                drift = drift.copysign(1.0 - layout.lod);
            }
            layout.lod += drift;
        }
        layout.lod = layout.lod.clamp(0.0, COARSEST);

        if frame.size() != size {
            size = frame.size();
            pixels = new_pixels(size)?;
        }
        let mut mapped = pixels.map()?;
        draw(gpu, &stream, &atlas, &layout, &mut mapped, size)?;
        mapped.unmap()?;
        frame.show_pixels(&pixels, size)?;
    }
    viewer.finish(report)?;

    // 4. Check the levels, and then the frame as OpenGL has it, which covers the hand-over too.
    let mut chains = Vec::new();
    for (index, (picture, array)) in pictures.iter().zip(&arrays).enumerate() {
        chains.push(checks::mipmaps(report, &format!("picture {}", index + 1), picture, array)?);
    }
    let last_frame = pixels.read()?;
    checks::frame(report, "the last frame", &chains, &layout, &last_frame, size);
    for (name, lod, spread) in [("whole levels", 0.0, 1.0), ("fractions of levels", 0.1, 0.53)] {
        let layout = Layout { lod, spread, ..layout.clone() };
        let mut small: DeviceBuffer<Rgba> = harness::poisoned(61 * 47)?;
        draw(gpu, &stream, &atlas, &layout, &mut small, [61, 47])?;
        checks::frame(report, name, &chains, &layout, &small.as_host_vec()?, [61, 47]);
    }

    if let Some(stored) = stored {
        report.check_each_close("matches --file", last_frame.as_flattened(), |i| {
            (stored[i].into(), 5.0)
        });
    }
    if let Some(path) = &args.regression {
        harness::write_file("--regression", path, last_frame.as_flattened())?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}

/// Uploads a picture as level 0, and makes each further level from the one before.
fn with_mipmaps(
    gpu: &Gpu,
    stream: &Stream,
    picture: &ColourPicture,
) -> Result<MipmappedArray<Rgba>> {
    let array = MipmappedArray::new(picture.size(), picture.pixels())?;
    let halve = gpu.kernel(kernels::halve)?;
    for level in 1..array.level_count() {
        let finer = array.level(level - 1)?;
        let coarser = array.level(level)?;
        let arguments = (&Texture::new(&finer, sampler())?, &mut Surface::new(&coarser)?);
        halve.run(picture::tiles(coarser.size()), stream, arguments)?;
    }
    Ok(array)
}

/// Uploads a texture's handle for each cell.
fn upload_atlas<'a>(
    textures: &'a [Texture<'a, Rgba, Mipmapped>],
    layout: &Layout,
) -> Result<TextureTable<'a, Rgba, Mipmapped>> {
    Ok(TextureTable::new(layout.choices.iter().map(|&choice| &textures[choice]))?)
}

fn draw(
    gpu: &Gpu,
    stream: &Stream,
    atlas: &TextureTable<Rgba, Mipmapped>,
    layout: &Layout,
    pixels: impl Arg<ViewMut<Rgba>>,
    size: [usize; 2],
) -> Result<()> {
    let arguments =
        (atlas, layout.cells as u32, layout.lod, layout.spread, ViewMut2d::args(pixels, size));
    Ok(gpu.kernel(kernels::draw)?.run(picture::tiles(size), stream, arguments)?)
}

fn sampler() -> Sampler {
    Sampler::normalized(Filter::Linear, Edge::Clamp)
}

fn open_pictures(paths: &[PathBuf], gpu: &Gpu) -> Result<Vec<ColourPicture>> {
    if paths.is_empty() {
        return Ok(pictures::generate(gpu.default_size(256, 32)));
    }
    let pictures = paths.iter().map(|path| ColourPicture::open("--input", path));
    let pictures = pictures.collect::<Result<Vec<_>>>()?;
    gpu.require_memory("--input", pictures.iter().map(|it| it.pixels().len()).sum(), 16)?;
    Ok(pictures)
}

fn read_frame(path: &Path, [width, height]: [usize; 2]) -> Result<Vec<u8>> {
    let bytes = harness::read_file("--file", path)?;
    ensure!(
        bytes.len() == 4 * width * height,
        "{} has {} bytes, and a frame of {width} × {height} has {}\n  fix: give the --width and --height that --regression wrote it with",
        path.display(),
        bytes.len(),
        4 * width * height
    );
    Ok(bytes)
}
