//! A dyadic convolution, against the algorithm of NVIDIA's sample.

use std::ffi::c_void;

use anyhow::Result;
use cust::prelude::*;
use fast_walsh_transform_kernels::{self as kernels, STRIP, STRIP_THREADS, TILE, TILE_THREADS};
use harness::{LaunchConfig, sample};
use rayon::prelude::*;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::{random, verify};

static BASELINE: Baseline = Baseline::new(include_str!("../../baselines/walsh.cu"), &[]);

type Convolve = unsafe extern "C" fn(u64, u64, i32, *mut c_void) -> i32;

/// Neither side uses the fact that the rest of the filter is zero. The check does.
const TAPS: usize = 128;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest =
        Contest::new(sample!("fast_walsh_transform"), device, "the original's algorithm")?;
    let size = contest.fit(1 << 23, |n| 16 * n)?;
    let n = size.actual;
    let stages = n.ilog2();
    let signal: Vec<f32> = random(n, 1);
    let mut filter: Vec<f32> = random(TAPS, 2);
    filter.resize(n, 0.0);
    let upload =
        || anyhow::Ok([DeviceBuffer::from_slice(&signal)?, DeviceBuffer::from_slice(&filter)?]);

    let across_tiles = contest.gpu.kernel(kernels::transform_strips)?;
    let convolve_tiles = contest.gpu.kernel(kernels::convolve_tiles)?;
    let strips = LaunchConfig::new((n / STRIP) as u32, STRIP_THREADS);
    let tiles = LaunchConfig::new((n / TILE) as u32, TILE_THREADS);
    // SAFETY: that is its type in `walsh.cu`.
    let baseline: Convolve = unsafe { BASELINE.function("convolve", &contest.gpu)? };
    let stream = &contest.stream;
    let outer_stages = |buffer: &mut DeviceBuffer<f32>| {
        // SAFETY: the buffer lives until the stream has been waited for.
        let launch = |pass| unsafe { across_tiles.launch(strips, stream, (&mut *buffer, pass)) };
        kernels::passes(stages).try_for_each(launch)
    };
    let run_ours = |[values, filter]: &mut [DeviceBuffer<f32>; 2]| {
        outer_stages(filter)?;
        outer_stages(values)?;
        // SAFETY: the buffers live until the stream has been waited for.
        unsafe { convolve_tiles.launch(tiles, stream, (&mut *values, &*filter, stages)) }?;
        outer_stages(values)
    };
    let run_theirs = |[values, filter]: &[DeviceBuffer<f32>; 2]| {
        // SAFETY: both buffers have `2^stages` elements.
        succeeded(unsafe {
            baseline(address(values), address(filter), stages as i32, handle(stream))
        })
    };
    let mut ours = upload()?;
    let mut theirs = upload()?;
    let row = contest.time("fast_walsh", size, || run_ours(&mut ours), || run_theirs(&theirs))?;

    // Both work in place, so the timed runs have overflowed, which costs a GPU no time. These start afresh.
    ours = upload()?;
    theirs = upload()?;
    run_ours(&mut ours)?;
    run_theirs(&theirs)?;
    stream.synchronize()?;
    let value = |i: usize| (0..TAPS).map(|j| f64::from(filter[j]) * f64::from(signal[i ^ j])).sum();
    let expected: Vec<f64> = (0..n).into_par_iter().map(value).collect();
    let is_right = |i: usize, value: f32| (f64::from(value) / expected[i] - 1.0).abs() < 1e-5;
    verify("our", &ours[0], is_right)?;
    verify("the baseline's", &theirs[0], is_right)?;
    Ok(vec![row])
}
