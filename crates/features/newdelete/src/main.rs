//! `Box`, `Vec` and `dyn Trait` in kernels: Rust's counterpart of `new`, `delete` and virtual functions.
//!
//! Shapes live on the device heap across three launches, and the host holds only their handles. In the
//! output, see the picture that they make, and that every object is dropped by the last launch
//! and none earlier.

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
    let heap = simt_host::raise_limit(ResourceLimit::MallocHeapSize, args.shapes * 2048)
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
    let per_shape = LaunchConfig::covering(shapes.len(), 64);
    let per_pixel = LaunchConfig::covering(picture.len(), 128);

    // `paint` and `destroy` follow the pointers in `shapes`, so they have no safe launch.
    simt_host::scope(|scope| {
        let shapes = scope.lend(&mut shapes);
        scope.launch(&create, per_shape, stream, (&on_device, &mut census, shapes))?;
        // SAFETY: `create` fills every handle first, and the buffers outlive the scope, which waits for
        // this stream.
        unsafe { paint.launch(per_pixel, stream, (shapes, &mut picture))? };
        Ok(())
    })?;
    let picture = picture.as_host_vec()?;
    let before = census.as_host_vec()?;

    // SAFETY: the handles are `create`'s and are used no more, and the launch is one-dimensional.
    // `shapes`, and `census`, which the objects write as they are dropped, outlive the wait below.
    unsafe { destroy.launch(per_shape, stream, (&shapes,))? };
    stream.synchronize()?;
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
    let names = ["a petabyte", "twice the heap", "a kilobyte"];
    let requests = [10usize.pow(15), 2 * heap, 1000];
    let on_device = DeviceBuffer::from_slice(&requests)?;
    let mut granted = harness::poisoned(requests.len())?;
    reserve.run(LaunchConfig::new(1, 1), stream, (&on_device, &mut granted))?;
    let granted = granted.as_host_vec()?;

    // The CPU device's `Vec` is the host's, and is not held to the heap's size. So the middle request
    // may go either way.
    let allowed = [0..=0, 0..=1, 1..=1];
    let verdicts = granted.iter().zip(allowed).map(|(answer, allowed)| {
        if allowed.contains(answer) {
            Ok(())
        } else {
            Err(format!("is {answer}, not in {allowed:?}"))
        }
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

/// The reference. It goes by distances from the centre, and uses no objects and no edges.
fn covers(&Recipe { kind, centre: [x, y], radius }: &Recipe, pixel: usize) -> bool {
    let across = x.abs_diff((pixel % WIDTH) as i32);
    let down = y.abs_diff((pixel / WIDTH * 2) as i32);
    let euclidean = f64::from(across * across + down * down).sqrt();
    let manhattan = f64::from(across + down);
    match kind {
        DISC => euclidean <= radius.into(),
        DIAMOND => manhattan <= radius.into(),
        _ => manhattan <= radius.into() && euclidean > (radius / 2).into(),
    }
}
