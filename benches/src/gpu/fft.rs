//! `convolution_fft2d`'s form with real transforms, against the same kernels and calls of cuFFT in C++.

use std::ffi::c_void;

use anyhow::Result;
use convolution_fft2d_kernels::{self as kernels, BLOCK, PATCH};
use cuda_libraries::cufft::RealFft;
use cust::prelude::*;
use harness::{LaunchConfig, poisoned, sample};
use simt::{Complex, View2d, ViewMut2d};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::{random, verify};

static BASELINE: Baseline = Baseline::new(include_str!("../../baselines/fft.cu"), &["-lcufft"]);

type Prepare = unsafe extern "C" fn(i32, *mut c_void) -> i32;
type Convolve = unsafe extern "C" fn(u64, u64, u64, u64, u32, u32, u32, *mut c_void) -> i32;
type Release = unsafe extern "C" fn() -> i32;

/// The filter's side, and how far it reaches from its centre.
const TAPS: usize = 7;
const REACH: usize = TAPS / 2;
const ANCHOR: [u32; 2] = [REACH as u32; 2];

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("convolution_fft2d"), device, "the same in CUDA C++")?;
    // The first size fits in a large card's L2 cache, and the second does not.
    [2000, 8000].into_iter().map(|side| at_size(&contest, side)).collect()
}

fn at_size(contest: &Contest, wanted: usize) -> Result<Row> {
    let Contest { gpu, stream, .. } = contest;
    let size = contest.fit(wanted, |side| 48 * side * side)?;
    let side = size.actual;
    let padded = (side + TAPS - 1).next_power_of_two();
    let image: Vec<f32> = random(side * side, 1);
    let filter: Vec<f32> = random(TAPS * TAPS, 2);
    let device_image = DeviceBuffer::from_slice(&image)?;

    let fft = RealFft::new(gpu, &[padded, padded])?;
    let filter_spectrum = transform_filter(contest, &fft, &filter, padded)?;
    let pad_image = gpu.kernel(kernels::pad_image)?;
    let multiply = gpu.kernel(kernels::multiply)?;
    let each_patch = LaunchConfig::covering_2d([padded / PATCH; 2], BLOCK);
    let each_frequency = LaunchConfig::covering(fft.spectrum_len(), 256);
    let scale = 1.0 / (padded * padded) as f32;
    let mut our_spectrum = poisoned(fft.spectrum_len())?;
    let mut ours = poisoned(padded * padded)?;

    // SAFETY: these are their types in `fft.cu`.
    let (prepare, convolve, release): (Prepare, Convolve, Release) = unsafe {
        let prepare = BASELINE.function("prepare", gpu)?;
        (prepare, BASELINE.function("convolve", gpu)?, BASELINE.function("release", gpu)?)
    };
    let their_spectrum = poisoned::<Complex<f32>>(fft.spectrum_len())?;
    let theirs = poisoned::<f32>(padded * padded)?;
    // SAFETY: the stream outlives the baseline's plans.
    succeeded(unsafe { prepare(padded as i32, handle(stream)) })?;
    // SAFETY: each buffer has the size that these sides give it, and `time` waits for the stream.
    let in_cpp = || unsafe {
        succeeded(convolve(
            address(&device_image),
            address(&filter_spectrum),
            address(&their_spectrum),
            address(&theirs),
            side as u32,
            REACH as u32,
            padded as u32,
            handle(stream),
        ))
    };

    let row = simt_host::scope(|scope| {
        let pixels = scope.lend(&mut ours);
        let spectrum = scope.lend(&mut our_spectrum);
        let in_rust = || {
            let from = View2d::args(&device_image, [side, side]);
            let to = ViewMut2d::args(pixels, [padded, padded]);
            scope.launch(&pad_image, each_patch, stream, (from, ANCHOR, to))?;
            fft.forward(scope, pixels, spectrum, stream)?;
            scope.launch(&multiply, each_frequency, stream, (&filter_spectrum, scale, spectrum))?;
            Ok(fft.inverse(scope, spectrum, pixels, stream)?)
        };
        Ok(contest.time("fft_convolution", size, in_rust, in_cpp)?)
    })?;
    // SAFETY: its work has ended.
    succeeded(unsafe { release() })?;

    // The sums are about 12 in size. The direct ones take long, so the baseline is held against those in
    // one pixel of 101, and ours against the baseline everywhere.
    const TOLERANCE: f64 = 1e-4;
    verify("the baseline's", &theirs, |i, pixel| {
        let (x, y) = (i % padded, i / padded);
        let is_checked = i % 101 == 0 && x < side && y < side;
        !is_checked
            || (f64::from(pixel) - direct_sum(&image, &filter, side, x, y)).abs() <= TOLERANCE
    })?;
    let theirs = theirs.as_host_vec()?;
    verify("our", &ours, |i, pixel| f64::from(pixel - theirs[i]).abs() <= TOLERANCE)?;
    Ok(row)
}

fn transform_filter(
    Contest { gpu, stream, .. }: &Contest,
    fft: &RealFft<f32>,
    filter: &[f32],
    side: usize,
) -> Result<DeviceBuffer<Complex<f32>>> {
    let filter = DeviceBuffer::from_slice(filter)?;
    let mut padded = poisoned(side * side)?;
    let mut spectrum = poisoned(fft.spectrum_len())?;
    let config = LaunchConfig::covering_2d([side, side], BLOCK);
    let from = View2d::args(&filter, [TAPS, TAPS]);
    let to = ViewMut2d::args(&mut padded, [side, side]);
    gpu.kernel(kernels::pad_filter)?.run(config, stream, (from, ANCHOR, to))?;
    simt_host::scope(|scope| fft.forward(scope, &padded, &mut spectrum, stream))?;
    Ok(spectrum)
}

fn direct_sum(image: &[f32], filter: &[f32], side: usize, x: usize, y: usize) -> f64 {
    let source = |at: usize, tap: usize| (at + REACH).saturating_sub(tap).min(side - 1);
    let pixel = |k: usize| image[source(y, k / TAPS) * side + source(x, k % TAPS)];
    filter.iter().enumerate().map(|(k, &weight)| f64::from(weight) * f64::from(pixel(k))).sum()
}
