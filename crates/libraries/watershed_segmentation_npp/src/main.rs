//! Divides pictures into segments with NPP's watershed.
//!
//! Take the grey levels as heights, and let rain fall. The pixels that drain into the same hollow are one
//! segment, a basin. NPP works in place, and gives each pixel the level at the bottom of its basin.

mod check;

use std::process::ExitCode;

use cuda_libraries::npp::{Boundaries, Connectivity, Image, Npp, Watershed};
use cust::prelude::*;
use harness::{Gpu, Report, Result};
use npp_trial::{Grey, Grid, Pictures, Sources};
use picture::{ColourPicture, Picture};
use simt_host::texture::Pitched;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    pictures: Pictures,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { pictures }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let sources = pictures.read(gpu, 48, || generate(gpu.default_size([512, 512], [32, 32])))?;
    let mut folder = pictures.folder()?;
    let npp = Npp::new(gpu)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    for (name, heights) in &sources {
        let size = heights.size;

        // 1. The segments, and a label for each pixel that tells them apart.
        let (segments, mut labels) = segment(&npp, heights, Boundaries::None, &stream)?;
        let sparse = Grid { size, pixels: labels.as_host_vec()? };
        check::segments(report, name, heights, &sparse, &segments);

        // 2. Those labels have gaps. Compressed, they can index a table with a row for each segment.
        let image = Image::new(&mut labels, size);
        let highest = simt_host::scope(|scope| npp.compress(scope, image, &stream))?;
        let compressed = Grid { size, pixels: labels.as_host_vec()? };
        npp_trial::check_compressed(report, name, &sparse, &compressed.pixels, highest);

        // 3. The boundaries on their own, and drawn over the segments.
        let (boundaries, _) = segment(&npp, heights, Boundaries::Only, &stream)?;
        let (outlined, _) = segment(&npp, heights, Boundaries::Contrasting, &stream)?;
        check::boundaries(report, name, &segments, &boundaries.pixels, &outlined.pixels);

        if let Some(folder) = &mut folder {
            let mut path = |what| folder.claim(&format!("{name}_{what}"), "png");
            segments.picture()?.save("--output", &path("segments"))?;
            compressed.coloured().save("--output", &path("labels"))?;
            boundaries.picture()?.save("--output", &path("boundaries"))?;
            outlined.picture()?.save("--output", &path("outlined"))?;
        }
    }
    Ok(())
}

/// The segmented picture and its labels. The call overwrites its image, so each gets a new upload.
fn segment(
    npp: &Npp,
    heights: &Grey,
    boundaries: Boundaries,
    stream: &Stream,
) -> Result<(Grey, DeviceBuffer<u32>)> {
    let mut image = Pitched::new(heights.size, &heights.pixels)?;
    let mut labels = simt_host::poisoned(heights.pixels.len())?;
    simt_host::scope(|scope| {
        let labels = Image::new(&mut labels, heights.size);
        let watershed = Watershed { connectivity: Connectivity::Eight, boundaries, labels };
        npp.watershed(scope, Image::of_mut(&mut image), watershed, stream)
    })?;
    Ok((Grey::download(&image)?, labels))
}

fn generate(size: [usize; 2]) -> Sources {
    vec![
        ("craters".into(), craters(size)),
        ("card".into(), Grey::of(&Picture::test_card(size))),
        ("landscape".into(), Grey::of(&ColourPicture::test_scene(size).grey())),
    ]
}

/// A cone-shaped hollow in each square of 64 pixels, off its centre and with a depth of its own.
fn craters(size @ [width, height]: [usize; 2]) -> Grey {
    let mut hollows = Vec::new();
    for row in 0..height.div_ceil(64) as isize {
        for column in 0..width.div_ceil(64) as isize {
            let jitter = |factor: isize| (column * 31 + row * 17 + factor).pow(2) * factor % 37;
            hollows.push((64 * column + 14 + jitter(3), 64 * row + 14 + jitter(5), jitter(7)));
        }
    }
    Grey::from_fn(size, |x, y| {
        let height_over = |&(centre_x, centre_y, bottom): &(isize, isize, isize)| {
            bottom + (9 * ((x - centre_x).pow(2) + (y - centre_y).pow(2))).isqrt()
        };
        hollows.iter().map(height_over).fold(255, isize::min) as u8
    })
}
