//! Dynamic parallelism: a kernel launches kernels, sized by what it finds in the data.
//!
//! A flat curve needs 4 vertices and a sharp one 32. A GPU thread decides, allocates, and launches a
//! grid of just that size, with no trip to the host. In the output, compare the vertices that were
//! made with the most that could have been, or draw them with `--output`.

mod reference;
mod svg;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context as _;
use cust::context::ResourceLimit;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timer, Unit, count, raise_limit};
use kernels::{Curve, MAX_VERTICES, Outcome, Point};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Curves to tessellate
    #[arg(long, default_value_t = 256, value_parser = count(1..=100_000usize))]
    lines: usize,

    /// Draw the curves and their vertices into this file
    #[arg(long, value_name = "FILE.svg")]
    output: Option<PathBuf>,

    /// Leave the device heap and the launch queue at CUDA's default sizes, to see them overflow
    #[arg(long)]
    default_limits: bool,
}

/// The places that each curve has in the downloaded vertices.
const PLACES: usize = MAX_VERTICES as usize;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    if !args.default_limits {
        // Both are set aside once, before the first launch. Every child may be waiting at the same
        // time, and the allocator needs room for its own records.
        raise_limit(ResourceLimit::MallocHeapSize, 2 * args.lines * size_of::<[Point; PLACES]>())
            .and_then(|_| raise_limit(ResourceLimit::DeviceRuntimePendingLaunchCount, args.lines))
            .with_context(|| format!("making room for --lines {}", args.lines))?;
    }

    let curves = chain(args.lines);
    let (outcomes, vertices, time) = tessellate(gpu, &curves)?;

    let each_curve = || curves.iter().zip(&outcomes);
    report.check_all(
        "allocations and launches",
        each_curve().map(|(curve, outcome)| reference::outcome(curve, outcome)),
    );
    let places =
        each_curve().zip(vertices.chunks(PLACES)).flat_map(|((curve, outcome), places)| {
            (0..)
                .zip(places)
                .map(|(place, vertex)| reference::vertex(curve, place, outcome.vertices, vertex))
        });
    report.check_all("vertices and unused places", places);

    let made = || outcomes.iter().map(|outcome| outcome.vertices.min(MAX_VERTICES) as usize);
    report.measure("curves", curves.len() as f64, Unit::Count);
    report.measure("vertices", made().sum::<usize>() as f64, Unit::Count);
    report.measure("vertices at a fixed 32", vertices.len() as f64, Unit::Count);
    report.time("parent and children", time);

    if let Some(path) = &args.output {
        let lines: Vec<&[Point]> =
            vertices.chunks(PLACES).zip(made()).map(|(places, made)| &places[..made]).collect();
        harness::write_file("--output", path, svg::draw(&lines))?;
    }
    Ok(())
}

/// Gives each curve's outcome, its vertices, and the time that making them took.
fn tessellate(gpu: &Gpu, curves: &[Curve]) -> Result<(Vec<Outcome>, Vec<Point>, Duration)> {
    let tessellate = gpu.kernel(kernels::tessellate)?;
    let gather = gpu.kernel(kernels::gather)?;
    let release = gpu.kernel(kernels::release)?;

    let curves = DeviceBuffer::from_slice(curves)?;
    let mut storage = harness::poisoned(curves.len())?;
    let mut outcomes = harness::poisoned(curves.len())?;
    let mut vertices = harness::poisoned(curves.len() * PLACES)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    let (per_curve, per_place) =
        (LaunchConfig::covering(curves.len(), 64), LaunchConfig::covering(vertices.len(), 256));
    // SAFETY: the buffers live until `median` has waited for the stream. Each launch starts only when
    // the one before it has ended, children included, so nothing writes what another reads.
    unsafe {
        timer.time(|| {
            tessellate.launch(per_curve, &stream, (&curves, &mut storage, &mut outcomes))
        })?;
        gather.launch(per_place, &stream, (&storage, &outcomes, &mut vertices))?;
        release.launch(per_curve, &stream, (&mut storage,))?;
    }
    let time = timer.median()?;
    Ok((outcomes.as_host_vec()?, vertices.as_host_vec()?, time))
}

/// Random curves in the unit square, each starting where the last ended, and some degenerate ones.
fn chain(count: usize) -> Vec<Curve> {
    let mut rng = harness::rng(1);
    let mut point = || -> Point { [rng.random(), rng.random()] };
    let mut end = point();
    let next = |number| {
        let (start, bend, far) = (end, point(), point());
        let curve = match number % 16 {
            5 => [start, [(start[0] + far[0]) / 2.0, (start[1] + far[1]) / 2.0], far], // straight
            10 => [start; 3],           // of no length
            15 => [start, bend, start], // there and back
            _ => [start, bend, far],
        };
        end = curve[2];
        curve
    };
    (0..count).map(next).collect()
}
