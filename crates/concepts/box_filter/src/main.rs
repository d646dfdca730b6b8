//! A box blur whose work for each pixel does not grow with its radius, drawn through a pixel buffer.
//!
//! A pass goes across the picture and then down it. Three passes are close to a Gaussian blur. With
//! `--benchmark`, see what reading through a texture gains over global memory.

mod launches;
mod reference;

use std::process::ExitCode;

use filter_trial::{Easel, Scene, Setup, next_choice};
use harness::{Gpu, Report, Result, count};
use launches::blur;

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
    /// How far the window reaches on each side, in pixels
    #[arg(long, default_value_t = 14, value_parser = count(0..=LARGEST_RADIUS))]
    radius: u32,

    /// How often to blur
    #[arg(long, default_value_t = 1, value_parser = count(1..=MOST_PASSES))]
    passes: u32,

    /// The threads in a block
    #[arg(long, default_value_t = 64, value_parser = count(1..=1024u32))]
    threads: u32,

    /// Blur grey floats, in the place of a byte for each colour
    #[arg(long)]
    grey: bool,

    /// What the kernels read from
    #[arg(long, value_enum, default_value_t = Reads::Texture)]
    reads: Reads,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
enum Reads {
    Memory,
    Texture,
}

/// Up to here, an `f32` mean of bytes always rounds to the same byte as the true mean does.
const LARGEST_RADIUS: u32 = 1000;
const MOST_PASSES: u32 = 32;

const SETUP: Setup = Setup {
    title: "box_filter",
    keys: "+ and - change the radius, and ] and [ the passes. g is for grey, and t for the texture.\n\
        Drag to uncover the picture.",
    scene: Scene::City,
    bytes_per_pixel: 80,
};

impl Settings {
    fn press(&mut self, key: char) {
        match key {
            '+' | '=' => self.radius = LARGEST_RADIUS.min(self.radius + 1),
            '-' => self.radius = self.radius.saturating_sub(1),
            ']' => self.passes = MOST_PASSES.min(self.passes + 1),
            '[' => self.passes = 1.max(self.passes - 1),
            'g' => self.grey = !self.grey,
            't' => self.reads = next_choice(self.reads),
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
    let mut easel = Easel::new(viewer, &picture, &flags)?;

    let mut settings = args.settings;
    loop {
        let mut mapped = easel.pixels().map()?;
        blur(gpu, &picture, settings, &mut mapped)?;
        mapped.unmap()?;
        if easel.show(&mut settings, Settings::press)?.is_break() {
            break;
        }
    }
    let blurred = easel.finish(report)?;
    reference::check(report, "the pixel buffer", &picture, settings, &blurred);
    args.reference.check(report, &blurred)?;

    if flags.benchmark {
        for (name, grey, reads) in [
            ("colour in memory", false, Reads::Memory),
            ("colour in a texture", false, Reads::Texture),
            ("grey in memory", true, Reads::Memory),
            ("grey in a texture", true, Reads::Texture),
        ] {
            let settings = Settings { grey, reads, ..settings };
            let blurred = filter_trial::benchmark(gpu, report, name, picture.size(), |output| {
                blur(gpu, &picture, settings, output)
            })?;
            reference::check(report, name, &picture, settings, &blurred);
        }
    }
    Ok(())
}
