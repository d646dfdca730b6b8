//! A trait gives one name several bodies, and each body makes a different kernel.
//!
//! Three kernels count the circles, rectangles or triangles that cover each of many points, all by
//! calling `covers`. The output has what the driver says each kernel needs: its function attributes.

mod reference;

use std::process::ExitCode;

use cust::context::CacheConfig;
use cust::function::FunctionAttribute;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::{Point, SHAPES, THREADS};
use reference::{Reference, count_containing, random_point};
use simt::{Element, Kernel, View, ViewMut};

#[derive(clap::Args)]
struct Args {
    /// Points to test [default: 2^18, or 2^13 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 26))]
    n: Option<usize>,
}

/// The name of a kernel that takes shapes of type `S`.
type KernelFor<S> = fn() -> Kernel<(View<S>, View<Point>, ViewMut<u32>)>;

const ATTRIBUTES: [(&str, FunctionAttribute); 7] = [
    ("registers for a thread", FunctionAttribute::NumRegisters),
    ("static shared bytes", FunctionAttribute::SharedMemorySizeBytes),
    ("local bytes for a thread", FunctionAttribute::LocalSizeBytes),
    ("constant bytes", FunctionAttribute::ConstSizeBytes),
    ("most threads in a block", FunctionAttribute::MaxThreadsPerBlock),
    ("SM of its PTX", FunctionAttribute::PtxVersion),
    ("SM of its machine code", FunctionAttribute::BinaryVersion),
];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 18, 1 << 13));
    gpu.require_memory("--n", n, size_of::<Point>() + size_of::<u32>())?;
    let mut rng = harness::rng(1);
    let points: Vec<Point> = (0..n).map(|_| random_point(&mut rng)).collect();

    let circles = examine(gpu, kernels::in_circles, &points, report)?;
    let rectangles = examine(gpu, kernels::in_rectangles, &points, report)?;
    let triangles = examine(gpu, kernels::in_triangles, &points, report)?;

    let rows = ATTRIBUTES.iter().enumerate().map(|(row, &(name, _))| {
        [
            name.to_owned(),
            circles[row].to_string(),
            rectangles[row].to_string(),
            triangles[row].to_string(),
        ]
    });
    report.table(["attribute", "in_circles", "in_rectangles", "in_triangles"], rows);
    Ok(())
}

/// Runs one kernel, checks it, and gives its value for each of `ATTRIBUTES`.
fn examine<S: Element + Reference>(
    gpu: &Gpu,
    kernel: KernelFor<S>,
    points: &[Point],
    report: &mut Report,
) -> Result<Vec<i32>> {
    let name = kernel().name();
    let mut kernel = gpu.kernel(kernel)?;
    // On most GPUs, shared memory and the L1 cache divide the same on-chip memory. These kernels read
    // each global address once, so they need little cache. This is a hint, and changes no result.
    kernel.raw_mut().set_cache_config(CacheConfig::PreferShared)?;

    let mut rng = harness::rng(2);
    let shapes: Vec<S> = (0..SHAPES).map(|_| S::random(&mut rng)).collect();
    let device_shapes = DeviceBuffer::from_slice(&shapes)?;
    let device_points = DeviceBuffer::from_slice(points)?;
    let mut counts = harness::poisoned(points.len())?;

    let config = LaunchConfig::covering(points.len(), THREADS);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    kernel.run(config, &stream, (&device_shapes, &device_points, &mut counts))?;

    report.check_each(name, &counts.as_host_vec()?, |i| count_containing(&shapes, points[i]));
    // The size of its shared array shows which type a kernel was compiled for.
    let shared_bytes = kernel.raw().get_attribute(FunctionAttribute::SharedMemorySizeBytes)?;
    report.check_eq(format!("{name}, shared bytes"), shared_bytes as usize, size_of_val(&*shapes));

    let mut values = Vec::new();
    for (label, attribute) in ATTRIBUTES {
        let value = kernel.raw().get_attribute(attribute)?;
        report.tabulated(|report| {
            report.measure(format!("{name}: {label}"), value.into(), Unit::Count)
        });
        values.push(value);
    }
    Ok(values)
}
