//! Draws a volume by *ray marching*: each pixel's ray steps through a 3D texture, and gathers light.
//!
//! A *transfer function*, which is a texture too, gives each sample a colour and an opacity. The kernel
//! writes an OpenGL pixel buffer. In the output, compare the times of the plain and the tuned kernel.

mod checks;
mod renderer;

use std::path::PathBuf;
use std::process::ExitCode;

use harness::{Gpu, Report, Result};
use renderer::{Method, Renderer, Shot};
use simt_host::texture::Filter;
use viewer::{Camera, Input, Setup, Viewer};
use volume_trial::{Controls, Source, Viewpoint, reference};

#[derive(clap::Args)]
struct Args {
    /// How the volume is read between its voxels
    #[arg(long, value_enum, default_value_t = Filter::Linear)]
    filter: Filter,

    /// Which kernel draws the frames
    #[arg(long, value_enum, default_value_t = Method::Tuned)]
    kernel: Method,

    /// Also check the last frame against a picture that --output wrote, and open no window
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

/// The volume turns once in this many frames.
const FRAMES_PER_TURN: f32 = 360.0;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // 1. Put the volume in a CUDA array.
    let volume = args.source.load(gpu, report, gpu.default_size(256, 32), 3)?;
    let renderer = Renderer::new(gpu, &volume, &args.controls)?;

    // 2. Make an OpenGL pixel buffer, and register it with CUDA.
    let keys =
        format!("{}\nf switches the filter, t the kernel, and space the turning.", Controls::KEYS);
    let stored = args.file.as_deref().map(reference::open_stored).transpose()?;
    let size = stored.as_ref().map_or(gpu.default_size([512; 2], [48; 2]), |it| it.size());
    let setup = Setup { title: "volume_render", keys: keys.leak(), size, frames: 1 };
    let mut viewer = Viewer::open(gpu, args.view.offscreen_if(args.file.is_some()), setup)?;
    let mut size = viewer.size();
    gpu.require_memory_for([("--width", size[0]), ("--height", size[1])], |[w, h]| 48 * w * h)?;
    stored.iter().try_for_each(|stored| viewer.require_size_of(stored))?;
    let interop = viewer.interop();
    let new_pixels = |[width, height]: [usize; 2]| interop.buffer(&vec![[0; 4]; width * height]);
    let mut pixels = new_pixels(size)?;

    // 3. For each frame, a kernel writes the buffer and then OpenGL shows it.
    let [yaw, pitch, distance] = args.viewpoint.camera(&args.source, 3.0);
    let camera = Camera { yaw, pitch, distance };
    let mut shot =
        Shot { camera, controls: args.controls, filter: args.filter, method: args.kernel };
    let mut is_turning = true;
    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            match input {
                Input::Key(' ') => is_turning = !is_turning,
                other => shot.steer(other),
            }
        }
        if is_turning && frame.number() > 0 {
            shot.camera.yaw += std::f32::consts::TAU / FRAMES_PER_TURN;
        }
        if frame.size() != size {
            size = frame.size();
            pixels = new_pixels(size)?;
        }
        let mut mapped = pixels.map()?;
        renderer.draw(&shot, &mut mapped, size, 1)?;
        mapped.unmap()?;
        frame.show_pixels(&pixels, size)?;
    }
    viewer.finish(report)?;

    // 4. Read the buffer back through OpenGL, so that the check covers the hand-over too.
    let last_frame = pixels.read()?;
    checks::frame(report, "the last frame", &volume, &shot, &last_frame, size);
    if let Some(stored) = &stored {
        reference::check_stored(report, &last_frame, stored);
    }
    checks::both_kernels(gpu, report, &renderer, &shot, &last_frame, size)?;
    checks::other_views(gpu, report, &renderer, &volume, &shot)?;
    checks::uniform_volume(gpu, report, shot.method)?;
    checks::peaks(report, &volume, &args.controls, &renderer.peaks()?);
    Ok(())
}
