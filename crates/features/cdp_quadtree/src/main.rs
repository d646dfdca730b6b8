//! Dynamic parallelism: builds a quadtree with one block for each node, launched by its parent's block.
//!
//! A block that finds too many points in its square launches a block for each quadrant, so threads go
//! where the points are. In the output, compare the leaves with those of a full tree as deep, or draw
//! them with `--output`.

mod reference;
mod svg;

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, Unit, count};
use kernels::{LEAF_POINTS, NONE, Node, Point, THREADS};
use rand::RngExt;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Points in the unit square
    #[arg(long, default_value_t = 4096, value_parser = count(1..=1usize << 18))]
    points: usize,

    /// How they are spread
    #[arg(long, value_enum, default_value_t = Pattern::Clustered)]
    pattern: Pattern,

    /// The most levels of the tree, counting the root
    #[arg(long, default_value_t = 12, value_parser = count(1..=24u32))]
    levels: u32,

    /// Places in the queue of launches [default: enough for any points]
    #[arg(long, value_name = "N", value_parser = count(1..=1usize << 20))]
    pending_launches: Option<usize>,

    /// Draw the leaves and the points into this file
    #[arg(long, value_name = "FILE.svg", value_parser = OutputFile::with_extension(&["svg", ""]))]
    output: Option<OutputFile>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Pattern {
    /// Evenly
    Uniform,
    /// Ever denser towards three spots
    Clustered,
    /// Right on those spots
    Coincident,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let Args { points: len, levels, .. } = args;
    gpu.require_memory("--points", len, 2 * size_of::<Point>() + 6 * size_of::<Node>())?;

    // A launch is pending until all its descendants have ended, so every split's may be pending at once.
    harness::reserve_launches(most_splits(len, levels), args.pending_launches)?;

    let input = scatter(args.pattern, len);
    // The first launch also sets up the device runtime, so it is not the one to time.
    build(gpu, &input, levels.min(2))?;
    let (points, nodes, time) = build(gpu, &input, levels)?;

    let reference::Comparison { verdicts, leaves } = reference::compare(&nodes, &input, levels);
    report.check_all("nodes and unused places", verdicts);
    report.check_all("each point is in its leaf", reference::containment(&leaves, &points));
    let actual = reference::in_order(&points);
    let expected = reference::in_order(&input);
    report.check_each("the same points as before", &actual, |i| expected[i]);

    let smallest = leaves.iter().map(|leaf| leaf.side).fold(1.0, f32::min);
    report.measure("points", len as f64, Unit::Count);
    report.measure("levels", f64::from(1.0 - smallest.log2()), Unit::Count);
    report.measure("leaves", leaves.len() as f64, Unit::Count);
    report.measure("leaves of a full tree", f64::from(smallest).powi(-2), Unit::Count);
    report.time("building the tree", time);

    if let Some(path) = &args.output {
        harness::write_file("--output", path, svg::draw(&leaves, &points))?;
    }
    Ok(())
}

/// Gives the points in the order of their leaves, the nodes, and the time that building them took.
fn build(gpu: &Gpu, points: &[Point], levels: u32) -> Result<(Vec<Point>, Vec<Node>, Duration)> {
    let build = gpu.kernel(kernels::build)?;
    let len = points.len();
    let mut nodes = vec![harness::poison_value(); 1 + 4 * most_splits(len, levels)];
    nodes[0] = Node { corner: [0.0; 2], side: 1.0, start: 0, len: len as u32, children: NONE };
    let mut nodes = DeviceBuffer::from_slice(&nodes)?;
    let mut used = DeviceBuffer::from_slice(&[1])?;
    let mut points = DeviceBuffer::from_slice(points)?;
    let mut spare = harness::poisoned(len)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    let root: u32 = 0;
    let level: u32 = 1;
    // The root's launch ends only when every leaf's has, so this times the whole tree.
    simt_host::scope(|scope| {
        let arguments = (root, level, levels, &mut points, &mut spare, &mut nodes, &mut used);
        timer.time(|| scope.launch(&build, LaunchConfig::new(1, THREADS), &stream, arguments))
    })?;
    let time = timer.median()?;
    Ok((points.as_host_vec()?, nodes.as_host_vec()?, time))
}

/// A bound on the nodes that have children. Those of one level share no point, and each has more
/// points than a leaf.
fn most_splits(points: usize, levels: u32) -> usize {
    let crowded = points / (LEAF_POINTS as usize + 1);
    (0..levels - 1).map(|above| crowded.min(4usize.pow(above))).sum()
}

fn scatter(pattern: Pattern, len: usize) -> Vec<Point> {
    // The first lies on the borders of all four quadrants.
    const SPOTS: [Point; 3] = [[0.5, 0.5], [0.15, 0.8], [0.85, 0.3]];
    let mut rng = harness::rng(1);
    let point = |_| {
        let anywhere: Point = rng.random();
        let spot = SPOTS[rng.random_range(0..SPOTS.len())];
        let reach = match pattern {
            Pattern::Uniform => return anywhere,
            Pattern::Clustered => rng.random_range(0.0..0.99f32).powi(2),
            Pattern::Coincident => 0.0,
        };
        [0, 1].map(|axis| spot[axis] + reach * (anywhere[axis] - spot[axis]))
    };
    (0..len).map(point).collect()
}
