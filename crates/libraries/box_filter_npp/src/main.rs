//! Blurs a picture with NPP, NVIDIA's library for image processing.
//!
//! A box filter gives each pixel the mean of a square around it, the mask. At the picture's edge a part
//! of the mask lies outside, and there NPP repeats the nearest pixel.

use std::process::ExitCode;

use cuda_libraries::npp::{Image, Mask, Npp};
use cust::prelude::*;
use harness::{Gpu, Report, Result, count};
use npp_trial::Grey;
use picture::flags::{Input, Output};
use simt_host::texture::Pitched;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    input: Input,

    /// The mask's width and height
    #[arg(long, default_value_t = 5, value_parser = count(1..=101usize))]
    mask: usize,

    #[command(flatten)]
    output: Output,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { input, mask: side, output }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let sharp = Grey::of(&input.picture(gpu, [512, 512], 1)?);

    // 1. Load NPP. If it is not installed, or if this is the CPU device, the error waives the sample.
    let npp = Npp::new(gpu)?;

    // 2. Upload the picture into pitched memory, where each row is padded to start at an aligned
    //    address. NPP takes the distance between two rows with each image, and calls it the step.
    let source = Pitched::new(sharp.size, &sharp.pixels)?;
    let mut target = npp_trial::poisoned(sharp.size)?;

    // 3. Queue the call in a scope, which waits for it at its end.
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mask = Mask::centred(side);
    simt_host::scope(|scope| {
        npp.box_filter(scope, Image::of(&source), Image::of_mut(&mut target), mask, &stream)
    })?;

    // 4. Download the result. NPP rounds each mean down, so the check can be exact.
    let blurred = Grey::download(&target)?;
    sharp.box_means(sharp.size, side, side / 2).check(report, "means", &blurred.pixels);
    output.write(report, &blurred.picture()?)
}
