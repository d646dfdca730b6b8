//! What JPEG does to a picture: the discrete cosine transform (DCT) of each 8 × 8 block, quantisation,
//! and the inverse transform.
//!
//! Three forms take a kernel for each of those stages, and the fourth fuses them. In the output, see
//! that all four give the same quality, and compare their times.

mod launches;
mod plane;
mod reference;
mod table;

use std::process::ExitCode;
use std::time::Duration;

use harness::{Gpu, Report, Result, Unit, count};
use kernels::{factorised, quantise};
use picture::flags;
use plane::Plane;
use reference::Direction::{self, Forward, Inverse};
use table::Table;

#[derive(clap::Args)]
struct Args {
    /// JPEG's quality. The lower it is, the longer the steps that coefficients are rounded to
    #[arg(long, default_value_t = 50, value_parser = count(1..=100u32))]
    quality: u32,

    #[command(flatten)]
    input: flags::ColourInput,
    #[command(flatten)]
    output: flags::Output,
}

/// What one form makes of the picture.
struct Outcome {
    name: &'static str,
    pixels: Plane<u8>,
    time: Duration,
}

/// One direction of a transform in `f32`. It gives the result and its time.
type Transform = fn(&Gpu, &Plane<f32>, Direction) -> Result<(Plane<f32>, Duration)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let picture = args.input.picture(gpu, gpu.default_size([2048, 2048], [160, 120]), 48)?.grey();
    let size @ [width, height] = picture.size();
    let pixels = Plane::in_whole_blocks(&picture);
    let table = Table::for_quality(args.quality);
    report.show(format!("{width} × {height} pixels in grey, at quality {}", args.quality));

    let factorised_floats: Transform =
        |gpu, input, direction| launches::factorised(gpu, factorised::<f32>, input, direction);
    let matrix = in_floats(gpu, report, "matrix product", launches::by_matrix, &pixels, table)?;
    let floats = in_floats(gpu, report, "factorised", factorised_floats, &pixels, table)?;
    let fixed = in_fixed_point(gpu, report, "fixed point", &pixels, table)?;

    // Each stage of the factorised form has been checked, and the fused one does the same arithmetic.
    let (decoded, time) = launches::round_trip(gpu, &pixels, table)?;
    report.check_each("fused", &decoded.values, |pixel| floats.pixels.values[pixel]);
    let fused = Outcome { name: "fused", pixels: decoded, time };

    let mut rows = Vec::new();
    for Outcome { name, pixels: decoded, time } in [&matrix, &floats, &fixed, &fused] {
        let psnr = pixels.psnr(decoded, size);
        let speedup = matrix.time.div_duration_f64(*time);
        report.tabulated(|report| {
            report.time(*name, *time);
            report.measure(format!("{name} speedup"), speedup, Unit::Ratio);
        });
        let milliseconds = format!("{:8.3}", time.as_secs_f64() * 1e3);
        rows.push([
            name.to_string(),
            milliseconds,
            format!("{speedup:7.1}"),
            format!("{psnr:8.2}"),
        ]);
    }
    report.table(["form", "      ms", "speedup", "PSNR, dB"], rows);
    args.output.write(report, &fused.pixels.cropped(size)?)
}

/// Each stage is checked on what the device gave the stage before. A coefficient halfway between two
/// multiples may be rounded either way, and so one reference for all three would not do.
fn in_floats(
    gpu: &Gpu,
    report: &mut Report,
    name: &'static str,
    transform: Transform,
    pixels: &Plane<u8>,
    table: Table,
) -> Result<Outcome> {
    let levels = pixels.map(plane::to_float);
    let (coefficients, forward_time) = transform(gpu, &levels, Forward)?;
    let (quantised, quantise_time) =
        launches::quantise(gpu, quantise::<f32>, &coefficients, table)?;
    let (decoded, inverse_time) = transform(gpu, &quantised, Inverse)?;

    reference::check_floats(report, &format!("{name}, DCT"), &levels, Forward, &coefficients);
    table.check_floats(report, &format!("{name}, quantised"), &coefficients, &quantised);
    reference::check_floats(report, &format!("{name}, inverse"), &quantised, Inverse, &decoded);
    let time = forward_time + quantise_time + inverse_time;
    Ok(Outcome { name, pixels: decoded.map(plane::from_float), time })
}

/// Integers leave no doubt, so here every bit of every stage must be as the host has it.
fn in_fixed_point(
    gpu: &Gpu,
    report: &mut Report,
    name: &'static str,
    pixels: &Plane<u8>,
    table: Table,
) -> Result<Outcome> {
    let levels = pixels.map(plane::to_fixed);
    let (coefficients, forward_time) =
        launches::factorised(gpu, factorised::<i16>, &levels, Forward)?;
    let (quantised, quantise_time) =
        launches::quantise(gpu, quantise::<i16>, &coefficients, table)?;
    let (decoded, inverse_time) =
        launches::factorised(gpu, factorised::<i16>, &quantised, Inverse)?;

    let expected = reference::in_fixed_point(&levels, Forward);
    report.check_each(format!("{name}, DCT"), &coefficients.values, |i| expected.values[i]);
    let expected = table.quantise_fixed(&expected);
    report.check_each(format!("{name}, quantised"), &quantised.values, |i| expected.values[i]);
    let expected = reference::in_fixed_point(&expected, Inverse);
    report.check_each(format!("{name}, inverse"), &decoded.values, |i| expected.values[i]);
    let time = forward_time + quantise_time + inverse_time;
    Ok(Outcome { name, pixels: decoded.map(plane::from_fixed), time })
}
