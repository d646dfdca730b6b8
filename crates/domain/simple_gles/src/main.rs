//! A kernel writes a mesh straight into two buffers of OpenGL ES, which lights and draws it.
//!
//! OpenGL ES is the OpenGL of embedded systems such as Jetson. CUDA registers and maps its buffers with
//! the very same calls. In the output, `driver` names the API that drew.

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
    title: "simple_gles",
    keys: "Drag to turn the sheet, and scroll to zoom. Space pauses, and w shows the wires.",
    size: [720, 480],
    frames: 4,
};

/// The waves repeat after 100 frames.
const TIME_STEP: f32 = TAU / 200.0;

/// Two attributes and six indices, each on the host and on the device.
const VERTEX_BYTES: usize = 2 * (4 + 3 + 6) * 4;

/// What the kernel writes. Each attribute of a vertex has a buffer of its own.
struct Mesh {
    side: usize,
    positions: Buffer<Vertex>,
    normals: Buffer<[f32; 3]>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let sheet = Sheet::new(args.sheet, gpu, VERTEX_BYTES)?;
    let side = sheet.side();

    // 1. Open an OpenGL ES context, and make the buffers. The triangles' indices never change.
    let mut viewer = Viewer::open(gpu, args.view.with_gles().offscreen_if(sheet.is_test()), SETUP)?;
    let interop = viewer.interop();
    let mut mesh = Mesh {
        side,
        positions: interop.buffer(&vec![[f32::NAN; 4]; side * side])?,
        normals: interop.buffer(&vec![[f32::NAN; 3]; side * side])?,
    };
    let indices = interop.buffer(&viewer::grid_indices([side, side]))?;
    let program = viewer.program(include_str!("satin.vert"), include_str!("satin.frag"))?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // 2. For each frame, CUDA writes the mesh and then OpenGL ES draws it.
    let mut camera = Camera { yaw: -0.45, pitch: 0.7, distance: 2.75 };
    let mut is_paused = false;
    let mut is_wireframe = false;
    let mut time = 0.0;
    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            match input {
                Input::Key(' ') => is_paused = !is_paused,
                Input::Key('w') => is_wireframe = !is_wireframe,
                other => camera.steer(other),
            }
        }
        if !is_paused {
            time = (time + TIME_STEP) % TAU;
        }
        write_mesh(gpu, &stream, &mut mesh, time)?;

        let shapes = if is_wireframe { Draw::lines(&program) } else { Draw::triangles(&program) };
        frame.clear([0.06, 0.04, 0.09]);
        frame.draw(
            shapes
                .attribute("position", &mesh.positions)
                .attribute("normal", &mesh.normals)
                .indices(&indices)
                .camera(camera),
        )?;
    }
    viewer.finish(report)?;

    // 3. Read the buffers back through OpenGL ES, so that the checks cover the hand-over too.
    sheet.check_vertices(report, "the last frame's vertices", &mesh.positions.read()?, time);
    sheet.check_normals(report, "its normals", &mesh.normals.read()?, time);
    write_mesh(gpu, &stream, &mut mesh, STORED_TIME)?;
    sheet.finish(report, &mesh.positions.read()?)
}

/// Borrows both buffers from OpenGL ES for one launch.
fn write_mesh(gpu: &Gpu, stream: &Stream, mesh: &mut Mesh, time: f32) -> Result<()> {
    let size = [mesh.side, mesh.side];
    let config = LaunchConfig::covering_2d(size, [32, 8]);

    let mut positions = mesh.positions.map()?;
    let mut normals = mesh.normals.map()?;
    let arguments =
        (ViewMut2d::args(&mut positions, size), ViewMut2d::args(&mut normals, size), time);
    gpu.kernel(kernels::ripple)?.run(config, stream, arguments)?;
    normals.unmap()?;
    Ok(positions.unmap()?)
}
