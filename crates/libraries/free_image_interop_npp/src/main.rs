//! Hands a bitmap from an image library to NPP, and takes the result back.
//!
//! The library is the `image` crate, where NVIDIA's sample has FreeImage. It keeps rows end to end,
//! and the device keeps them a pitch apart, so both copies are two-dimensional. The filter in between
//! has no border handling, and so its result is smaller than its source.

use std::io::Cursor;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use cuda_libraries::npp::{Image, Mask, Npp};
use cust::prelude::*;
use harness::{Gpu, Report, Result};
use image::{GrayImage, ImageFormat};
use npp_trial::Grey;
use picture::flags::{Input, Output};
use simt_host::texture::Pitched;

/// The mask's width and height.
const SIDE: usize = 7;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { input, output }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let sharp = Grey::of(&input.picture(gpu, [512, 512], 1)?);
    let [width, height] = sharp.size;
    ensure!(
        width >= SIDE && height >= SIDE,
        "the picture is {width} × {height}, and the mask does not fit into it\n  fix: give a picture of at least {SIDE} × {SIDE}"
    );
    let npp = Npp::new(gpu)?;

    let blurred = blur(&npp, &bitmap(sharp.size, sharp.pixels.clone())?)?;

    check(report, &sharp, &blurred)?;
    let blurred = Grey { size: sides(&blurred), pixels: blurred.into_raw() };
    output.write(report, &blurred.picture()?)
}

/// A function that a program built on `image` could call: a bitmap goes in, and one comes out.
fn blur(npp: &Npp, sharp: &GrayImage) -> Result<GrayImage> {
    let source = Pitched::new(sides(sharp), sharp.as_raw())?;

    // With its anchor at the top left, the mask reaches right and down. The last six columns and rows
    // have no room for it. The C call would read past them, and the wrapper refuses to.
    let mask = Mask { size: [SIDE; 2], anchor: [0, 0] };
    let size = source.size().map(|side| side - (SIDE - 1));
    let mut target = npp_trial::poisoned(size)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    simt_host::scope(|scope| {
        let inside = Image::of(&source).region([0, 0], size);
        npp.box_filter_inside(scope, inside, Image::of_mut(&mut target), mask, &stream)
    })?;
    bitmap(size, target.to_vec()?)
}

fn bitmap([width, height]: [usize; 2], pixels: Vec<u8>) -> Result<GrayImage> {
    GrayImage::from_raw(width as u32, height as u32, pixels)
        .context("the pixels do not fill the size")
}

fn sides(bitmap: &GrayImage) -> [usize; 2] {
    [bitmap.width() as usize, bitmap.height() as usize]
}

/// Checks the bitmap, and what the library reads back from a file that it has written it to.
fn check(report: &mut Report, sharp: &Grey, blurred: &GrayImage) -> Result<()> {
    let means = sharp.box_means(sharp.size.map(|side| side + 1 - SIDE), SIDE, 0);
    means.check(report, "means", blurred);

    let mut file = Cursor::new(Vec::new());
    blurred.write_to(&mut file, ImageFormat::Png)?;
    let read_back = image::load_from_memory(file.get_ref())?.into_luma8();
    means.check(report, "means from a PNG file", &read_back);
    Ok(())
}

#[test]
fn the_checks_notice_one_level() {
    let ramp = Grey::from_fn([9, 8], |x, y| (x + 10 * y) as u8);
    let means = [33, 34, 35, 43, 44, 45];
    harness::testing::checks_notice(
        &means,
        |level| level - 1,
        |report, pixels| {
            check(report, &ramp, &bitmap([3, 2], pixels.to_vec()).unwrap()).unwrap();
        },
    );
}
