//! Magnifies a picture with five filters, drawn through a pixel buffer.
//!
//! The texture unit blends four texels in one fetch. Fast bicubic uses that to get a B-spline's 16 texels
//! from 4 fetches. With `--benchmark`, see what it gains.

mod reference;
mod sight;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use clap::ValueEnum;
use cust::prelude::*;
use filter_pixels::colour::Pixel;
use filter_trial::{LONGEST_SIDE, MappedBuffer, Scene};
use harness::{Gpu, Report, Result, number};
use picture::{ColourPicture, Rgba};
use sight::{FURTHEST_PAN, KEYS, LEAST_ZOOM, MOST_ZOOM, Mode, Sight};
use simt::ViewMut2d;
use simt_host::Timer;
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};
use viewer::{Buffer, Interop, Setup, Viewer};

#[derive(clap::Args)]
#[command(mut_arg("save", |save| save.visible_alias("file")))]
struct Args {
    /// The filter. 0 to 4 name them too
    #[arg(long, value_enum, default_value_t = Mode::FastBicubic)]
    mode: Mode,

    /// Give each filter a strip, from the left in that order
    #[arg(long, conflicts_with = "mode")]
    side_by_side: bool,

    /// How many pixels a texel spans. The frame grows with it for an --input [default: what fills the frame]
    #[arg(long, value_parser = number(LEAST_ZOOM..=MOST_ZOOM))]
    zoom: Option<f32>,

    /// How far to the right of the picture's middle to look
    #[arg(long, value_name = "TEXELS", default_value_t = 0.0, value_parser = number(-FURTHEST_PAN..=FURTHEST_PAN))]
    pan_x: f32,

    /// How far below it
    #[arg(long, value_name = "TEXELS", default_value_t = 0.0, value_parser = number(-FURTHEST_PAN..=FURTHEST_PAN))]
    pan_y: f32,

    #[command(flatten)]
    source: filter_trial::Source,
    #[command(flatten)]
    save: filter_trial::Save,

    /// Also time and check each filter, and open no window
    #[arg(long)]
    benchmark: bool,

    #[command(flatten)]
    view: viewer::Flags,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let (picture, mut viewer) = open(&args, gpu)?;
    let array = Array::flat(picture.size(), picture.pixels())?;
    let textures = Textures {
        nearest: Texture::new(&array, Sampler::in_texels(Filter::Nearest, Edge::Clamp))?,
        linear: Texture::new(&array, Sampler::in_texels(Filter::Linear, Edge::Clamp))?,
    };

    let interop = viewer.interop();
    let home = first_sight(&args, picture.size(), viewer.size());
    let mut sight = home;
    let mut plate = Plate::new(&interop, sight.size)?;
    while let Some(frame) = viewer.next_frame()? {
        frame.inputs().for_each(|input| sight.steer(input, home));
        if sight.size != frame.size() {
            sight.size = frame.size();
            plate = Plate::new(&interop, sight.size)?;
        }
        let mut mapped = plate.pixels.map()?;
        magnify(gpu, &textures, sight, &mut mapped)?;
        mapped.unmap()?;
        plate.shown.unpack(&plate.pixels)?;
        frame.show(&plate.shown)?;
    }
    viewer.finish(report)?;

    let result = filter_trial::read_picture(&plate.pixels, sight.size)?;
    reference::check(report, "the pixel buffer", &picture, sight, &result);
    args.save.write(report, &result)?;

    if args.benchmark {
        let names = ["nearest", "bilinear", "bicubic", "fast bicubic", "Catmull-Rom"];
        for (name, &mode) in names.into_iter().zip(Mode::value_variants()) {
            let sight = Sight { mode: Some(mode), ..sight };
            let result = filter_trial::benchmark(gpu, report, name, sight.size, |output| {
                magnify(gpu, &textures, sight, output)
            })?;
            reference::check(report, name, &picture, sight, &result);
        }
    }
    Ok(())
}

/// Two ways to read one array.
struct Textures<'a> {
    nearest: Texture<'a, Rgba>,
    linear: Texture<'a, Rgba>,
}

/// Fills `output`, with a launch for each strip, and gives the median time of those.
fn magnify(
    gpu: &Gpu,
    textures: &Textures<'_>,
    sight: Sight,
    output: &mut MappedBuffer<'_, Pixel>,
) -> Result<Duration> {
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    for (mode, columns) in sight.strips() {
        let (kernel, texture) = match mode {
            Mode::Nearest => (gpu.kernel(kernels::one_fetch)?, &textures.nearest),
            Mode::Bilinear => (gpu.kernel(kernels::one_fetch)?, &textures.linear),
            Mode::Bicubic => (gpu.kernel(kernels::bicubic)?, &textures.nearest),
            Mode::FastBicubic => (gpu.kernel(kernels::fast_bicubic)?, &textures.linear),
            Mode::CatmullRom => (gpu.kernel(kernels::catmull_rom)?, &textures.nearest),
        };
        let config = picture::tiles([columns.len(), sight.size[1]]);
        let arguments = (texture, sight.lens(columns), ViewMut2d::args(&mut *output, sight.size));
        simt_host::scope(|scope| timer.time(|| scope.launch(&kernel, config, &stream, arguments)))?;
    }
    Ok(timer.median()?)
}

/// The pixel buffer that the kernels fill, and the texture that OpenGL draws it from.
struct Plate {
    pixels: Buffer<Pixel>,
    shown: viewer::Texture<Rgba>,
}

impl Plate {
    fn new(interop: &Interop, size @ [width, height]: [usize; 2]) -> Result<Self> {
        Ok(Self {
            pixels: interop.buffer(&vec![harness::poison_value(); width * height])?,
            shown: interop.texture(size, &vec![[0; 4]; width * height])?,
        })
    }
}

/// Gives the picture, and a viewer for it. A scene is small, so that its texels show.
fn open(args: &Args, gpu: &Gpu) -> Result<(ColourPicture, Viewer)> {
    let view = args.view.clone().offscreen_if(args.benchmark || args.save.is_given());
    let (picture, size) = match args.source.photo(gpu, 8)? {
        Some(photo) => {
            let zoom = args.zoom.unwrap_or(1.0);
            let size = photo.size().map(|side| 1.max((side as f32 * zoom).round() as usize));
            (photo, filter_trial::fit_window(&view, size))
        }
        None => {
            let scene = args.source.scene_or(Scene::Butterfly).paint([96, 64]);
            (scene, gpu.default_size([960, 640], [144, 96]))
        }
    };
    let [width, height] = view.size(size);
    ensure!(
        width.max(height) <= LONGEST_SIDE,
        "the result would be {width} × {height}, and a side can be up to {LONGEST_SIDE}\n  fix: give a smaller --zoom, or --width and --height for a part of it"
    );
    let sides = [("--width", width), ("--height", height)];
    gpu.require_memory_for(sides, |[width, height]| 24 * width * height)?;
    let setup = Setup { title: "bicubic_texture", keys: KEYS, size, frames: 1 };
    Ok((picture, Viewer::open(gpu, view, setup)?))
}

fn first_sight(args: &Args, picture: [usize; 2], frame: [usize; 2]) -> Sight {
    let filling = |axis: usize| frame[axis] as f32 / picture[axis] as f32;
    Sight {
        size: frame,
        centre: [picture[0] as f32 / 2.0 + args.pan_x, picture[1] as f32 / 2.0 + args.pan_y],
        zoom: args.zoom.unwrap_or(filling(0).max(filling(1))),
        mode: (!args.side_by_side).then_some(args.mode),
    }
}
