//! A kernel paints a picture, and OpenGL shows it. There are two routes, and neither leaves the GPU.
//!
//! A *pixel buffer* is plain device memory while it is mapped, so the kernel writes it, and OpenGL
//! copies it to a texture. A mapped *texture* is a CUDA array, which has no address, so the kernel writes
//! memory of its own, and CUDA does the copy.

mod checks;

use std::path::PathBuf;
use std::process::ExitCode;

use cust::prelude::*;
use harness::{Arg, Gpu, LaunchConfig, Report, Result};
use kernels::Pixel;
use picture::ColourPicture;
use simt::{ViewMut, ViewMut2d};
use viewer::{Buffer, Input, Interop, Setup, Texture, Viewer};

#[derive(clap::Args)]
struct Args {
    /// How the frames reach OpenGL. Both routes are checked
    #[arg(long, value_enum, default_value_t = Route::Buffer)]
    route: Route,

    /// What the kernel paints [default: waves, or plaid with --file]
    #[arg(long, value_enum)]
    pattern: Option<Pattern>,

    /// Also compare the last frame with this picture, and open no window
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    view: viewer::Flags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Route {
    /// The kernel writes a mapped pixel buffer
    Buffer,
    /// Its result is copied into a mapped texture
    Texture,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Pattern {
    /// Rings that interfere
    Waves,
    /// Stripes that cross, as in NVIDIA's sample
    Plaid,
}

/// All that decides the picture.
#[derive(Clone, Copy)]
struct Subject {
    pattern: Pattern,
    size: [usize; 2],
    time: u32,
}

const KEYS: &str = "r changes the route, and p the pattern. Space pauses.";

/// The waves repeat after 64 frames.
const TIME_STEP: u32 = 8;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let stored =
        args.file.as_deref().map(|path| ColourPicture::open("--file", path)).transpose()?;
    let usual_size = gpu.default_size([512, 512], [128, 128]);
    let size = stored.as_ref().map_or(usual_size, ColourPicture::size);
    let setup = Setup { title: "simple_cuda2gl", keys: KEYS, size, frames: 4 };
    let mut viewer = Viewer::open(gpu, args.view.offscreen_if(stored.is_some()), setup)?;
    let size @ [width, height] = viewer.size();
    gpu.require_memory_for([("--width", width), ("--height", height)], |[w, h]| 32 * w * h)?;

    // 1. Make a pixel buffer and a texture, and register both with CUDA.
    let interop = viewer.interop();
    let mut targets = Targets::new(&interop, size)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // 2. For each frame, CUDA fills one of them and then OpenGL shows it.
    let usual_pattern = if stored.is_some() { Pattern::Plaid } else { Pattern::Waves };
    let mut subject = Subject { pattern: args.pattern.unwrap_or(usual_pattern), size, time: 0 };
    let mut route = args.route;
    let mut is_paused = false;
    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            match input {
                Input::Key('r') => route = viewer::next_choice(route),
                Input::Key('p') => subject.pattern = viewer::next_choice(subject.pattern),
                Input::Key(' ') => is_paused = !is_paused,
                _ => {}
            }
        }
        if frame.size() != subject.size {
            subject.size = frame.size();
            targets = Targets::new(&interop, subject.size)?;
        }
        if !is_paused {
            subject.time = subject.time.wrapping_add(TIME_STEP);
        }
        match route {
            Route::Buffer => {
                fill_buffer(gpu, &stream, subject, &mut targets)?;
                frame.show_pixels(&targets.buffer, subject.size)?;
            }
            Route::Texture => {
                fill_texture(gpu, &stream, subject, &mut targets)?;
                frame.show(&targets.texture)?;
            }
        }
    }
    stored.iter().try_for_each(|stored| viewer.require_size_of(stored))?;
    let last_frame = viewer.picture()?;
    viewer.finish(report)?;

    // 3. Take both routes once more, into blank memory, and read everything back through OpenGL.
    let mut targets = Targets::new(&interop, subject.size)?;
    fill_buffer(gpu, &stream, subject, &mut targets)?;
    fill_texture(gpu, &stream, subject, &mut targets)?;
    let pixels = targets.buffer.read()?;
    let expected = checks::expected(subject);
    report.check_each("the pixel buffer", &pixels, |i| expected[i]);
    report.check_each("the texture", &targets.texture.read()?, |i| expected[i]);
    if let Some(frame) = last_frame {
        report.check_each("the last frame", frame.pixels(), |i| expected[i]);
    }
    if let Some(stored) = stored {
        checks::same_picture(report, &pixels, &stored);
    }
    Ok(())
}

/// The memory of both routes.
struct Targets {
    buffer: Buffer<Pixel>,
    scratch: DeviceBuffer<Pixel>,
    texture: Texture<Pixel>,
}

impl Targets {
    fn new(interop: &Interop, size: [usize; 2]) -> Result<Self> {
        let blank = vec![[0; 4]; size[0] * size[1]];
        Ok(Self {
            buffer: interop.buffer(&blank)?,
            scratch: harness::poisoned(blank.len())?,
            texture: interop.texture(size, &blank)?,
        })
    }
}

fn fill_buffer(gpu: &Gpu, stream: &Stream, subject: Subject, targets: &mut Targets) -> Result<()> {
    let mut mapped = targets.buffer.map()?;
    paint(gpu, stream, subject, &mut mapped)?;
    Ok(mapped.unmap()?)
}

fn fill_texture(gpu: &Gpu, stream: &Stream, subject: Subject, targets: &mut Targets) -> Result<()> {
    paint(gpu, stream, subject, &mut targets.scratch)?;
    let mapped = targets.texture.map()?;
    mapped.copy_from(&targets.scratch)?;
    Ok(mapped.unmap()?)
}

/// The kernels do not care whose memory they write.
fn paint(
    gpu: &Gpu,
    stream: &Stream,
    subject: Subject,
    pixels: impl Arg<ViewMut<Pixel>>,
) -> Result<()> {
    let config = LaunchConfig::covering_2d(subject.size, [32, 8]);
    let pixels = ViewMut2d::args(pixels, subject.size);
    match subject.pattern {
        Pattern::Waves => {
            gpu.kernel(kernels::waves)?.run(config, stream, (pixels, subject.time))?
        }
        Pattern::Plaid => gpu.kernel(kernels::plaid)?.run(config, stream, (pixels,))?,
    }
    Ok(())
}
