//! Filters a volume on the GPU, and draws it.
//!
//! A kernel reads one CUDA array through a texture and writes another through a *surface*, and the next
//! pass swaps the two. The picture is ray marched, as in `volume_render`, with a *pre-integrated*
//! transfer function. `--split` shows what the filter does, and `--plain-transfer` what pre-integration does.

mod checks;
mod device;
mod weights;

use std::f32::consts::TAU;
use std::path::PathBuf;
use std::process::ExitCode;

use cust::prelude::*;
use device::Device;
use harness::{Gpu, Report, Result, count};
use rand::RngExt;
use ray_marching::Scene;
use viewer::{Camera, Input, Setup, Viewer};
use volume_trial::{Controls, Source, Viewpoint, Volume, reference};
use weights::{Preset, Weights};

#[derive(clap::Args)]
struct Args {
    /// The filter
    #[arg(long, value_enum, default_value_t = Preset::Blur)]
    weights: Preset,

    /// How many times it is applied
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = count(0..=MOST_PASSES))]
    passes: usize,

    /// Swing the filter between blurring and sharpening, from frame to frame
    #[arg(long, conflicts_with = "weights")]
    animate: bool,

    /// Show the unfiltered volume in the left half
    #[arg(long)]
    split: bool,

    /// Look each sample up in the transfer function itself, with no pre-integration
    #[arg(long)]
    plain_transfer: bool,

    /// Also check the last frame against a picture that --output wrote, and open no window. A .raw
    /// file is the same as --volume
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    controls: Controls,

    #[command(flatten)]
    viewpoint: Viewpoint,

    #[command(flatten)]
    view: viewer::Flags,
}

const MOST_PASSES: usize = 32;

const KEYS: &str = "+ and - change the passes, and 1, 2 and 3 choose blur, sharpen and identity. f animates\n\
    the filter, s splits the picture, p switches pre-integration, and space the turning.";

/// What the keys change.
#[derive(Clone, Copy)]
struct Settings {
    camera: Camera,
    controls: Controls,
    weights: Weights,
    passes: usize,
    is_animated: bool,
    is_turning: bool,
    is_split: bool,
    is_preintegrated: bool,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(mut args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // 1. Put the volume in an array, and build the transfer functions' tables.
    if args.source.volume.is_none() {
        let is_raw =
            |path: &mut PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("raw"));
        args.source.volume = args.file.take_if(is_raw);
    }
    let mut volume = args.source.load(gpu, report, gpu.default_size(128, 20), 8)?;
    if args.source.volume.is_none() {
        volume = with_noise(&volume);
    }
    let device = Device::new(gpu, &volume)?;

    // 2. Make an OpenGL pixel buffer, and register it with CUDA.
    let keys = format!("{}\n{KEYS}", Controls::KEYS);
    let stored = args.file.as_deref().map(reference::open_stored).transpose()?;
    let size = stored.as_ref().map_or(gpu.default_size([512; 2], [32; 2]), |it| it.size());
    let setup = Setup { title: "volume_filtering", keys: keys.leak(), size, frames: 1 };
    let mut viewer = Viewer::open(gpu, args.view.clone().offscreen_if(args.file.is_some()), setup)?;
    let mut size = viewer.size();
    gpu.require_memory_for([("--width", size[0]), ("--height", size[1])], |[w, h]| 48 * w * h)?;
    stored.iter().try_for_each(|stored| viewer.require_size_of(stored))?;
    let interop = viewer.interop();
    let new_pixels = |[width, height]: [usize; 2]| interop.buffer(&vec![[0; 4]; width * height]);
    let mut pixels = new_pixels(size)?;

