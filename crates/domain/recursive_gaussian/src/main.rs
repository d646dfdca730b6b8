//! A Gaussian blur that takes the same time at any width, drawn through a pixel buffer.
//!
//! A recursive filter feeds its results back in, so a few multiplications reach any distance. It suits a
//! GPU only down the columns, so the rows get their turn as the columns of the transposed picture.

mod reference;
mod response;
mod settings;

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use filter_pixels::colour::Pixel;
use filter_trial::{Easel, MappedBuffer, Scene, Setup};
use harness::{Gpu, Report, Result};
use response::Response;
use settings::{Edge, Settings};
use simt::simd::U8x4;
use simt::{View2d, View3d, ViewMut2d, ViewMut3d};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reference: filter_trial::Reference,
    #[command(flatten)]
    flags: filter_trial::Flags,
}

const SETUP: Setup = Setup {
    title: "recursive_gaussian",
    keys: settings::KEYS,
    scene: Scene::RoseWindow,
    bytes_per_pixel: 80,
};

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let flags = args.flags.with(&args.reference);
    let (picture, viewer) = flags.open(gpu, SETUP)?;
    let size = picture.size();
    let pixels: Vec<Pixel> = picture.pixels().iter().copied().map(U8x4).collect();
    let input = DeviceBuffer::from_slice(&pixels)?;

    let mut easel = Easel::new(viewer, &picture, &flags)?;
    let mut settings = args.settings;
    loop {
        let mut mapped = easel.pixels().map()?;
        filter(gpu, &input, size, settings, &mut mapped)?;
        mapped.unmap()?;
        if easel.show(&mut settings, Settings::press)?.is_break() {
            break;
        }
    }
    let result = easel.finish(report)?;
    reference::check(report, "the pixel buffer", &picture, settings, &result);
    check_impulse_response(gpu, report)?;
    args.reference.check(report, &result)?;

    if flags.benchmark {
        let blur = Settings { order: 0, order_down: 0, simple: false, ..settings };
        for (name, settings) in [
            ("a blur", blur),
            ("a blur of sigma 64", Settings { sigma: 64.0, ..blur }),
            ("first derivatives", Settings { order: 1, order_down: 1, ..blur }),
            ("second derivatives", Settings { order: 2, order_down: 2, ..blur }),
            ("the simple filter", Settings { simple: true, ..blur }),
        ] {
            let result = filter_trial::benchmark(gpu, report, name, size, |output| {
                filter(gpu, &input, size, settings, output)
            })?;
            reference::check(report, name, &picture, settings, &result);
        }
    }
    Ok(())
}

/// Filters `input` into `output`, and gives the time of all six launches.
fn filter(
    gpu: &Gpu,
    input: &DeviceBuffer<Pixel>,
    size @ [width, height]: [usize; 2],
    settings: Settings,
    output: &mut MappedBuffer<'_, Pixel>,
) -> Result<Duration> {
    let split = gpu.kernel(kernels::split)?;
    let filter_columns = gpu.kernel(kernels::filter_columns)?;
    let transpose = gpu.kernel(kernels::transpose)?;
    let paint = gpu.kernel(kernels::paint)?;

    let [across, down] = settings.responses().map(|it| it.filter(settings.edge == Edge::Clamp));
    let (contrast, zero) = settings.contrast_and_zero();
    let upright = [width, height, 3];
    let turned = [height, width, 3];
    let mut planes = harness::poisoned::<f32>(3 * input.len())?;
    let mut filtered = harness::poisoned::<f32>(3 * input.len())?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let planes = scope.lend(&mut planes);
        let filtered = scope.lend(&mut filtered);
        timer.time(|| {
            // 1. Take the channels apart.
            let arguments = (View2d::args(input, size), ViewMut3d::args(planes, upright));
            scope.launch(&split, picture::tiles(size), &stream, arguments)?;

            // 2. Filter the columns and transpose, twice. The second time, the columns are the rows.
            for (filter, from, to) in [(down, upright, turned), (across, turned, upright)] {
                let config = kernels::column_launch(from, settings.threads);
                let arguments =
                    (View3d::args(planes, from), filter, ViewMut3d::args(filtered, from));
                scope.launch(&filter_columns, config, &stream, arguments)?;

                let arguments = (View3d::args(filtered, from), ViewMut3d::args(planes, to));
                scope.launch(&transpose, kernels::transpose_launch(from), &stream, arguments)?;
            }

            // 3. Put the channels together in the pixel buffer.
            let pixels = ViewMut2d::args(output, size);
            let arguments = (View3d::args(planes, upright), contrast, zero, pixels);
            scope.launch(&paint, picture::tiles(size), &stream, arguments)
        })
    })?;
    Ok(timer.median()?)
}

/// Blurs a column with one bright pixel. Deriche's filter is within a tenth of a Gaussian's peak.
fn check_impulse_response(gpu: &Gpu, report: &mut Report) -> Result<()> {
    const SIGMA: f64 = 8.0;
    const MIDDLE: usize = 40;
    let mut impulse = [0.0f32; 2 * MIDDLE + 1];
    impulse[MIDDLE] = 1.0;
    let size = [1, impulse.len(), 1];
    let input = DeviceBuffer::from_slice(&impulse)?;
    let mut output = harness::poisoned::<f32>(impulse.len())?;

    let filter = Response::deriche(SIGMA, 0).filter(false);
    let arguments = (View3d::args(&input, size), filter, ViewMut3d::args(&mut output, size));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    gpu.kernel(kernels::filter_columns)?.run(
        kernels::column_launch(size, 1),
        &stream,
        arguments,
    )?;

    let peak = 1.0 / (SIGMA * std::f64::consts::TAU.sqrt());
    report.check_each_close("an impulse becomes a Gaussian", &output.as_host_vec()?, |y| {
        (peak * (-0.5 * (y.abs_diff(MIDDLE) as f64 / SIGMA).powi(2)).exp(), 0.1 * peak)
    });
    Ok(())
}
