//! Shows what an NPP filter reads at the edge of its region of interest (ROI).
//!
//! A call is told two rectangles: the region to work on, and the image that it lies in. The filter
//! reads real neighbours wherever the image has them, and repeats the nearest pixel only beyond the
//! image. So large pictures can be filtered in tiles that leave no seam. The last of the four ways here
//! gets that wrong on purpose.

mod reference;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use cuda_libraries::npp::{Comparison, Image, Npp};
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit};
use npp_trial::Grey;
use picture::OutputFolder;
use picture::flags::ColourInput;
use simt_host::texture::Pitched;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    input: ColourInput,

    /// The gradient from which a pixel is drawn as an edge
    #[arg(long, default_value_t = 32)]
    threshold: i16,

    /// Write each way's edges, and their differences from the first's, as PNG files into this folder
    #[arg(long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    /// The region is the whole image, so all four edges are repeated.
    Whole,
    /// The region lies inside a copy that has a border of its own, so NPP repeats nothing.
    Enlarged,
    /// Two regions of one image. Each has three repeated edges, and real pixels at the fourth.
    Halves,
    /// Each half is given as an image of its own, which hides the other from it.
    Apart,
}

const WAYS: [(Way, &str); 4] = [
    (Way::Whole, "whole"),
    (Way::Enlarged, "enlarged"),
    (Way::Halves, "halves"),
    (Way::Apart, "apart"),
];

/// What the device gave for one way and one axis.
struct Results {
    gradient: Vec<i16>,
    edges: Grey,
    /// Between these edges and the whole picture's.
    differences: Grey,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { input, threshold, output }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let grey = Grey::of(&input.picture(gpu, [512, 512], 13)?.grey());
    ensure!(grey.size[0] >= 2, "the picture has no halves\n  fix: give one at least 2 pixels wide");
    let inputs = Vec::from_iter(input.path().map(PathBuf::from));
    let mut folder =
        output.map(|path| OutputFolder::create("--output", &path, &inputs)).transpose()?;

    let npp = Npp::new(gpu)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let source = Pitched::new(grey.size, &grey.pixels)?;
    let whole = gradients(&npp, &source, Way::Whole, &stream)?;

    for (way, way_name) in WAYS {
        let gradients = gradients(&npp, &source, way, &stream)?;
        let mut differing = 0;
        for (axis, axis_name) in ["x", "y"].into_iter().enumerate() {
            let both = [&gradients[axis], &whole[axis]];
            let results = compare_edges(&npp, both, grey.size, threshold, &stream)?;
            let name = format!("{way_name}_{axis_name}");
            reference::Case { grey: &grey, way, axis, threshold }.check(report, &name, &results);
            differing += results.differences.pixels.iter().filter(|&&level| level > 0).count();

            if let Some(folder) = &mut folder {
                results.edges.picture()?.save("--output", &folder.claim(&name, "png"))?;
                let path = folder.claim(&format!("{name}_differences"), "png");
                results.differences.picture()?.save("--output", &path)?;
            }
        }
        report.measure(format!("{way_name}: pixels that differ"), differing as f64, Unit::Count);
    }
    Ok(())
}

/// Prewitt's gradient, along x and along y.
fn gradients(
    npp: &Npp,
    source: &Pitched<u8>,
    way: Way,
    stream: &Stream,
) -> Result<[DeviceBuffer<i16>; 2]> {
    let size @ [width, height] = source.size();
    let halves = [(0, [width / 2, height]), (width / 2, [width - width / 2, height])];
    let mut enlarged = npp_trial::poisoned([width + 2, height + 2])?;
    let mut x = simt_host::poisoned(width * height)?;
    let mut y = simt_host::poisoned(width * height)?;

    simt_host::scope(|scope| {
        let image = Image::of(source);
        let targets = [&mut x, &mut y].map(|gradient| Image::new(gradient, size).lend(scope));
        let parts = |left, half| targets.map(|target| target.region([left, 0], half));
        match way {
            Way::Whole => npp.prewitt(scope, image, targets, stream),
            Way::Enlarged => {
                let enlarged = Image::of_mut(&mut enlarged).lend(scope);
                npp.copy_with_border(scope, image, enlarged, [1, 1], stream)?;
                npp.prewitt(scope, enlarged.region([1, 1], size), targets, stream)
            }
            Way::Halves => halves.into_iter().try_for_each(|(left, half)| {
                npp.prewitt(scope, image.region([left, 0], half), parts(left, half), stream)
            }),
            Way::Apart => halves.into_iter().try_for_each(|(left, half)| {
                let pixels = scope.lend_read_only(source.elements());
                let alone = Image::new(pixels.slice(left..pixels.len()), half);
                npp.prewitt(scope, alone.with_pitch(source.pitch()), parts(left, half), stream)
            }),
        }
    })?;
    Ok([x, y])
}

/// Thresholds both gradients on the device, and finds where their edges differ.
fn compare_edges(
    npp: &Npp,
    [gradient, whole]: [&DeviceBuffer<i16>; 2],
    size: [usize; 2],
    threshold: i16,
    stream: &Stream,
) -> Result<Results> {
    let mut edges = npp_trial::poisoned(size)?;
    let mut whole_edges = npp_trial::poisoned(size)?;
    let mut differences = npp_trial::poisoned(size)?;
    simt_host::scope(|scope| {
        let is_steep = (Comparison::GreaterOrEqual, threshold);
        let both = [&mut edges, &mut whole_edges].map(|edges| Image::of_mut(edges).lend(scope));
        npp.compare(scope, Image::new(gradient, size), both[0], is_steep, stream)?;
        npp.compare(scope, Image::new(whole, size), both[1], is_steep, stream)?;
        npp.absolute_difference(scope, both, Image::of_mut(&mut differences), stream)
    })?;
    Ok(Results {
        gradient: gradient.as_host_vec()?,
        edges: Grey::download(&edges)?,
        differences: Grey::download(&differences)?,
    })
}
