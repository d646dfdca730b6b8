//! Sobel edge detection, drawn through a pixel buffer of one byte for each pixel.
//!
//! With `--benchmark`, see what a tile in shared memory gains over nine texture fetches for each pixel.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use filter_pixels::tile;
use filter_trial::{Allowed, Easel, MappedBuffer, Original, Scene, Setup};
use harness::{Gpu, Report, Result, number};
use picture::ColourPicture;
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

#[derive(clap::Args, Clone, Copy, Debug, PartialEq)]
struct Settings {
    /// The kernel. 0, 1 and 2 name them too
    #[arg(long, value_enum, default_value_t = Mode::Texture)]
    mode: Mode,

    /// What the result is multiplied by
    #[arg(long, default_value_t = 1.0, value_parser = number(0.0..=BRIGHTEST))]
    brightness: f32,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
enum Mode {
    #[value(alias = "0")]
    Copy,
    #[value(alias = "1")]
    Texture,
    #[value(alias = "2")]
    Shared,
}

const BRIGHTEST: f32 = 255.0;

const SETUP: Setup = Setup {
    title: "sobel_filter",
    keys: "i shows the image, t its edges from a texture, and s from shared memory.\n\
        + and - change the brightness. Drag to uncover the picture.",
    scene: Scene::Marbles,
    bytes_per_pixel: 24,
};

impl Settings {
    fn press(&mut self, key: char) {
        match key {
            'i' => self.mode = Mode::Copy,
            't' => self.mode = Mode::Texture,
            's' => self.mode = Mode::Shared,
            '+' | '=' => self.brightness = BRIGHTEST.min(self.brightness + 0.125),
            '-' => self.brightness = (self.brightness - 0.125).max(0.0),
            _ => {}
        }
    }
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let flags = args.flags.with(&args.reference);
    let (picture, viewer) = flags.open(gpu, SETUP)?;
    let size = picture.size();
    let array = Array::flat(size, &Original(&picture).grey_bytes())?;
    let texture = Texture::new(&array, Sampler::in_texels(Filter::Nearest, Edge::Clamp))?;

    let mut easel = Easel::new(viewer, &picture, &flags)?;
    let mut settings = args.settings;
    loop {
        let mut mapped = easel.pixels().map()?;
        find_edges(gpu, &texture, size, settings, &mut mapped)?;
        mapped.unmap()?;
        if easel.show(&mut settings, Settings::press)?.is_break() {
            break;
        }
    }
    let edges = easel.finish(report)?;
    let grey = Original(&picture).in_grey();
    check(report, "the pixel buffer", &grey, settings, &edges);
    args.reference.check(report, &edges)?;

    if flags.benchmark {
        for (name, mode) in [
            ("a copy", Mode::Copy),
            ("Sobel from a texture", Mode::Texture),
            ("Sobel from shared memory", Mode::Shared),
        ] {
            let settings = Settings { mode, ..settings };
            let edges = filter_trial::benchmark(gpu, report, name, size, |output| {
                find_edges(gpu, &texture, size, settings, output)
            })?;
            check(report, name, &grey, settings, &edges);
        }
    }
    Ok(())
}

/// Fills `output`, and gives the kernel's time.
fn find_edges(
    gpu: &Gpu,
    picture: &Texture<'_, u8>,
    size: [usize; 2],
    settings: Settings,
    output: &mut MappedBuffer<'_, u8>,
) -> Result<Duration> {
    let (kernel, config) = match settings.mode {
        Mode::Copy => (gpu.kernel(kernels::copy)?, picture::tiles(size)),
        Mode::Texture => (gpu.kernel(kernels::sobel_from_texture)?, picture::tiles(size)),
        Mode::Shared => (gpu.kernel(kernels::sobel_from_tiles)?, tile::launch(size)),
    };
    let arguments = (picture, settings.brightness, ViewMut2d::args(output, size));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| timer.time(|| scope.launch(&kernel, config, &stream, arguments)))?;
    Ok(timer.median()?)
}

/// Every level must be exact, so the two Sobel kernels also agree with each other.
fn check(
    report: &mut Report,
    name: &str,
    grey: &ColourPicture,
    settings: Settings,
    result: &ColourPicture,
) {
    filter_trial::check_colours(report, name, result, |place @ [x, y]| {
        let level = match settings.mode {
            Mode::Copy => grey.pixel(x, y)[0].into(),
            Mode::Texture | Mode::Shared => Original(grey).sobel(place),
        };
        [Allowed::grey((level as f32 * settings.brightness).min(255.0) as u8)]
    });
}
