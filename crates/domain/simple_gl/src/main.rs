//! A kernel writes vertices straight into an OpenGL buffer, and OpenGL draws them.
//!
//! The buffer is *registered* with CUDA once. For each frame it is *mapped*, which hands it to CUDA,
//! and *unmapped*, which hands it back. In the output, `interop` says whether that needed a copy.

use std::f32::consts::TAU;
use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result};
use ripple_trial::{STORED_TIME, Sheet, Vertex};
use simt::ViewMut2d;
use viewer::{Buffer, Camera, Draw, Input, Setup, Viewer};

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    sheet: ripple_trial::Flags,

    #[command(flatten)]
    view: viewer::Flags,
}

const SETUP: Setup = Setup {
    title: "simple_gl",
    keys: "Drag to turn the sheet, and scroll to zoom. Space pauses, and c changes the colours.",
    size: [512, 512],
    frames: 4,
};

/// The waves repeat after 100 frames.
const TIME_STEP: f32 = TAU / 200.0;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let sheet = Sheet::new(args.sheet, gpu, 2 * size_of::<Vertex>())?;
    let side = sheet.side();

    // 1. Make an OpenGL buffer, and register it with CUDA.
    let mut viewer = Viewer::open(gpu, args.view.offscreen_if(sheet.is_test()), SETUP)?;
    let mut vertices = viewer.interop().buffer(&vec![[f32::NAN; 4]; side * side])?;
    let program = viewer.program(include_str!("sheet.vert"), include_str!("sheet.frag"))?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // 2. For each frame, CUDA writes the buffer and then OpenGL draws it.
    let mut camera = Camera { yaw: 0.5, pitch: 0.65, distance: 3.1 };
    let mut is_paused = false;
    let mut is_plain = false;
    let mut time = 0.0;
    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            match input {
                Input::Key(' ') => is_paused = !is_paused,
                Input::Key('c') => is_plain = !is_plain,
                other => camera.steer(other),
            }
        }
        if !is_paused {
            time = (time + TIME_STEP) % TAU;
        }
        write_sheet(gpu, &stream, &mut vertices, side, time)?;

        frame.clear([0.04, 0.05, 0.10]);
        frame.draw(
            Draw::points(&program)
                .attribute("vertex", &vertices)
                .camera(camera)
                .uniform("spacing", 2.0 / side as f32)
                .uniform("is_plain", is_plain),
        )?;
    }
    viewer.finish(report)?;

    // 3. Read the buffer back through OpenGL, so that the check covers the hand-over too.
    sheet.check_vertices(report, "the last frame's vertices", &vertices.read()?, time);
    write_sheet(gpu, &stream, &mut vertices, side, STORED_TIME)?;
    sheet.finish(report, &vertices.read()?)
}

/// Borrows the buffer from OpenGL for one launch.
fn write_sheet(
    gpu: &Gpu,
    stream: &Stream,
    vertices: &mut Buffer<Vertex>,
    side: usize,
    time: f32,
) -> Result<()> {
    let ripple = gpu.kernel(kernels::ripple)?;
    let config = LaunchConfig::covering_2d([side, side], [32, 8]);

    let mut mapped = vertices.map()?;
    ripple.run(config, stream, (ViewMut2d::args(&mut mapped, [side, side]), time))?;
    Ok(mapped.unmap()?)
}
