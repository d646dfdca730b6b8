//! Optical flow: how far each pixel has moved from one frame to the next.
//!
//! Horn and Schunck look for the smoothest flow that keeps each point's brightness. Their equations
//! hold only for moves of about a pixel, so the flow is found on a pyramid of ever smaller frames, from
//! coarse to fine. Nearly all the time goes into thousands of short Jacobi steps. In the output, see
//! what it saves to take several in each launch.

mod files;
mod frames;
mod pyramid;
mod reference;
mod solver;

use std::process::ExitCode;

use harness::{Gpu, OutputFile, Report, Result, Unit, count, number};
use picture::ColourPicture;
use solver::{Jacobi, Settings};

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    source: frames::Source,

    /// The most levels of the pyramid. Each doubles the longest move that can be found [default: 5]
    #[arg(long, value_parser = count(1..=16usize))]
    levels: Option<usize>,

    /// How often each level warps the second frame and solves again [default: 3]
    #[arg(long, value_parser = count(1..=100u32))]
    warps: Option<u32>,

    /// Jacobi steps in each solution [default: 500, or 60 on the CPU device]
    #[arg(long, value_parser = count(1..=100_000u32))]
    iterations: Option<u32>,

    /// The weight of smoothness, for brightness from 0 to 1. Less gives sharper edges [default: 0.2]
    #[arg(long, value_parser = number(1e-4..=1e4f32))]
    alpha: Option<f32>,

    /// Write the flow as a Middlebury .flo file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(&["flo"]))]
    flo: Option<OutputFile>,

    /// Draw the flow, with hue for direction and saturation for length: a .png, .jpg, .ppm or .bmp file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(ColourPicture::EXTENSIONS))]
    output: Option<OutputFile>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let frames = args.source.frames(gpu)?;
    let size = frames[0].size();
    let settings = Settings {
        warps: args.warps.unwrap_or(3),
        iterations: args.iterations.unwrap_or(gpu.default_size(500, 60)),
        alpha: args.alpha.unwrap_or(0.2),
    };
    let mut pyramid = pyramid::build(gpu, &frames, args.levels.unwrap_or(5))?;

    let time = solver::solve(gpu, &mut pyramid, settings, Jacobi::OneStepPerLaunch)?;
    report.time("one step in a launch", time);
    let verdicts = reference::check_stages(report, &pyramid, settings)?;
    let flow = pyramid[0].flow.as_host_vec()?;

    let time = solver::solve(gpu, &mut pyramid, settings, Jacobi::SeveralStepsPerLaunch)?;
    report.time("several steps in a launch", time);
    reference::check_same(report, &pyramid[0].flow.as_host_vec()?, &flow, verdicts);

    if args.source.is_generated() {
        // Other settings are free to do badly.
        let is_tuned = args.levels.is_some()
            || args.warps.or(args.iterations).is_some()
            || args.alpha.is_some();
        frames::compare_with_truth(report, size, &flow, !is_tuned && args.source.is_default());
    }
    report.measure("levels", pyramid.len() as f64, Unit::Count);

    if let Some(path) = &args.flo {
        harness::write_file("--flo", path, files::flo(size, &flow))?;
        report.show(format!("wrote {}", path.display()));
    }
    if let Some(path) = &args.output {
        let (drawing, longest) = files::in_colour(size, &flow);
        drawing.save("--output", path)?;
        report.show(format!("wrote {}, where full colour is {longest:.2} pixels", path.display()));
    }
    Ok(())
}
