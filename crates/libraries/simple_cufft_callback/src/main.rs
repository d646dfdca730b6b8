//! Filters a signal by FFT, with the multiplication of the spectra inside cuFFT's inverse transform.
//!
//! A kernel that only multiplies must read the whole spectrum and write it again. A *load callback* is a
//! function that cuFFT's own kernel calls to get each element, so the product never goes to memory.
//! In the output, compare the times of the two. cuFFT cannot inline a callback that comes as PTX, and the
//! calls can cost more than the pass over memory that they save.

use std::process::ExitCode;
use std::time::Duration;

use cuda_libraries::cufft::Direction::{Forward, Inverse};
use cuda_libraries::cufft::{ComplexFft, LoadCallback};
use cust::prelude::*;
use fft_trial::Lengths;
use harness::{Gpu, LaunchConfig, Report, Result};
use kernels::Filter;
use simt::Complex;
use simt_host::Timer;

type Signal = DeviceBuffer<Complex<f32>>;

const TIMED_RUNS: usize = 11;

/// cuFFT takes no callback in the very shortest transforms.
const SHORTEST: usize = 16;

/// What both ways start from.
struct Inputs {
    plan: ComplexFft<f32>,
    signal: Signal,
    filter_spectrum: Signal,
    /// cuFFT's way there and back multiplies by the length, and this undoes that.
    scale: f32,
    stream: Stream,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(lengths: Lengths, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let convolution = lengths.convolution(gpu, 50)?;
    let len = convolution.fast_len().max(SHORTEST);
    let plan = ComplexFft::new(gpu, &[len])?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let signal = DeviceBuffer::from_slice(&convolution.padded_signal(len))?;
    let mut filter = DeviceBuffer::from_slice(&convolution.padded_filter(len))?;
    simt_host::scope(|scope| plan.in_place(scope, Forward, &mut filter, &stream))?;
    let inputs = Inputs { plan, signal, filter_spectrum: filter, scale: 1.0 / len as f32, stream };

    let mut result = harness::poisoned(len)?;
    report.time("with a kernel", with_a_kernel(gpu, &inputs, &mut result)?);
    convolution.check(report, "with a kernel", &result.as_host_vec()?);

    let mut result = harness::poisoned(len)?;
    report.time("with a callback", with_a_callback(gpu, &inputs, &mut result)?);
    convolution.check(report, "with a callback", &result.as_host_vec()?);
    Ok(())
}

fn with_a_kernel(gpu: &Gpu, inputs: &Inputs, result: &mut Signal) -> Result<Duration> {
    let Inputs { plan, signal, filter_spectrum, scale, stream } = inputs;
    let multiply = gpu.kernel(kernels::multiply)?;
    let config = LaunchConfig::covering(signal.len(), 256);

    let mut timer = Timer::new(stream);
    simt_host::scope(|scope| {
        let result = scope.lend(result);
        for _ in 0..TIMED_RUNS {
            timer.time(|| {
                plan.transform(scope, Forward, signal, result, stream)?;
                scope.launch(&multiply, config, stream, (filter_spectrum, *scale, result))?;
                plan.in_place(scope, Inverse, result, stream)
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}

fn with_a_callback(gpu: &Gpu, inputs: &Inputs, result: &mut Signal) -> Result<Duration> {
    let Inputs { plan, signal, filter_spectrum, scale, stream } = inputs;

    // 1. Put what the callback needs on the device.
    let spectrum = filter_spectrum.as_device_ptr().as_raw();
    let filter = DeviceBuffer::from_slice(&[Filter { spectrum, scale: *scale, unused: 0 }])?;

    // 2. A callback belongs to a plan, so the inverse needs one of its own. cuFFT links the kernel
    //    crate's PTX with its kernels now.
    let info = filter.as_device_ptr().as_raw();
    let callback = LoadCallback { ptx: gpu.ptx()?, name: kernels::CALLBACK, info };
    // SAFETY: `load_product` has a load callback's signature. The filter's spectrum is as long as the
    // signal. Neither it nor `filter` is written again, and both outlive the plan.
    let multiplying =
        unsafe { ComplexFft::<f32>::with_load_callback(gpu, &[signal.len()], callback) }?;

    // 3. Two calls are now the whole convolution.
    let mut timer = Timer::new(stream);
    simt_host::scope(|scope| {
        let result = scope.lend(result);
        for _ in 0..TIMED_RUNS {
            timer.time(|| {
                plan.transform(scope, Forward, signal, result, stream)?;
                multiplying.in_place(scope, Inverse, result, stream)
            })?;
        }
        Ok(())
    })?;
    Ok(timer.median()?)
}