    // 3. For each frame, filter the volume and draw it.
    let mut settings = Settings::new(&args);
    while let Some(frame) = viewer.next_frame()? {
        frame.inputs().for_each(|input| settings.steer(input));
        settings.advance(frame.number());
        device.set_weights(&settings.weights)?;
        for pass in 0..settings.passes {
            device.filter(pass)?;
        }

        if frame.size() != size {
            size = frame.size();
            pixels = new_pixels(size)?;
        }
        let mut mapped = pixels.map()?;
        device.draw(&settings, settings.scene(&volume, size), &mut mapped, size)?;
        mapped.unmap()?;
        frame.show_pixels(&pixels, size)?;
    }
    viewer.finish(report)?;

    // 4. Check each stage. The frame is read back through OpenGL, which covers the hand-over too.
    let filtered = checks::passes(report, &device, &volume, &settings)?;
    checks::tables(report, &device)?;
    let halves = [if settings.is_split { &volume } else { &filtered }, &filtered];
    let last_frame = pixels.read()?;
    checks::frame(report, &settings, halves, settings.scene(&volume, size), &last_frame, size[0]);
    if let Some(stored) = &stored {
        reference::check_stored(report, &last_frame, stored);
    }

    // 5. Draw a small frame with the other kernel, and check that too.
    settings.is_preintegrated = !settings.is_preintegrated;
    let size @ [width, height] = gpu.default_size([97, 65], [13, 9]);
    let scene = settings.scene(&volume, size);
    let mut small: DeviceBuffer<[u8; 4]> = harness::poisoned(width * height)?;
    device.draw(&settings, scene, &mut small, size)?;
    checks::frame(report, &settings, halves, scene, &small.as_host_vec()?, width);
    Ok(())
}

/// Gives the filter something to remove. As in a scan, the noise grows with the signal.
fn with_noise(volume: &Volume) -> Volume {
    let mut rng = harness::rng(1);
    let noisy = |&level: &u8| {
        let level = f32::from(level);
        (level + (6.0 * level.sqrt() + 12.0) * rng.random_range(-1.0..1.0)) as u8
    };
    volume.with_voxels(volume.voxels().iter().map(noisy).collect())
}

impl Settings {
    fn new(args: &Args) -> Self {
        let [yaw, pitch, distance] = args.viewpoint.camera(&args.source, 3.0);
        Self {
            camera: Camera { yaw, pitch, distance },
            controls: args.controls,
            weights: args.weights.weights(),
            passes: args.passes,
            is_animated: args.animate,
            is_turning: true,
            is_split: args.split,
            is_preintegrated: !args.plain_transfer,
        }
    }

    fn steer(&mut self, input: Input) {
        match input {
            Input::Key('+' | '=') => self.passes = (self.passes + 1).min(MOST_PASSES),
            Input::Key('-') => self.passes = self.passes.saturating_sub(1),
            Input::Key('1') => self.choose(Preset::Blur),
            Input::Key('2') => self.choose(Preset::Sharpen),
            Input::Key('3') => self.choose(Preset::Identity),
            Input::Key('f') => self.is_animated = !self.is_animated,
            Input::Key('s') => self.is_split = !self.is_split,
            Input::Key('p') => self.is_preintegrated = !self.is_preintegrated,
            Input::Key(' ') => self.is_turning = !self.is_turning,
            Input::Key(key) => self.controls.press(key),
            other => self.camera.steer(other),
        }
    }

    fn choose(&mut self, preset: Preset) {
        self.weights = preset.weights();
        self.is_animated = false;
    }

    /// The volume turns once in 360 frames, and the filter swings twice.
    fn advance(&mut self, frame: usize) {
        if self.is_turning && frame > 0 {
            self.camera.yaw += TAU / 360.0;
        }
        if self.is_animated {
            self.weights = weights::swinging((frame % 180) as f32 * TAU / 180.0);
        }
    }

    fn passes_on_the_left(&self) -> usize {
        if self.is_split { 0 } else { self.passes }
    }

    fn scene(&self, volume: &Volume, size: [usize; 2]) -> Scene {
        let Camera { yaw, pitch, distance } = self.camera;
        self.controls.scene(volume, [yaw, pitch, distance], size)
    }
}
