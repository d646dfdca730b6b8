//! An ocean is a sum of many waves, each of which moves at its own speed.
//!
//! Adding N² waves up at N² places is an inverse Fourier transform, which cuFFT does in N² log N steps.
//! Kernels prepare its input, and write its result into OpenGL's vertex buffers. With no GPU, a plain FFT
//! in two more kernels does the sum.

mod checks;
mod scenery;
mod spectrum;
mod transform;

use std::process::ExitCode;

use cust::prelude::*;
use fft_trial::Fft;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use scenery::{Scenery, Surface};
use simt::{Complex, View2d, ViewMut2d};
use spectrum::Spectrum;
use transform::Transform;
use viewer::{Input, Setup, Viewer};

#[derive(clap::Args)]
struct Args {
    /// The waves along each side of the spectrum, and the cells along each side of the mesh. It is even
    /// [default: 256, or 64 on the CPU device]
    #[arg(long, value_name = "N", value_parser = even_side)]
    mesh: Option<usize>,

    /// What does the Fourier transform [default: cufft, or kernels on the CPU device]
    #[arg(long, value_enum)]
    fft: Option<Fft>,

    /// The wind's speed, in m/s
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = count(1..=100u32))]
    wind: u32,

    #[command(flatten)]
    view: viewer::Flags,
}

const KEYS: &str =
    "Drag to look around, and scroll to zoom. Space pauses. w shows the wires, and p the points.";

/// In seconds.
const TIME_STEP: f32 = 1.0 / 60.0;

/// Two spectra, the mesh and its indices, and the host's reference in `f64`.
const BYTES_FOR_A_WAVE: usize = 160;

fn even_side(text: &str) -> Result<usize, String> {
    let side = count(2..=1024usize)(text)?;
    side.is_multiple_of(2).then_some(side).ok_or_else(|| "give an even number".to_owned())
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let side = args.mesh.unwrap_or(gpu.default_size(256, 64));
    gpu.require_memory_for([("--mesh", side)], |[side]| side * side * BYTES_FOR_A_WAVE)?;
    let fft = args.fft.unwrap_or(Fft::default_for(gpu));
    let spectrum = Spectrum::phillips(side, args.wind.into());
    let mut ocean = Ocean {
        side,
        transform: Transform::new(gpu, fft, side)?,
        start: DeviceBuffer::from_slice(&spectrum.amplitudes)?,
        waves: harness::poisoned(side * side)?,
        stream: Stream::new(StreamFlags::DEFAULT, None)?,
    };

    let size = gpu.default_size([960, 600], [480, 300]);
    let setup = Setup { title: "ocean_fft", keys: KEYS, size, frames: gpu.default_size(8, 2) };
    let mut viewer = Viewer::open(gpu, args.view, setup)?;
    let mut surface = Surface::new(&viewer.interop(), side)?;
    let mut scenery = Scenery::new(&viewer, side)?;
    let mut is_paused = false;
    let mut time = 0.0;
    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            match input {
                Input::Key(' ') => is_paused = !is_paused,
                other => scenery.steer(other),
            }
        }
        if !is_paused {
            time += TIME_STEP;
        }
        ocean.write_surface(gpu, time, &mut surface)?;
        scenery.draw(&frame, &surface)?;
    }
    viewer.finish(report)?;
    report.facts("ocean", [("waves", format!("{side} × {side}")), ("transform", fft.to_string())]);

    // Both are read back through OpenGL, so that the checks cover the hand-over too.
    let heights = surface.heights.read()?;
    checks::heights(report, &spectrum, time, &heights);
    checks::slopes(report, side, &heights, &surface.slopes.read()?);
    let highest = heights.iter().copied().fold(f32::MIN, f32::max);
    report.show(format!("the highest crest is {highest:.2} m above the mean level"));
    Ok(())
}

/// The simulation's side of the GPU.
struct Ocean<'a> {
    side: usize,
    transform: Transform<'a>,
    /// The spectrum at time 0.
    start: DeviceBuffer<Complex<f32>>,
    /// The spectrum now, and then its transform.
    waves: DeviceBuffer<Complex<f32>>,
    stream: Stream,
}

impl Ocean<'_> {
    /// Queues the three kernels and the transform in one stream, and waits once.
    fn write_surface(&mut self, gpu: &Gpu, time: f32, surface: &mut Surface) -> Result<()> {
        let Self { side, transform, start, waves, stream } = self;
        let advance = gpu.kernel(kernels::advance)?;
        let take_heights = gpu.kernel(kernels::take_heights)?;
        let find_slopes = gpu.kernel(kernels::find_slopes)?;
        let cells = [*side; 2];
        let vertices = [*side + 1; 2];
        let config = LaunchConfig::covering_2d(vertices, [32, 8]);

        let mut heights = surface.heights.map()?;
        let mut slopes = surface.slopes.map()?;
        simt_host::scope(|scope| {
            let waves = scope.lend(waves);
            let heights = scope.lend(&mut heights);

            let arguments = (View2d::args(&*start, cells), time, ViewMut2d::args(waves, cells));
            scope.launch(&advance, config, stream, arguments)?;

            transform.queue(scope, waves, stream)?;

            let arguments = (View2d::args(waves, cells), ViewMut2d::args(heights, vertices));
            scope.launch(&take_heights, config, stream, arguments)?;

            let arguments =
                (View2d::args(heights, vertices), ViewMut2d::args(&mut slopes, vertices));
            scope.launch(&find_slopes, config, stream, arguments)
        })?;
        slopes.unmap()?;
        Ok(heights.unmap()?)
    }
}
