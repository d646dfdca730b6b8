//! Kernels can call through function pointers, so one kernel serves every pairing of two operations.
//!
//! A *block operation* makes a level from a pixel's neighbourhood, and a *point operation* changes that
//! level. The host picks them by their places in the kernels' tables.

mod settings;

use std::process::ExitCode;
use std::time::Duration;

use clap::ValueEnum;
use cust::prelude::*;
use filter_pixels::tile;
use filter_trial::{Allowed, Easel, MappedBuffer, Original, Scene, Setup};
use harness::{Gpu, Report, Result};
use kernels::Recipe;
use picture::ColourPicture;
use settings::{BlockOp, Mode, PointOp, Settings};
use simt::ViewMut2d;
use simt_host::Timer;
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reference: filter_trial::Reference,
    #[command(flatten)]
    flags: filter_trial::Flags,
}

const SETUP: Setup = Setup {
    title: "function_pointers",
    keys: settings::KEYS,
    scene: Scene::Sunflower,
    bytes_per_pixel: 24,
};

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let flags = args.flags.with(&args.reference);
    let (picture, viewer) = flags.open(gpu, SETUP)?;
    let mut easel = Easel::new(viewer, &picture, &flags)?;
    let size = picture.size();
    let grey = Original(&picture).in_grey();
    let array = Array::flat(size, &Original(&picture).grey_bytes())?;
    let texture = Texture::new(&array, Sampler::in_texels(Filter::Nearest, Edge::Clamp))?;

    let mut settings = args.settings;
    loop {
        let mut mapped = easel.pixels().map()?;
        filter(gpu, &texture, size, settings, &mut mapped)?;
        mapped.unmap()?;
        if easel.show(&mut settings, Settings::press)?.is_break() {
            break;
        }
    }
    let result = easel.finish(report)?;
    check(report, "the pixel buffer", &grey, settings, &result);
    args.reference.check(report, &result)?;

    if flags.benchmark {
        for settings in every_pairing(settings) {
            let Settings { mode, block_op, point_op, .. } = settings;
            let name = format!("{mode:?}: {block_op:?}, {point_op:?}").to_lowercase();
            let result = filter_trial::benchmark(gpu, report, &name, size, |output| {
                filter(gpu, &texture, size, settings, output)
            })?;
            check(report, &name, &grey, settings, &result);
        }
    }
    Ok(())
}

/// Fills `output`, and gives the kernel's time.
fn filter(
    gpu: &Gpu,
    picture: &Texture<'_, u8>,
    size: [usize; 2],
    settings: Settings,
    output: &mut MappedBuffer<'_, u8>,
) -> Result<Duration> {
    let recipe = Recipe {
        block_op: settings.block_op as u32,
        brightness: settings.brightness,
        point_op: settings.point_op as u32,
        threshold: settings.threshold.into(),
    };
    let (kernel, config) = match settings.mode {
        Mode::Copy => (gpu.kernel(kernels::copy)?, picture::tiles(size)),
        Mode::Texture => (gpu.kernel(kernels::filter_from_texture)?, picture::tiles(size)),
        Mode::Shared => (gpu.kernel(kernels::filter_from_tiles)?, tile::launch(size)),
    };
    let arguments = (picture, recipe, ViewMut2d::args(output, size));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| timer.time(|| scope.launch(&kernel, config, &stream, arguments)))?;
    Ok(timer.median()?)
}

fn every_pairing(settings: Settings) -> Vec<Settings> {
    let mut pairings = Vec::new();
    for mode in [Mode::Texture, Mode::Shared] {
        for &block_op in BlockOp::value_variants() {
            for &point_op in PointOp::value_variants() {
                pairings.push(Settings { mode, block_op, point_op, ..settings });
            }
        }
    }
    pairings
}

/// Every level must be exact. The host has a `match` where the kernels have their tables.
fn check(
    report: &mut Report,
    name: &str,
    grey: &ColourPicture,
    settings: Settings,
    result: &ColourPicture,
) {
    filter_trial::check_colours(report, name, result, |place @ [x, y]| {
        let level = match (settings.mode, settings.block_op) {
            (Mode::Copy, _) => grey.pixel(x, y)[0].into(),
            (_, BlockOp::Sobel) => Original(grey).sobel(place),
            (_, BlockOp::Box) => Original(grey).weigh(place, [[1; 3]; 3]) / 9,
        };
        let level = (level as f32 * settings.brightness).min(255.0) as u8;
        [Allowed::grey(match (settings.mode, settings.point_op) {
            (Mode::Copy, _) | (_, PointOp::None) => level,
            (_, PointOp::Threshold) => 255 * u8::from(level > settings.threshold),
            (_, PointOp::Negative) => !level,
        })]
    });
}
