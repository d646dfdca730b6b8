//! A kernel writes a height field straight into a Vulkan vertex buffer, and Vulkan draws them.
//!
//! Vulkan allocates the buffer and exports it as a file descriptor, which CUDA imports as *external
//! memory*. Both can then reach it at any time, so they take turns: each waits for a *semaphore* that
//! the other signals. In the output, `interop` and `ordered by` say what was shared.

mod check;

use std::f32::consts::TAU;
use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::Vertex;
use simt::ViewMut2d;
use viewer::vulkan::{Layout, Look, Semaphores, Viewer};
use viewer::{Camera, Input, Setup};

#[derive(clap::Args)]
struct Args {
    /// The vertices along each side of the pond [default: 256, or 96 on the CPU device]
    #[arg(long, value_name = "N", value_parser = count(2..=1024usize))]
    mesh: Option<usize>,

    /// What orders the two sides' turns
    #[arg(long, value_enum, default_value_t = Kind::Timeline)]
    semaphores: Kind,

    #[command(flatten)]
    view: viewer::vulkan::Flags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// One counter, which each side raises in turn
    Timeline,
    /// One flag for each direction
    Binary,
}

const SETUP: Setup = Setup {
    title: "simple_vulkan",
    keys: "Drag to turn the pond, and scroll to zoom. Space pauses, and c changes the colours.",
    size: [640, 480],
    frames: 8,
};

/// The waves repeat after 60 frames.
const TIME_STEP: f32 = TAU / 60.0;

/// This many of the first frames are checked, and the last.
const CHECKED_FRAMES: usize = 16;

/// In this frame the kernel is late, by far more than Vulkan takes to draw. Only the semaphore then keeps
/// Vulkan from reading the frame before.
const LATE_FRAME: usize = 1;
const DELAY_NANOSECONDS: u64 = 20_000_000;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let side = args.mesh.unwrap_or(gpu.default_size(256, 96));
    let bytes_per_vertex = 2 * (CHECKED_FRAMES + 4) * size_of::<Vertex>();
    gpu.require_memory_for([("--mesh", side)], |[side]| side * side * bytes_per_vertex)?;
    let semaphores = match args.semaphores {
        Kind::Timeline => Semaphores::Timeline,
        Kind::Binary => Semaphores::Binary,
    };

    // 1. Open the Vulkan device that has this GPU's UUID. Import its semaphores, and a buffer.
    let mut viewer = Viewer::open(gpu, args.view, SETUP, semaphores)?;
    let interop = viewer.interop();
    let vertices = interop.buffer(&vec![[f32::NAN; 3]; side * side])?;
    let mesh = Layout::triangles(viewer::grid_indices([side, side])).attribute(&vertices);
    let scene = viewer.scene(include_str!("pond.vert"), include_str!("pond.frag"), mesh)?;

    let waves = gpu.kernel(kernels::waves)?;
    let dawdle = gpu.kernel(kernels::dawdle)?;
    let config = LaunchConfig::covering_2d([side, side], [32, 8]);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let mut camera = Camera { yaw: 0.0, pitch: 0.95, distance: 2.15 };
    let mut is_paused = false;
    let mut is_plain = false;
    let mut time = 0.0;
    let mut snapshots = Vec::new();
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
        let parameters = [side as f32, f32::from(is_plain), 0.0, 0.0];
        let look = Look { background: [0.03, 0.04, 0.09], camera, parameters };

        simt_host::scope(|scope| {
            // 2. CUDA's turn. The stream waits for the frame before, runs the kernel, and signals.
            let turn = interop.wait(scope, &stream)?;
            if frame.number() == LATE_FRAME {
                scope.launch(&dawdle, LaunchConfig::new(1, 1), &stream, (DELAY_NANOSECONDS,))?;
            }
            let surface = ViewMut2d::args(turn.lend(&vertices)?, [side, side]);
            scope.launch(&waves, config, &stream, (surface, time))?;
            turn.signal()?;

            // 3. Vulkan's turn. If the kernel is still running, the semaphore holds these back.
            frame.draw(&scene, look)?;
            if frame.number() < CHECKED_FRAMES {
                snapshots.push((time, vertices.download()?));
            }
            Ok(())
        })?;
    }
    viewer.finish(report)?;

    // 4. Each snapshot has what its frame was drawn from. A turn out of order would leave another's.
    check::frames(report, "the first frames' vertices", snapshots, side)?;
    check::frames(report, "the last frame's vertices", vec![(time, vertices.download()?)], side)
}
