//! Filters a signal with cuFFT, NVIDIA's library for the fast Fourier transform (FFT).
//!
//! A convolution of two signals is a plain product of their spectra. So the library transforms both, a
//! kernel multiplies them, and the library transforms the product back. That takes the same time for a
//! filter of any length.

use std::process::ExitCode;

use cuda_libraries::cufft::ComplexFft;
use cuda_libraries::cufft::Direction::{Forward, Inverse};
use cust::prelude::*;
use fft_trial::{Convolution, Lengths};
use harness::{Gpu, LaunchConfig, Report, Result};
use simt::Complex;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(lengths: Lengths, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let convolution = lengths.convolution(gpu, 50)?;
    let len = convolution.fast_len();

    // A *plan* is cuFFT's choice of kernels for one size. It is made once, and used many times.
    let plan = ComplexFft::new(gpu, &[len])?;
    report.show(format!("the signal is padded to {len} elements"));

    convolution.check(report, "one at a time", &one_at_a_time(gpu, &plan, &convolution, len)?);
    convolution.check(report, "as a batch", &as_a_batch(gpu, &plan, &convolution, len)?);
    Ok(())
}

/// Uses one plan for all three transforms.
fn one_at_a_time(
    gpu: &Gpu,
    plan: &ComplexFft<f32>,
    convolution: &Convolution,
    len: usize,
) -> Result<Vec<Complex<f32>>> {
    let mut signal = DeviceBuffer::from_slice(&convolution.padded_signal(len))?;
    let mut filter = DeviceBuffer::from_slice(&convolution.padded_filter(len))?;
    let multiply = gpu.kernel(kernels::multiply)?;
    let config = LaunchConfig::covering(len, 256);
    // cuFFT's way there and back multiplies by the length. The kernel undoes that for free.
    let scale = 1.0 / len as f32;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    simt_host::scope(|scope| {
        let signal = scope.lend(&mut signal);
        let filter = scope.lend(&mut filter);
        plan.in_place(scope, Forward, signal, &stream)?;
        plan.in_place(scope, Forward, filter, &stream)?;
        scope.launch(&multiply, config, &stream, (filter, scale, signal))?;
        plan.in_place(scope, Inverse, signal, &stream)
    })?;
    Ok(signal.as_host_vec()?)
}

/// Transforms the signal and the filter in one call. A short transform cannot fill a GPU, but many can.
fn as_a_batch(
    gpu: &Gpu,
    plan: &ComplexFft<f32>,
    convolution: &Convolution,
    len: usize,
) -> Result<Vec<Complex<f32>>> {
    let plan_for_two = ComplexFft::<f32>::batched(gpu, &[len], 2)?;
    let inputs = [convolution.padded_signal(len), convolution.padded_filter(len)].concat();
    let mut both = DeviceBuffer::from_slice(&inputs)?;
    let mut result = harness::poisoned::<Complex<f32>>(len)?;
    let multiply = gpu.kernel(kernels::multiply)?;
    let config = LaunchConfig::covering(len, 256);
    let scale = 1.0 / len as f32;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    simt_host::scope(|scope| {
        let both = scope.lend(&mut both);
        let signal = both.slice(0..len);
        let filter = both.slice(len..2 * len);
        plan_for_two.in_place(scope, Forward, both, &stream)?;
        scope.launch(&multiply, config, &stream, (filter, scale, signal))?;
        plan.transform(scope, Inverse, signal, &mut result, &stream)
    })?;
    Ok(result.as_host_vec()?)
}
