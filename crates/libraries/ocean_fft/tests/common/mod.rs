//! The sample's kernels on the CPU device, with a plain sum in the place of cuFFT.

use cust::prelude::*;
use fft_trial::{inverse_2d, narrow, widen};
use simt::{LaunchConfig, View2d, ViewMut2d};
use simt_host::{Gpu, GpuCode, Result};

use crate::spectrum::Spectrum;

/// The heights and the slopes at `time`.
pub(crate) fn simulate(
    gpu: &Gpu,
    spectrum: &Spectrum,
    time: f32,
) -> Result<(Vec<f32>, Vec<[f32; 2]>)> {
    let module = gpu.module(GpuCode::CPU_ONLY)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let cells = [spectrum.side; 2];
    let vertices = [spectrum.side + 1; 2];
    let config = LaunchConfig::covering_2d(vertices, [8, 8]);

    let start = DeviceBuffer::from_slice(&spectrum.amplitudes)?;
    let mut waves = DeviceBuffer::from_slice(&spectrum.amplitudes)?;
    let arguments = (View2d::args(&start, cells), time, ViewMut2d::args(&mut waves, cells));
    module.kernel(kernels::advance)?.run(config, &stream, arguments)?;

    let waves = Vec::from_iter(waves.as_host_vec()?.into_iter().map(widen));
    let waves = Vec::from_iter(inverse_2d(&waves, spectrum.side).into_iter().map(narrow));
    let waves = DeviceBuffer::from_slice(&waves)?;
    let mut heights = DeviceBuffer::from_slice(&vec![f32::NAN; vertices[0] * vertices[1]])?;
    let arguments = (View2d::args(&waves, cells), ViewMut2d::args(&mut heights, vertices));
    module.kernel(kernels::take_heights)?.run(config, &stream, arguments)?;

    let mut slopes = DeviceBuffer::from_slice(&vec![[f32::NAN; 2]; heights.len()])?;
    let arguments = (View2d::args(&heights, vertices), ViewMut2d::args(&mut slopes, vertices));
    module.kernel(kernels::find_slopes)?.run(config, &stream, arguments)?;
    Ok((heights.as_host_vec()?, slopes.as_host_vec()?))
}
