//! Runs the sample and its kernel on the CPU device. `fft_trial` tests its check.

use cust::prelude::*;
use simt::{Complex, LaunchConfig};
use simt_host::{Gpu, GpuCode};

harness::library_tests!("cuFFT");

#[test]
fn refuses_bad_sizes() {
    harness::binary!().refuses("--n 0", "give a whole number");
    harness::binary!().refuses("--taps 0", "give a whole number");
    harness::binary!().refuses("--gpus 3", "give 2, 4 or 8");
}

#[test]
fn the_kernel_multiplies_and_scales() -> simt_host::Result<()> {
    let gpu = Gpu::for_test()?;
    let multiply = gpu.module(GpuCode::CPU_ONLY)?.kernel(kernels::multiply)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let filter = DeviceBuffer::from_slice(&[Complex::new(3.0, 4.0), Complex::new(0.0, 2.0)])?;
    let mut signal = DeviceBuffer::from_slice(&[Complex::new(1.0, 2.0), Complex::new(5.0, 7.0)])?;
    multiply.run(LaunchConfig::new(1, 32), &stream, (&filter, 0.5f32, &mut signal))?;
    assert_eq!(signal.as_host_vec()?, [Complex::new(-2.5, 5.0), Complex::new(-7.0, 5.0)]);
    Ok(())
}
