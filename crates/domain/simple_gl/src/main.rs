//! A kernel writes vertices straight into an OpenGL buffer, and OpenGL draws them.
//!
//! The buffer is *registered* with CUDA once. For each frame it is *mapped*, which hands it to CUDA,
//! and *unmapped*, which hands it back. In the output, `interop` says whether that needed a copy.

use std::f32::consts::TAU;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, count};
use simt::ViewMut2d;
use viewer::{Blend, Buffer, Camera, Input, Points, Setup, Viewer};

#[derive(clap::Args)]
struct Args {
    /// The vertices along each side of the sheet
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = count(1..=4096usize))]
    mesh: usize,

    /// Also check the sheet at time 1 against this file of raw 32-bit floats, and open no window
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,

    /// Write such a file [default: regression.dat]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "regression.dat")]
    regression: Option<OutputFile>,

    #[command(flatten)]
    view: viewer::Flags,
}

/// x, y, z and w.
type Vertex = [f32; 4];

const SETUP: Setup = Setup {
    title: "simple_gl",
    keys: "Drag to turn the sheet, and scroll to zoom. Space pauses, and c changes the colours.",
    size: [512, 512],
    frames: 4,
};

/// The waves repeat after 100 frames.
const TIME_STEP: f32 = TAU / 200.0;

/// What rounding to `f32` can add to a coordinate.
const TOLERANCE: f64 = 4e-6;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let side = args.mesh;
    gpu.require_memory_for([("--mesh", side)], |[side]| 2 * side * side * size_of::<Vertex>())?;
    let stored = args.file.as_deref().map(|path| read_sheet(path, side)).transpose()?;
    let is_test = args.file.is_some() || args.regression.is_some();

    // 1. Make an OpenGL buffer, and register it with CUDA.
    let mut viewer = Viewer::open(gpu, args.view.offscreen_if(is_test), SETUP)?;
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
        frame.draw(Points {
            program: &program,
            vertices: &vertices,
            camera,
            blend: Blend::Nearest,
            uniforms: &[("spacing", 2.0 / side as f32), ("plain", f32::from(is_plain))],
        })?;
    }
    viewer.finish(report)?;

    // 3. Read the buffer back through OpenGL, so that the check covers the hand-over too.
    check_sheet(report, "the last frame's vertices", &vertices.read()?, side, time);
    write_sheet(gpu, &stream, &mut vertices, side, 1.0)?;
    let sheet = vertices.read()?;
    check_sheet(report, "the vertices at time 1", &sheet, side, 1.0);

    if let Some(stored) = stored {
        let compared = &sheet.as_flattened()[..stored.len()];
        report.check_each_close("--file", compared, |i| (stored[i].into(), 2.0 * TOLERANCE));
    }
    if let Some(path) = &args.regression {
        harness::write_file("--regression", path, bytemuck::cast_slice::<_, u8>(&sheet))?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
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

fn check_sheet(report: &mut Report, name: &str, sheet: &[Vertex], side: usize, time: f32) {
    let coordinate = |index: usize| (2 * index) as f64 / side as f64 - 1.0;
    let phase = |coordinate: f64| f64::from(kernels::FREQUENCY) * coordinate + f64::from(time);
    report.check_each_close(name, sheet.as_flattened(), |i| {
        let x = coordinate(i / 4 % side);
        let z = coordinate(i / 4 / side);
        let vertex = [x, phase(x).sin() * phase(z).cos() / 2.0, z, 1.0];
        (vertex[i % 4], TOLERANCE)
    });
}

/// The floats of a whole sheet or, as NVIDIA's sample stores them, of its first quarter.
fn read_sheet(path: &Path, side: usize) -> Result<Vec<f32>> {
    let bytes = harness::read_file("--file", path)?;
    let whole = side * side * size_of::<Vertex>();
    ensure!(
        [whole, whole / 4].contains(&bytes.len()),
        "{} has {} bytes, and a sheet of {side} × {side} has {whole}\n  fix: give the --mesh that it was written with",
        path.display(),
        bytes.len()
    );
    Ok(bytemuck::pod_collect_to_vec(&bytes))
}
