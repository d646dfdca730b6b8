//! What NVIDIA's sample does: one kernel fills an array through a surface, and another turns it.

use cust::prelude::*;
use harness::{Gpu, Report, Result};
use picture::{Model, Picture};
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};

const RADIANS: f64 = 0.5;

/// Gives the turned picture, and checks it.
pub(crate) fn fill_and_turn(gpu: &Gpu, picture: &Picture, report: &mut Report) -> Result<Picture> {
    let size @ [width, height] = picture.size();
    let rows = DeviceBuffer::from_slice(picture.texels())?;
    let blank = vec![harness::poison_value::<f32>(); rows.len()];
    let filled = Array::flat(size, &blank)?;
    let turned = Array::flat(size, &blank)?;

    let config = picture::tiles(size);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    gpu.kernel(kernels::fill)?.run(config, &stream, (&rows, &mut Surface::new(&filled)?))?;

    let texture = Texture::new(&filled, Sampler::normalized(Filter::Linear, Edge::Wrap))?;
    let (sine, cosine) = RADIANS.sin_cos();
    let arguments = (&texture, sine as f32, cosine as f32, &mut Surface::new(&turned)?);
    gpu.kernel(kernels::turn)?.run(config, &stream, arguments)?;
    let turned = Picture::new(size, turned.to_vec()?)?;

    let model = Model::new(size, picture.texels(), Filter::Linear, Edge::Wrap);
    turned.check(report, "turned pixels", |x, y| {
        model.read_turned([x as f64 - width as f64 / 2.0, y as f64 - height as f64 / 2.0], RADIANS)
    });
    report.show(format!("{width} × {height} pixels turned by {RADIANS} radians"));
    Ok(turned)
}
