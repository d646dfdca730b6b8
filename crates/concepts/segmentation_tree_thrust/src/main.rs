//! Splits a picture into segments at every scale, from a few pixels each to the whole.
//!
//! Each round of Borůvka's algorithm merges every segment with its most similar neighbour, so the
//! levels form a tree. There is no clever kernel here. The work is done by a sort, a scan and two
//! reductions by key, for which NVIDIA's sample calls Thrust and this one `simt_algorithms`.

mod boruvka;
mod mosaic;
mod output;
mod reference;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use boruvka::{BYTES_PER_PIXEL, Boruvka};
use harness::{Gpu, Report, Result, Unit, count};
use mosaic::Mosaic;
use picture::ColourPicture;

/// Each pixel has two links, whose numbers must fit in 32 bits.
const MOST_PIXELS: usize = 1 << 30;

#[derive(clap::Args)]
struct Args {
    /// A PNG, JPEG, PPM or BMP file to segment [default: a generated mosaic]
    #[arg(long, visible_alias = "file", value_name = "FILE", conflicts_with_all = ["width", "height"])]
    input: Option<PathBuf>,

    /// The mosaic's width [default: 1280, or 96 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    width: Option<usize>,

    /// The mosaic's height [default: 960, or 72 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    height: Option<usize>,

    #[command(flatten)]
    output: output::Flags,
}

/// What Borůvka's algorithm makes of a picture.
struct Tree {
    /// After each round, each pixel's segment. A level's segments are numbered from 0.
    levels: Vec<Vec<u32>>,
    /// For each link between two pixels, 1 if it is in the minimum spanning tree, and 0 if not.
    in_tree: Vec<u8>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let bytes = |[width, height]: [usize; 2]| BYTES_PER_PIXEL * width * height;
    let (picture, mosaic) = if let Some(path) = &args.input {
        let picture = ColourPicture::open("--input", path)?;
        let [width, height] = picture.size();
        ensure!(
            width * height <= MOST_PIXELS,
            "--input has over 2^30 pixels\n  fix: scale it down"
        );
        gpu.require_memory_for([("--input's width", width), ("--input's height", height)], bytes)?;
        (picture, None)
    } else {
        let width = args.width.unwrap_or(gpu.default_size(1280, 96));
        let height = args.height.unwrap_or(gpu.default_size(960, 72));
        gpu.require_memory_for([("--width", width), ("--height", height)], bytes)?;
        let mosaic = Mosaic { size: [width, height] };
        (mosaic.picture()?, Some(mosaic))
    };

    let mut boruvka = Boruvka::new(gpu, &picture)?;
    // The first run loads the kernels and allocates the algorithms' scratch memory.
    for _ in 0..gpu.default_size(1, 0) {
        boruvka.build()?;
    }
    let (tree, time) = boruvka.build()?;
    report.time("time", time);
    report.measure("levels", tree.levels.len() as f64, Unit::Count);

    let links = reference::links(&picture);
    reference::check_levels(report, &links, &tree);
    reference::check_spanning_tree(report, &links, &tree);
    if let Some(mosaic) = mosaic {
        mosaic.check(report, &links, &tree);
    }

    let counts: Vec<_> = tree.levels.iter().map(|level| segments(level).to_string()).collect();
    report.show(format!("segments: {} pixels → {}", picture.pixels().len(), counts.join(" → ")));
    args.output.write(report, &picture, &tree, args.input.as_deref())
}

fn segments(labels: &[u32]) -> usize {
    labels.iter().max().map_or(0, |&last| last as usize + 1)
}
