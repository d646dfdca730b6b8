//! Denoising by K nearest neighbours (KNN) and by non-local means (NLM), drawn through a pixel buffer.
//!
//! The sample adds noise to a clean scene, so it can tell how much of it goes. In the output, see the
//! peak signal-to-noise ratio (PSNR) rise: 6 dB more is half the error.

mod reference;
mod settings;

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use filter_pixels::colour::Pixel;
use filter_trial::{Easel, MappedBuffer, Scene, Setup};
use harness::{Gpu, LaunchConfig, Report, Result, number};
use picture::ColourPicture;
use rand::RngExt;
use settings::{Method, Settings};
use simt::ViewMut2d;
use simt_host::Timer;
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};

#[derive(clap::Args)]
#[command(mut_arg("save", |save| save.visible_alias("file")))]
struct Args {
    #[command(flatten)]
    settings: Settings,

    /// Add noise of this standard deviation first [default: 20, or 0 with --input]
    #[arg(long, value_name = "LEVELS", value_parser = number(0.0..=255.0f32))]
    noise: Option<f32>,

    #[command(flatten)]
    flags: filter_trial::Flags,
}

const USUAL_NOISE: f32 = 20.0;

/// In a scene with a shorter side, most details are as small as the noise.
const LEAST_SIDE_TO_GAIN: usize = 64;

const SETUP: Setup = Setup {
    title: "image_denoising",
    keys: settings::KEYS,
    scene: Scene::Planet,
    bytes_per_pixel: 64,
};

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let Args { mut settings, noise, flags } = args;
    let (clean, viewer) = flags.open(gpu, SETUP)?;
    let size = clean.size();
    let noise = noise.unwrap_or(if flags.source.is_photo() { 0.0 } else { USUAL_NOISE });
    let noisy = with_noise(&clean, noise)?;
    let array = Array::flat(size, noisy.pixels())?;
    let texture = Texture::new(&array, Sampler::in_texels(Filter::Nearest, Edge::Clamp))?;

    let mut easel = Easel::new(viewer, &noisy, &flags)?;
    loop {
        let mut mapped = easel.pixels().map()?;
        denoise(gpu, &texture, size, settings, &mut mapped)?;
        mapped.unmap()?;
        if easel.show(&mut settings, Settings::press)?.is_break() {
            break;
        }
    }
    let result = easel.finish(report)?;
    reference::check(report, "the pixel buffer", &noisy, settings, &result);

    let mut pictures = vec![("the noisy picture", clean.psnr(&noisy))];
    if settings.denoises() {
        pictures.push(("the result", clean.psnr(&result)));
        // Other pictures and settings may well lose more than they gain.
        let is_usual = !flags.source.is_photo() && noise == USUAL_NOISE && settings.are_usual();
        if is_usual && size.iter().all(|&side| side >= LEAST_SIDE_TO_GAIN) {
            report.check_eq("the PSNR rises", clean.psnr(&result) > clean.psnr(&noisy), true);
        }
    }

    if flags.benchmark {
        for (name, kernel) in
            [("KNN", Method::Knn), ("NLM", Method::Nlm), ("quick NLM", Method::QuickNlm)]
        {
            let settings = settings.with(kernel);
            let result = filter_trial::benchmark(gpu, report, name, size, |output| {
                denoise(gpu, &texture, size, settings, output)
            })?;
            reference::check(report, name, &noisy, settings, &result);
            pictures.extend(settings.denoises().then(|| (name, clean.psnr(&result))));
        }
    }
    if noise > 0.0 {
        report.facts(
            "PSNR",
            pictures.into_iter().map(|(name, psnr)| (name, format!("{psnr:.1} dB"))),
        );
    }
    Ok(())
}

/// Fills `output`, and gives the kernel's time.
fn denoise(
    gpu: &Gpu,
    noisy: &Texture<'_, [u8; 4]>,
    size: [usize; 2],
    settings: Settings,
    output: &mut MappedBuffer<'_, Pixel>,
) -> Result<Duration> {
    let kernel = gpu.kernel(match settings.kernel {
        Method::Copy => kernels::copy,
        Method::Knn => kernels::nearest_neighbours,
        Method::Nlm => kernels::non_local_means,
        Method::QuickNlm => kernels::quick_non_local_means,
    })?;
    let config = LaunchConfig::covering_2d(size, [kernels::BLOCK as u32; 2]);
    let arguments = (noisy, settings.recipe(), ViewMut2d::args(output, size));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| timer.time(|| scope.launch(&kernel, config, &stream, arguments)))?;
    Ok(timer.median()?)
}

/// The sum of three numbers from -1 to 1 is nearly normal, with a standard deviation of 1.
fn with_noise(clean: &ColourPicture, deviation: f32) -> Result<ColourPicture> {
    let mut rng = harness::rng(1);
    let mut pixels = clean.pixels().to_vec();
    for level in pixels.iter_mut().flat_map(|pixel| &mut pixel[..3]) {
        let normal: f32 = (0..3).map(|_| rng.random_range(-1.0f32..1.0)).sum();
        *level = (f32::from(*level) + deviation * normal).round() as u8;
    }
    ColourPicture::new(clean.size(), pixels)
}
