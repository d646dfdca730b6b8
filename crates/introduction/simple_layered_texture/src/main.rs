//! Holds a stack of pictures in one layered texture, and draws a contact sheet of them in one launch.
//!
//! Every other layer is a negative, so any blending between neighbours would turn them grey. None
//! does: each thumbnail is checked against a flat texture that holds its own layer and nothing else.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, Report, Result, count};
use picture::{Model, Picture, flags};
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};

#[derive(clap::Args)]
struct Args {
    /// Pictures in the stack
    #[arg(long, default_value_t = 12, value_parser = count(1..=2048usize))]
    layers: usize,

    /// Pixels along a thumbnail's longer side [default: 300, or 75 on the CPU device]
    #[arg(long, value_name = "PIXELS", value_parser = count(1..=1024usize))]
    thumbnail: Option<usize>,

    #[command(flatten)]
    input: flags::Input,
    #[command(flatten)]
    output: flags::Output,
    #[command(flatten)]
    regression: flags::Regression,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let picture = args.input.picture(gpu, gpu.default_size([512, 384], [128, 96]), 1)?;
    let size @ [width, height] = picture.size();
    let layers = args.layers;
    let longer = args.thumbnail.unwrap_or(gpu.default_size(300, 75));
    let shrunk = |longer: usize| size.map(|side| (side * longer).div_ceil(width.max(height)));
    let thumbnail @ [across, down] = shrunk(longer);
    // Count two thumbnails for each layer, which covers the spare places in the sheet's last row.
    gpu.require_memory_for([("--layers", layers), ("--thumbnail", longer)], |[layers, longer]| {
        let [across, down] = shrunk(longer);
        layers * (width * height + 2 * across * down) * size_of::<f32>()
    })?;

    // 1. Upload all layers into one array, and make a texture that reads it.
    let stack: Vec<f32> = (0..layers).flat_map(|layer| frame(&picture, layer, layers)).collect();
    let array = Array::layers([width, height, layers], &stack)?;
    let texture = Texture::new(&array, Sampler::normalized(Filter::Linear, Edge::Clamp))?;

    // 2. Launch a thread for each pixel of a thumbnail, with the grid's z counting the thumbnails.
    let rows = layers.isqrt();
    let columns = layers.div_ceil(rows);
    let mut sheet = harness::poisoned(columns * across * rows * down)?;
    let mut config = picture::tiles(thumbnail);
    config.grid.z = (columns * rows) as u32;
    let arguments = (&texture, thumbnail.map(|side| side as u32), columns as u32, &mut sheet);
    let kernel = gpu.kernel(kernels::contact_sheet)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    kernel.run(config, &stream, arguments)?;
    let sheet = Picture::new([columns * across, rows * down], sheet.as_host_vec()?)?;

    // 3. Check each thumbnail against a model of a flat texture that holds only its layer.
    let flat = |texels| Model::new(size, texels, Filter::Linear, Edge::Clamp);
    let models: Vec<_> = stack.chunks(width * height).map(flat).collect();
    sheet.check(report, "each thumbnail shows its own layer alone", |x, y| {
        // The whole part of each says which thumbnail, and the fraction where in it.
        let column = (x as f64 + 0.5) / across as f64;
        let row = (y as f64 + 0.5) / down as f64;
        let place = row as usize * columns + column as usize;
        models[place.min(layers - 1)].read([column.fract(), row.fract()])
    });

    report.table(
        ["", "pictures", "each"],
        [
            ["texture".into(), layers.to_string(), format!("{width} × {height}")],
            ["sheet".into(), format!("{columns} × {rows}"), format!("{across} × {down}")],
        ],
    );
    args.regression.write(report, &sheet)?;
    args.output.write(report, &sheet)
}

/// One frame of a film in which the picture scrolls past and fades. The odd ones are negatives.
fn frame(picture: &Picture, layer: usize, layers: usize) -> impl Iterator<Item = f32> {
    let [width, _] = picture.size();
    let scrolled = layer * width / layers;
    let light = 1.0 - 0.4 * layer as f32 / layers as f32;
    let rows = picture.texels().chunks(width);
    let levels = rows.flat_map(move |row| row[scrolled..].iter().chain(&row[..scrolled]));
    levels.map(move |&level| light * if layer.is_multiple_of(2) { level } else { 1.0 - level })
}
