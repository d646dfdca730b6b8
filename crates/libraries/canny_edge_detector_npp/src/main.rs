//! Finds a picture's edges with NPP's Canny detector.
//!
//! It takes the gradient, thins that to its ridges, and keeps the ridges that are steep enough. The
//! images between those steps live in scratch memory. NPP does not allocate it: the caller asks how
//! much is needed, and can use one buffer for any number of calls.

mod reference;

use std::process::ExitCode;

use anyhow::ensure;
use cuda_libraries::npp::{Canny, Image, Npp};
use cust::prelude::*;
use harness::{Gpu, Report, Result};
use npp_trial::Grey;
use picture::flags::{ColourInput, Output};
use simt_host::texture::Pitched;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    input: ColourInput,

    /// The gradient that a weak edge reaches. A step of one grey level has 4
    #[arg(long, default_value_t = 72, value_parser = clap::value_parser!(i16).range(1..))]
    low: i16,

    /// The gradient that a strong edge reaches
    #[arg(long, default_value_t = 256, value_parser = clap::value_parser!(i16).range(1..))]
    high: i16,

    #[command(flatten)]
    output: Output,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { input, low, high, output }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    ensure!(
        low <= high,
        "--low is {low}, which is above --high\n  fix: give --high at least {low}"
    );
    let given = Grey::of(&input.picture(gpu, [512, 512], 11)?.grey());

    // NPP 13.0 treats weak edges in another way if the width is odd. Repeating the last column avoids that.
    let [width, height] = given.size;
    let grey = Grey::from_fn([width.next_multiple_of(2), height], |x, y| given.at(x, y));
    let npp = Npp::new(gpu)?;

    let mut scratch = DeviceBuffer::<u8>::zeroed(npp.canny_scratch_bytes(grey.size)?)?;
    let source = Pitched::new(grey.size, &grey.pixels)?;
    let mut target = npp_trial::poisoned(grey.size)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    simt_host::scope(|scope| {
        let canny = Canny { low, high, scratch: &mut scratch };
        npp.canny(scope, Image::of(&source), Image::of_mut(&mut target), canny, &stream)
    })?;

    let edges = Grey::download(&target)?;
    reference::check(report, &grey, [low, high], &edges.pixels);
    let cropped = Grey::from_fn(given.size, |x, y| edges.at(x, y));
    output.write(report, &cropped.picture()?)
}
