//! Dynamic parallelism: a kernel launches kernels, sized by what it finds in the data.
//!
//! A flat curve needs 4 vertices and a sharp one 32. A GPU thread decides, allocates, and launches a
//! grid of just that size, with no trip to the host. In the output, compare the vertices that were
//! made with the most that could have been, or draw them with `--output`.

mod reference;
mod svg;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context as _;
use cust::context::ResourceLimit;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, Unit, count};
use kernels::{Curve, MAX_VERTICES, Outcome, Point};
use rand::RngExt;
use simt_host::{Timer, raise_limit};

#[derive(clap::Args)]
struct Args {
    /// Curves to tessellate
    #[arg(long, default_value_t = 256, value_parser = count(1..=100_000usize))]
    lines: usize,

    /// Draw the curves and their vertices into this file
    #[arg(long, value_name = "FILE.svg", value_parser = OutputFile::with_extension(&["svg", ""]))]
    output: Option<OutputFile>,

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
        make_room(args.lines).with_context(|| format!("making room for --lines {}", args.lines))?;
    }

    let curves = chain(args.lines);
    let (outcomes, vertices, time) = tessellate(gpu, &curves)?;

    let mut curve_verdicts = Vec::new();
    let mut vertex_verdicts = Vec::new();
    let mut lines = Vec::new();
    for ((curve, outcome), places) in curves.iter().zip(&outcomes).zip(vertices.chunks(PLACES)) {
        curve_verdicts.push(reference::outcome(curve, outcome));
        for (place, vertex) in (0..).zip(places) {
            vertex_verdicts.push(reference::vertex(curve, place, outcome.vertices, vertex));
        }
        lines.push(&places[..outcome.vertices.min(MAX_VERTICES) as usize]);
    }
    report.check_all("allocations and launches", curve_verdicts);
    report.check_all("vertices and unused places", vertex_verdicts);

    let made: usize = lines.iter().map(|line| line.len()).sum();
    report.measure("curves", curves.len() as f64, Unit::Count);
    report.measure("vertices", made as f64, Unit::Count);
    report.measure("vertices at a fixed 32", vertices.len() as f64, Unit::Count);
    report.time("parent and children", time);

    if let Some(path) = &args.output {
        harness::write_file("--output", path, svg::draw(&lines))?;
    }
    Ok(())
}

/// Sizes the device heap and the pending launch limit. Both are fixed by the first launch.
fn make_room(curves: usize) -> Result<()> {
    // Twice the vertices, since the allocator needs room for its own records.
    raise_limit(ResourceLimit::MallocHeapSize, 2 * curves * size_of::<[Point; PLACES]>())?;
    // Every child may be pending at the same time.
    raise_limit(ResourceLimit::DeviceRuntimePendingLaunchCount, curves)?;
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
    let per_curve = LaunchConfig::covering(curves.len(), 64);
    let per_place = LaunchConfig::covering(vertices.len(), 256);
    // In one stream, each launch starts only when the one before it has ended, children included.
    simt_host::scope(|scope| {
        let storage = scope.lend(&mut storage);
        let outcomes = scope.lend(&mut outcomes);
        timer
            .time(|| scope.launch(&tessellate, per_curve, &stream, (&curves, storage, outcomes)))?;

        // These two follow pointers that they read from a buffer, so they have no safe launch.
        // SAFETY: `storage` and `outcomes` are as `tessellate` left them, and nothing is freed yet.
        // The buffers outlive the scope, which waits for this stream.
        unsafe { gather.launch(per_place, &stream, (storage, outcomes, &mut vertices))? };
        // SAFETY: the pointers are `tessellate`'s, `gather` was their last use, and the launch is
        // one-dimensional. The scope waits for this launch too.
        unsafe { release.launch(per_curve, &stream, (storage,))? };
        Ok(())
    })?;
    let time = timer.median()?;
    Ok((outcomes.as_host_vec()?, vertices.as_host_vec()?, time))
}

/// Random curves in the unit square, each starting where the last ended, and some degenerate ones.
fn chain(count: usize) -> Vec<Curve> {
    let mut rng = harness::rng(1);
    let mut point = || -> Point { [rng.random(), rng.random()] };
    let mut end = point();
    let next = |number| {
        let start = end;
        let bend = point();
        let far = point();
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
