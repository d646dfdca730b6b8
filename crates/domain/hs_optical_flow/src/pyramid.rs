//! The frames at ever smaller sizes, with each size's buffers.

use cust::prelude::*;
use harness::{Gpu, Result};
use kernels::{Derivatives, Flow};
use picture::Picture;
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};

/// What all levels together need for each pixel of a frame, and the check on the host.
pub(crate) const BYTES_PER_PIXEL: usize = 200;

/// A smaller level has too few pixels to show any motion.
const LEAST_SIDE: usize = 8;

/// One size. After a solution its buffers hold the input and the output of each stage's last launch.
pub(crate) struct Level {
    pub(crate) size: [usize; 2],
    pub(crate) first: Array<f32>,
    pub(crate) second: Array<f32>,
    /// The flow that the coarser level has handed down.
    pub(crate) guess: DeviceBuffer<Flow>,
    /// The flow that the second frame was last warped by.
    pub(crate) before: DeviceBuffer<Flow>,
    pub(crate) warped: Array<f32>,
    pub(crate) derivatives: DeviceBuffer<Derivatives>,
    /// The Jacobi steps write this and `flow` in turn.
    pub(crate) spare: DeviceBuffer<Flow>,
    pub(crate) flow: DeviceBuffer<Flow>,
}

impl Level {
    fn new(size: [usize; 2], [first, second]: [Array<f32>; 2]) -> Result<Self> {
        let pixels = size[0] * size[1];
        Ok(Self {
            size,
            first,
            second,
            guess: DeviceBuffer::zeroed(pixels)?,
            before: harness::poisoned(pixels)?,
            warped: unwritten(size)?,
            derivatives: harness::poisoned(pixels)?,
            spare: harness::poisoned(pixels)?,
            flow: harness::poisoned(pixels)?,
        })
    }
}

/// Up to `most` levels, from the frames' own size down.
pub(crate) fn build(gpu: &Gpu, [first, second]: &[Picture; 2], most: usize) -> Result<Vec<Level>> {
    let size = first.size();
    let frames = [Array::flat(size, first.texels())?, Array::flat(size, second.texels())?];
    let mut levels = vec![Level::new(size, frames)?];
    for finer in 0..most - 1 {
        let Level { size, first, second, .. } = &levels[finer];
        let half = size.map(|side| side / 2);
        if half[0].min(half[1]) < LEAST_SIDE {
            break;
        }
        let frames = [downscale(gpu, first, half)?, downscale(gpu, second, half)?];
        levels.push(Level::new(half, frames)?);
    }
    Ok(levels)
}

/// The hardware mirrors only normalized coordinates, which run from 0 to 1.
pub(crate) fn mirrored(frame: &Array<f32>, filter: Filter) -> Result<Texture<'_, f32>> {
    Ok(Texture::new(frame, Sampler::normalized(filter, Edge::Mirror))?)
}

/// A kernel writes an array through a surface, and later ones read it through a texture.
fn downscale(gpu: &Gpu, fine: &Array<f32>, size: [usize; 2]) -> Result<Array<f32>> {
    let coarse = unwritten(size)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    gpu.kernel(kernels::downscale)?.run(
        picture::tiles(size),
        &stream,
        (&mirrored(fine, Filter::Linear)?, &mut Surface::new(&coarse)?),
    )?;
    Ok(coarse)
}

fn unwritten(size: [usize; 2]) -> Result<Array<f32>> {
    Ok(Array::flat(size, &vec![f32::NAN; size[0] * size[1]])?)
}
