//! A bilateral filter smooths a picture and keeps its edges. Many passes make a cartoon of a photograph.
//!
//! The kernel reads *pitched* memory through a texture. Unlike an array, kernels can also write that
//! as a plain view.

mod reference;

use std::f32::consts::LOG2_E;
use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use filter_pixels::colour::Pixel;
use filter_trial::{Easel, MappedBuffer, Scene, Setup};
use harness::{Gpu, Report, Result, count, number};
use kernels::LARGEST_RADIUS;
use picture::ColourPicture;
use simt::{View2d, ViewMut2d};
use simt_host::Timer;
use simt_host::texture::{Edge, Filter, Pitched, Sampler, Texture};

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
    /// How far the filter reaches on each side, in pixels
    #[arg(long, default_value_t = 5, value_parser = count(0..=LARGEST_RADIUS))]
    radius: u32,

    /// How often to filter
    #[arg(long, default_value_t = 1, value_parser = count(1..=MOST_PASSES))]
    passes: u32,

    /// The standard deviation of the weights in space
    #[arg(long, value_name = "PIXELS", default_value_t = 4.0, value_parser = number(LEAST_SIGMA..=MOST_SIGMA))]
    space_sigma: f32,

    /// The same in colour, where a channel runs from 0 to 1
    #[arg(long, value_name = "SIGMA", default_value_t = 0.1, value_parser = number(LEAST_SIGMA..=MOST_SIGMA))]
    colour_sigma: f32,
}

const MOST_PASSES: u32 = 32;
const LEAST_SIGMA: f32 = 0.01;
const MOST_SIGMA: f32 = 100.0;

const SETUP: Setup = Setup {
    title: "bilateral_filter",
    keys: "+ and - change the radius, and ] and [ the passes. G and g widen and narrow the weights in\n\
        space, and E and e those in colour. Drag to uncover the picture.",
    scene: Scene::Balloons,
    bytes_per_pixel: 32,
};

impl Settings {
    fn press(&mut self, key: char) {
        match key {
            '+' | '=' => self.radius = LARGEST_RADIUS.min(self.radius + 1),
            '-' => self.radius = self.radius.saturating_sub(1),
            ']' => self.passes = MOST_PASSES.min(self.passes + 1),
            '[' => self.passes = 1.max(self.passes - 1),
            'G' => self.space_sigma = MOST_SIGMA.min(self.space_sigma * 1.5),
            'g' => self.space_sigma = LEAST_SIGMA.max(self.space_sigma / 1.5),
            'E' => self.colour_sigma = MOST_SIGMA.min(self.colour_sigma * 1.5),
            'e' => self.colour_sigma = LEAST_SIGMA.max(self.colour_sigma / 1.5),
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
    let mut easel = Easel::new(viewer, &picture, &flags)?;

    let mut settings = args.settings;
    loop {
        let mut mapped = easel.pixels().map()?;
        smooth(gpu, &picture, settings, &mut mapped)?;
        mapped.unmap()?;
        if easel.show(&mut settings, Settings::press)?.is_break() {
            break;
        }
    }
    let result = easel.finish(report)?;
    args.reference.check(report, &result)?;

    // Later passes magnify a level that was rounded the other way. So each pass is checked by itself,
    // from what the device made of the one before.
    let one_pass = Settings { passes: 1, ..settings };
    let mut before = picture.clone();
    for pass in 1..settings.passes {
        let after = filter_trial::apply(size, |output| smooth(gpu, &before, one_pass, output))?;
        reference::check(report, &format!("pass {pass}"), &before, settings, &after);
        before = after;
    }
    reference::check(report, "the pixel buffer", &before, settings, &result);

    if flags.benchmark {
        let timed = filter_trial::benchmark(gpu, report, "a pass", size, |output| {
            smooth(gpu, &picture, one_pass, output)
        })?;
        reference::check(report, "the timed pass", &picture, settings, &timed);
    }
    Ok(())
}

/// Filters `picture` into `output`, and gives the time of a pass.
fn smooth(
    gpu: &Gpu,
    picture: &ColourPicture,
    settings: Settings,
    output: &mut MappedBuffer<'_, Pixel>,
) -> Result<Duration> {
    // 1. Work out the weights. The hardware has 2^x, so the factor that makes e^x of it goes in here.
    let bell = |distance: usize| (-0.5 * (distance as f32 / settings.space_sigma).powi(2)).exp();
    gpu.set_constant(kernels::GAUSSIAN, &std::array::from_fn(bell))?;
    let falloff = -0.5 * LOG2_E / (255.0 * settings.colour_sigma).powi(2);

    // 2. Upload the picture. Each of its rows starts where a texture needs it to.
    let size @ [_, height] = picture.size();
    let mut input = Pitched::new(size, picture.pixels())?;
    let padded = [input.pitch(), height];

    // 3. Filter it. Each later pass starts from the result of the one before.
    let smooth = gpu.kernel(kernels::smooth)?;
    let config = picture::tiles(size);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    for pass in 0..settings.passes {
        if pass > 0 {
            let from = View2d::args(&*output, size);
            let to = ViewMut2d::args(input.elements_mut(), padded);
            gpu.kernel(kernels::copy_back)?.run(config, &stream, (from, to))?;
        }
        let texture = Texture::pitched(&input, Sampler::in_texels(Filter::Nearest, Edge::Clamp))?;
        let result = ViewMut2d::args(&mut *output, size);
        let arguments = (&texture, settings.radius as i32, falloff, result);
        simt_host::scope(|scope| timer.time(|| scope.launch(&smooth, config, &stream, arguments)))?;
    }
    Ok(timer.median()?)
}
