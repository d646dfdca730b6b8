//! `Box`, `Vec` and `dyn Trait` in kernels: Rust's counterpart of `new`, `delete` and virtual functions.
//!
//! Shapes live on the device heap across three launches, and the host holds only their handles. In the
//! output, see the picture that they make, and that every object is dropped, but not before its time.

use std::process::ExitCode;

use anyhow::Context as _;
use cust::context::ResourceLimit;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{DIAMOND, DISC, NUT, Recipe, WIDTH};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Shapes to make
    #[arg(long, default_value_t = 4, value_parser = count(1..=10_000usize))]
    shapes: usize,
}

/// The rows of the picture.
const HEIGHT: usize = 18;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // The heap is set aside once, before the first launch. A shape is at most four small allocations,
    // and the allocator needs room for its own records.
    let heap = harness::raise_limit(ResourceLimit::MallocHeapSize, args.shapes * 2048)
        .with_context(|| format!("making room for --shapes {}", args.shapes))?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    paint_shapes(gpu, &stream, &recipes(args.shapes), report)?;
    outgrow_the_heap(gpu, &stream, heap, report)
}

fn paint_shapes(gpu: &Gpu, stream: &Stream, recipes: &[Recipe], report: &mut Report) -> Result<()> {
    let create = gpu.kernel(kernels::create)?;
    let paint = gpu.kernel(kernels::paint)?;
    let destroy = gpu.kernel(kernels::destroy)?;

    let on_device = DeviceBuffer::from_slice(recipes)?;
    let mut census = DeviceBuffer::from_slice(&[0, 0])?;
    let mut shapes = harness::poisoned(recipes.len())?;
    let mut picture = harness::poisoned(WIDTH * HEIGHT)?;
    let (per_shape, per_pixel) =
        (LaunchConfig::covering(shapes.len(), 64), LaunchConfig::covering(picture.len(), 128));

    // SAFETY: the buffers outlive the downloads below, and `paint` starts when `create` has ended.
    unsafe {
        create.launch(per_shape, stream, (&on_device, &mut census, &mut shapes))?;
        paint.launch(per_pixel, stream, (&shapes, &mut picture))?;
    }
    let (picture, before) = (picture.as_host_vec()?, census.as_host_vec()?);
    // SAFETY: the handles are used no more. `census`, which the objects write as they are dropped,
    // lives until its download has waited for this.
    unsafe { destroy.launch(per_shape, stream, (&shapes,))? };
    let after = census.as_host_vec()?;

    let objects = recipes.iter().map(|recipe| if recipe.kind == NUT { 3 } else { 1 }).sum();
    report.check_each("shapes over each pixel", &picture, |pixel| {
        recipes.iter().filter(|recipe| covers(recipe, pixel)).count() as u32
    });
    report.check_eq("made and dropped, after paint", before, vec![objects, 0]);
    report.check_eq("made and dropped, after destroy", after, vec![objects, objects]);

    let shade = |&layers: &u32| ['.', 'o', '#', '@'][layers.min(3) as usize];
    let rows: Vec<String> =
        picture.chunks(WIDTH).map(|row| row.iter().map(shade).collect()).collect();
    report.show(rows.join("\n"));
    Ok(())
}

fn outgrow_the_heap(gpu: &Gpu, stream: &Stream, heap: usize, report: &mut Report) -> Result<()> {
    let reserve = gpu.kernel(kernels::reserve)?;
    let (names, requests) =
        (["a petabyte", "twice the heap", "a kilobyte"], [10usize.pow(15), 2 * heap, 1000]);
    let on_device = DeviceBuffer::from_slice(&requests)?;
    let mut granted = harness::poisoned(requests.len())?;
    // SAFETY: both buffers outlive the download, which waits for the kernel.
    unsafe { reserve.launch(LaunchConfig::new(1, 1), stream, (&on_device, &mut granted))? };
    let granted = granted.as_host_vec()?;

    // The CPU device's `Vec` is the host's, and is not held to the heap's size. So the middle request
    // may go either way.
    let allowed = [0..=0, 0..=1, 1..=1];
    let verdicts = granted.iter().zip(allowed).map(|(answer, allowed)| {
        allowed
            .contains(answer)
            .then_some(())
            .ok_or_else(|| format!("is {answer}, not in {allowed:?}"))
    });
    report.check_all("carrying on after a refusal", verdicts);
    let answers =
        granted.iter().map(|&answer| if answer == 1 { "granted" } else { "refused" }.to_owned());
    report.facts("try_reserve", names.into_iter().zip(answers));
    Ok(())
}

/// The three kinds in turn, from left to right.
fn recipes(count: usize) -> Vec<Recipe> {
    let mut rng = harness::rng(1);
    let recipe = |i: usize| Recipe {
        kind: [NUT, DISC, DIAMOND][i % 3],
        centre: [
            (4 + (2 * i + 1) * (WIDTH - 8) / (2 * count)) as i32,
            rng.random_range(12..2 * HEIGHT as i32 - 12),
        ],
        radius: rng.random_range(9..13),
    };
    (0..count).map(recipe).collect()
}

/// Judges by distances from the centre, with no objects and no edges.
fn covers(&Recipe { kind, centre: [x, y], radius }: &Recipe, pixel: usize) -> bool {
    let (across, down) =
        (x.abs_diff((pixel % WIDTH) as i32), y.abs_diff((pixel / WIDTH * 2) as i32));
    let (straight, by_grid) =
        (f64::from(across * across + down * down).sqrt(), f64::from(across + down));
    match kind {
        DISC => straight <= radius.into(),
        DIAMOND => by_grid <= radius.into(),
        _ => by_grid <= radius.into() && straight > (radius / 2).into(),
    }
}
