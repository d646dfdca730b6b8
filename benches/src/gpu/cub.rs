//! The cases whose baseline is CUB.

use std::ffi::c_void;

use anyhow::Result;
use cust::device::DeviceAttribute;
use cust::memory::DeviceCopy;
use cust::prelude::*;
use harness::{LaunchConfig, poisoned, sample};
use radix_sort_thrust::{Columns, Sorter};
use rayon::prelude::*;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row, Size};
use crate::data::{random, verify};

static CUB: Baseline = Baseline::new(include_str!("../../baselines/cub.cu"), &[]);

/// Times `ours`, which holds `our_bytes` of scratch, against CUB's `algorithm` from `input` to `output`.
fn against_cub<In: DeviceCopy, Out: DeviceCopy>(
    contest: &Contest,
    (case, algorithm, size): (&'static str, &str, Size),
    (input, output): (&DeviceBuffer<In>, &mut DeviceBuffer<Out>),
    our_bytes: usize,
    ours: impl FnMut() -> Result<()>,
) -> Result<Row> {
    // SAFETY: this is the one signature in the source.
    let cub: unsafe extern "C" fn(u64, *mut usize, u64, u64, i32, *mut c_void) -> i32 =
        unsafe { CUB.function(algorithm, &contest.gpu) }?;
    let call = |scratch, bytes: &mut usize| {
        // SAFETY: the scratch is null or as large as CUB asked, and `time` waits for the stream.
        succeeded(unsafe {
            cub(
                scratch,
                bytes,
                address(input),
                address(output),
                input.len() as i32,
                handle(&contest.stream),
            )
        })
    };
    let mut bytes = 0;
    call(0, &mut bytes)?;
    let scratch = poisoned::<u8>(bytes)?;
    Ok(contest
        .time(case, size, ours, || call(address(&scratch), &mut bytes))?
        .with_extra_bytes(our_bytes, scratch.len()))
}

pub(crate) fn reduce(device: u32) -> Result<Vec<Row>> {
    use reduction_multi_block_cg_kernels::{BATCH, sum_tuned};
    const THREADS: u32 = 512;
    let contest = Contest::new(sample!("reduction_multi_block_cg"), device, "CUB DeviceReduce")?;
    let kernel = contest.gpu.kernel(sum_tuned)?;
    let measure = |wanted| {
        let size = contest.fit(wanted, |n| 4 * n)?;
        let values = random::<f32>(size.actual, 1);
        let input = DeviceBuffer::from_slice(&values)?;
        let blocks = LaunchConfig::covering(values.len().div_ceil(BATCH), THREADS)
            .grid
            .x
            .min(kernel.resident_blocks(THREADS, 0)?);
        let mut partials = poisoned(blocks as usize)?;
        let mut ours = poisoned(1)?;
        let mut theirs = poisoned::<f32>(1)?;
        let config = LaunchConfig::new(blocks, THREADS);
        let scratch = 8 * blocks as usize;
        // SAFETY: the buffers live until the contest has waited for the stream.
        let launch = || unsafe {
            kernel.launch_cooperative(config, &contest.stream, (&input, &mut partials, &mut ours))
        };
        let row = against_cub(
            &contest,
            ("reduce", "reduce", size),
            (&input, &mut theirs),
            scratch,
            launch,
        )?;

        let expected: f64 = values.par_iter().copied().map(f64::from).sum();
        verify("our", &ours, |_, sum| (sum / expected - 1.0).abs() < 3e-7)?;
        // CUB adds in `f32` throughout.
        verify("CUB's", &theirs, |_, sum| (f64::from(sum) / expected - 1.0).abs() < 1e-5)?;
        Ok(row)
    };
    [1 << 20, 1 << 25, 1 << 28].into_iter().map(measure).collect()
}

pub(crate) fn scan(device: u32) -> Result<Vec<Row>> {
    use scan_kernels::{LARGE_TILE, THREADS, scan_large_tiles, tiles_ahead};
    let contest = Contest::new(sample!("scan"), device, "CUB DeviceScan")?;
    let kernel = contest.gpu.kernel(scan_large_tiles)?;
    let size = contest.fit(1 << 28, |n| 12 * n)?;
    let ahead =
        tiles_ahead(contest.gpu.device().get_attribute(DeviceAttribute::L2CacheSize)? as usize);
    let mut values = random::<u32>(size.actual, 1);
    let tiles = size.actual.div_ceil(LARGE_TILE);
    let input = DeviceBuffer::from_slice(&values)?;
    let mut status = poisoned(tiles)?;
    let mut ours = poisoned(input.len())?;
    let mut theirs = poisoned::<u32>(input.len())?;
    // SAFETY: the buffers live until the contest has waited for the stream.
    let launch = || unsafe {
        status.set_zero_async(&contest.stream)?;
        kernel.launch(
            LaunchConfig::new(tiles as u32, THREADS),
            &contest.stream,
            (&input, ahead, &mut status, &mut ours),
        )
    };
    let row =
        against_cub(&contest, ("scan", "scan", size), (&input, &mut theirs), 8 * tiles, launch)?;

    values.iter_mut().fold(0u32, |sum, value| sum.wrapping_add(std::mem::replace(value, sum)));
    verify("our", &ours, |i, sum| sum == values[i])?;
    verify("CUB's", &theirs, |i, sum| sum == values[i])?;
    Ok(vec![row])
}

pub(crate) fn histogram(device: u32) -> Result<Vec<Row>> {
    use histogram_kernels::{BINS, THREADS, count_in_columns};
    let contest = Contest::new(sample!("histogram"), device, "CUB DeviceHistogram")?;
    let kernel = contest.gpu.kernel(count_in_columns)?;
    let size = contest.fit(1 << 30, |n| n)?;
    let config = LaunchConfig::new(kernel.resident_blocks(THREADS, 0)?, THREADS);
    let measure = |case, bytes: Vec<u8>| {
        let input = DeviceBuffer::from_slice(&bytes)?;
        let mut ours = poisoned(BINS)?;
        let mut theirs = poisoned::<u32>(BINS)?;
        // SAFETY: the buffers live until the contest has waited for the stream.
        let launch = || unsafe {
            ours.set_zero_async(&contest.stream)?;
            kernel.launch(config, &contest.stream, (&input, &mut ours))
        };
        let row =
            against_cub(&contest, (case, "histogram", size), (&input, &mut theirs), 0, launch)?;

        let mut expected = [0u32; BINS];
        bytes.iter().for_each(|&byte| expected[usize::from(byte)] += 1);
        verify("our", &ours, |bin, count| count == expected[bin])?;
        verify("CUB's", &theirs, |bin, count| count == expected[bin]).map(|()| row)
    };
    Ok(vec![
        measure("histogram", random(size.actual, 1))?,
        measure("histogram_constant", vec![42; size.actual])?,
    ])
}

pub(crate) fn radix_sort(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("radix_sort_thrust"), device, "CUB DeviceRadixSort")?;
    let size = contest.fit(1 << 28, |n| 21 * n)?;
    let mut keys = random::<u32>(size.actual, 1);
    let input = Columns { keys: DeviceBuffer::from_slice(&keys)?, values: poisoned(0)? };
    let mut sorter = Sorter::new(&contest.gpu, &input)?;
    let mut ours = input.like()?;
    let mut theirs = poisoned::<u32>(keys.len())?;
    let scratch = sorter.scratch_bytes();
    // SAFETY: all three live until the contest has waited for the stream.
    let launch = || unsafe { sorter.sort(&input, 4, &mut ours, &contest.stream) };
    let row = against_cub(
        &contest,
        ("radix_sort", "radix_sort", size),
        (&input.keys, &mut theirs),
        scratch,
        launch,
    )?;

    keys.par_sort_unstable();
    verify("our", &ours.keys, |i, key| key == keys[i])?;
    verify("CUB's", &theirs, |i, key| key == keys[i])?;
    Ok(vec![row])
}
