//! The sample's kernels on the CPU device, with a plain sum in the place of cuFFT.

use std::f64::consts::TAU;

use cust::prelude::*;
use simt::{Complex, LaunchConfig, View2d, ViewMut2d};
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

    let waves = DeviceBuffer::from_slice(&inverse_transform(&waves.as_host_vec()?, spectrum.side))?;
    let mut heights = DeviceBuffer::from_slice(&vec![f32::NAN; vertices[0] * vertices[1]])?;
    let arguments = (View2d::args(&waves, cells), ViewMut2d::args(&mut heights, vertices));
    module.kernel(kernels::take_heights)?.run(config, &stream, arguments)?;

    let mut slopes = DeviceBuffer::from_slice(&vec![[f32::NAN; 2]; heights.len()])?;
    let arguments = (View2d::args(&heights, vertices), ViewMut2d::args(&mut slopes, vertices));
    module.kernel(kernels::find_slopes)?.run(config, &stream, arguments)?;
    Ok((heights.as_host_vec()?, slopes.as_host_vec()?))
}

fn inverse_transform(waves: &[Complex<f32>], side: usize) -> Vec<Complex<f32>> {
    let sum_at = |place: usize| {
        let terms = waves.iter().enumerate().map(|(wave, amplitude)| {
            let steps = wave % side * (place % side) + wave / side * (place / side);
            let turn = Complex::from_polar(1.0, TAU * steps as f64 / side as f64);
            Complex::new(f64::from(amplitude.re), f64::from(amplitude.im)) * turn
        });
        let sum = terms.fold(Complex::from(0.0), |sum, term| sum + term);
        Complex::new(sum.re as f32, sum.im as f32)
    };
    (0..waves.len()).map(sum_at).collect()
}
