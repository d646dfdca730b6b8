//! Shows cuRAND's numbers as a cloud of points, in which the eye sees what sets the generators apart.
//!
//! *Pseudorandom* points clump and leave gaps. *Quasirandom* ones avoid each other, but only if each of
//! a point's coordinates comes from a dimension of its own. cuRAND fills a buffer, and a kernel turns
//! that into OpenGL's vertices. In the output, compare the generators' unevenness.

mod checks;
mod fog;
mod own_numbers;
mod stage;

use std::process::ExitCode;

use checks::Verdicts;
use clap::ValueEnum;
use cuda_libraries::curand::{Generator, HostGenerator, Pseudo, Quasi};
use cust::prelude::*;
use fog::{Fog, Shape, Source};
use harness::{Gpu, LaunchConfig, Report, Result, Unit};
use simt::View2d;
use stage::Stage;
use viewer::{Buffer, Interop, Setup, Viewer};

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    fog: Fog,

    /// What makes the numbers [default: curand, or kernels on the CPU device]
    #[arg(long, value_enum)]
    numbers: Option<Maker>,

    #[command(flatten)]
    view: viewer::Flags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Maker {
    /// NVIDIA's library, which runs only on a GPU
    Curand,
    /// Two kernels of the sample's own
    Kernels,
}

const SETUP: Setup = Setup {
    title: "random_fog",
    keys: "Drag to turn the fog, and scroll to zoom. Space stops it turning, and a shows the axes.\n\
        g changes the generator. s, e, b and p give a ball, a shell, a cube and a plane.\n\
        + and - change the points, ] and [ the dimensions, and . and , the skip. r resets both of those.",
    size: [800, 600],
    frames: 4,
};

const SEED: u64 = 12345;

/// A fog on the GPU.
struct Cloud {
    fog: Fog,
    maker: Maker,
    numbers: DeviceBuffer<f32>,
    points: Buffer<[f32; 4]>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut fog = args.fog;
    let sizes = [("--points", fog.points), ("--skip", fog.skip)];
    gpu.require_memory_for(sizes, |[points, skip]| points * (12 * (3 + skip) + 48))?;
    let maker = args.numbers.unwrap_or(if gpu.is_cpu() { Maker::Kernels } else { Maker::Curand });

    let mut viewer = Viewer::open(gpu, args.view, SETUP)?;
    let interop = viewer.interop();
    let mut cloud = Cloud::new(gpu, &interop, fog, maker)?;
    let mut stage = Stage::new(&viewer)?;
    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            fog.steer(input);
            stage.steer(input);
        }
        if fog != cloud.fog {
            cloud = Cloud::new(gpu, &interop, fog, maker)?;
        }
        let has_corners = matches!(fog.shape, Shape::Cube | Shape::Plane);
        stage.draw(&frame, &cloud.points, if has_corners { 3f32.sqrt() } else { 1.0 })?;
    }
    viewer.finish(report)?;
    let made_by = match maker {
        Maker::Curand => "cuRAND",
        Maker::Kernels => "the sample's own kernels, and not cuRAND",
    };
    report.facts("fog", [("numbers", made_by.to_owned())]);

    // Check the fog that was shown, and then each generator with each shape.
    let mut verdicts = Verdicts::default();
    cloud.examine(gpu, &mut verdicts)?;
    for &generator in Source::value_variants() {
        for &shape in Shape::value_variants() {
            let fog = Fog { generator, shape, dimensions: 3, skip: 0, ..fog };
            let cloud = Cloud::new(gpu, &interop, fog, maker)?;
            let points = cloud.examine(gpu, &mut verdicts)?;
            if shape == Shape::Cube {
                let name = format!("unevenness of {generator:?}");
                report.measure(name, checks::unevenness(&points), Unit::Ratio);
            }
        }
    }
    verdicts.report(report);
    Ok(())
}

/// Has cuRAND fill a buffer on the GPU.
fn generate(gpu: &Gpu, fog: Fog) -> Result<DeviceBuffer<f32>> {
    let generator = match sequence(fog.generator) {
        Some(sequence) => Generator::quasi(gpu, sequence, fog.dimensions as u32),
        None => Generator::pseudo(gpu, Pseudo::Xorwow, SEED),
    };
    let generator = generator.map_err(|error| error.with_fix("or give --numbers kernels"))?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut numbers = harness::poisoned(fog.layout().iter().product())?;
    simt_host::scope(|scope| generator.uniform(scope, &mut numbers, &stream))?;
    Ok(numbers)
}

/// The same numbers, from cuRAND's code for the CPU.
fn generate_on_host(gpu: &Gpu, fog: Fog) -> Result<Vec<f32>> {
    let mut generator = match sequence(fog.generator) {
        Some(sequence) => HostGenerator::quasi(gpu, sequence, fog.dimensions as u32)?,
        None => HostGenerator::pseudo(gpu, Pseudo::Xorwow, SEED)?,
    };
    let mut numbers = vec![f32::NAN; fog.layout().iter().product()];
    generator.uniform(&mut numbers)?;
    Ok(numbers)
}

fn sequence(source: Source) -> Option<Quasi> {
    match source {
        Source::Pseudo => None,
        Source::Sobol => Some(Quasi::Sobol32),
        Source::Scrambled => Some(Quasi::ScrambledSobol32),
    }
}

impl Cloud {
    /// Makes the numbers, and has the kernel turn them into OpenGL's vertices.
    fn new(gpu: &Gpu, interop: &Interop, fog: Fog, maker: Maker) -> Result<Self> {
        let numbers = match maker {
            Maker::Curand => generate(gpu, fog)?,
            Maker::Kernels => own_numbers::generate(gpu, fog)?,
        };
        let stream = Stream::new(StreamFlags::DEFAULT, None)?;
        let config = LaunchConfig::covering(fog.points, 256);
        let mut points = interop.buffer(&vec![[f32::NAN; 4]; fog.points])?;
        let mut mapped = points.map()?;
        let arguments = (View2d::args(&numbers, fog.layout()), fog.recipe(), &mut mapped);
        gpu.kernel(kernels::place_points)?.run(config, &stream, arguments)?;
        mapped.unmap()?;
        Ok(Self { fog, maker, numbers, points })
    }

    /// Checks it, and gives its points as OpenGL has them.
    fn examine(&self, gpu: &Gpu, verdicts: &mut Verdicts) -> Result<Vec<[f32; 4]>> {
        let fog = self.fog;
        let expected = match self.maker {
            Maker::Curand => generate_on_host(gpu, fog)?,
            Maker::Kernels => own_numbers::generate_on_host(fog),
        };
        let points = self.points.read()?;
        verdicts.add_numbers(fog, &self.numbers.as_host_vec()?, &expected);
        verdicts.add_points(fog, &expected, &points);
        Ok(points)
    }
}
