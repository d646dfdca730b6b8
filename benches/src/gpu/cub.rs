//! The cases whose baseline is CUB.

use std::ffi::c_void;

use anyhow::Result;
use cust::prelude::*;
use harness::{LaunchConfig, Sample, poisoned, sample};
use rayon::prelude::*;
use simt_algorithms::ByValue;
use simt_host::{GpuCode, Module};
use timed_algorithms::Below;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row, Size};
use crate::data::{random, verify};

static CUB: Baseline = Baseline::new(include_str!("../../baselines/cub.cu"), &[]);
static ALGORITHMS: &GpuCode = simt_host::embed!("timed_algorithms");

/// A contest for one of `simt_algorithms`.
pub(crate) fn algorithm_contest(device: u32, baseline: &'static str) -> Result<Contest> {
    Contest::new(Sample::without_kernels("bench"), device, baseline)
}

pub(crate) fn algorithms(contest: &Contest) -> Result<&Module> {
    Ok(contest.gpu.module(ALGORITHMS)?)
}

/// Times `ours` against CUB's `algorithm`, which takes the addresses of its inputs and then its outputs.
pub(crate) fn against_cub(
    contest: &Contest,
    (case, algorithm, size): (&'static str, &str, Size),
    buffers: &[u64],
    mut ours: impl FnMut() -> simt_host::Result<()>,
) -> Result<Row> {
    // SAFETY: this is the one signature in the source.
    let cub: unsafe extern "C" fn(u64, *mut usize, *const u64, i32, *mut c_void) -> i32 =
        unsafe { CUB.function(algorithm, &contest.gpu) }?;
    let len = size.actual as i32;
    let call = |scratch, bytes: &mut usize| {
        // SAFETY: the scratch is null or as large as CUB asked, and `time` waits for the stream.
        succeeded(unsafe { cub(scratch, bytes, buffers.as_ptr(), len, handle(&contest.stream)) })
    };
    let mut bytes = 0;
    call(0, &mut bytes)?;
    let scratch = poisoned::<u8>(bytes)?;
    let row = contest.time(case, size, || Ok(ours()?), || call(address(&scratch), &mut bytes))?;
    Ok(row.with_baseline_bytes(scratch.len()))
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
        let theirs = poisoned::<f32>(1)?;
        let config = LaunchConfig::new(blocks, THREADS);
        let buffers = [address(&input), address(&theirs)];
        let row = simt_host::scope(|scope| {
            let arguments = (&input, scope.lend(&mut partials), scope.lend(&mut ours));
            let launch = || scope.launch_cooperative(&kernel, config, &contest.stream, arguments);
            Ok(against_cub(&contest, ("reduce", "reduce", size), &buffers, launch)?)
        })?;

        let expected: f64 = values.par_iter().copied().map(f64::from).sum();
        verify("our", &ours, |_, sum| (sum / expected - 1.0).abs() < 3e-7)?;
        // CUB adds in `f32` throughout.
        verify("CUB's", &theirs, |_, sum| (f64::from(sum) / expected - 1.0).abs() < 1e-5)?;
        Ok(row.with_our_bytes(8 * blocks as usize))
    };
    [1 << 20, 1 << 25, 1 << 28].into_iter().map(measure).collect()
}

pub(crate) fn scan(device: u32) -> Result<Vec<Row>> {
    let contest = algorithm_contest(device, "CUB DeviceScan")?;
    let scan = timed_algorithms::scan(algorithms(&contest)?)?;
    let size = contest.fit(1 << 28, |n| 12 * n)?;
    let mut values = random::<u32>(size.actual, 1);
    let input = DeviceBuffer::from_slice(&values)?;
    let mut ours = poisoned(input.len())?;
    let theirs = poisoned::<u32>(input.len())?;
    let buffers = [address(&input), address(&theirs)];
    let row = simt_host::scope(|scope| {
        let ours = scope.lend(&mut ours);
        let launch = || scan.exclusive(scope, &input, ours, &contest.stream);
        Ok(against_cub(&contest, ("scan", "scan", size), &buffers, launch)?)
    })?;

    values.iter_mut().fold(0u32, |sum, value| sum.wrapping_add(std::mem::replace(value, sum)));
    verify("our", &ours, |i, sum| sum == values[i])?;
    verify("CUB's", &theirs, |i, sum| sum == values[i])?;
    Ok(vec![row.with_our_bytes(scan.scratch_bytes())])
}

pub(crate) fn histogram(device: u32) -> Result<Vec<Row>> {
    const BINS: usize = 256;
    let contest = algorithm_contest(device, "CUB DeviceHistogram")?;
    let histogram = timed_algorithms::histogram(algorithms(&contest)?)?;
    let size = contest.fit(1 << 30, |n| n)?;
    let measure = |case, bytes: Vec<u8>| {
        let input = DeviceBuffer::from_slice(&bytes)?;
        let mut ours = poisoned(BINS)?;
        let theirs = poisoned::<u32>(BINS)?;
        let buffers = [address(&input), address(&theirs)];
        let row = simt_host::scope(|scope| {
            let ours = scope.lend(&mut ours);
            let launch = || histogram.run(scope, &input, ByValue::default(), ours, &contest.stream);
            Ok(against_cub(&contest, (case, "histogram", size), &buffers, launch)?)
        })?;

        let mut expected = [0u32; BINS];
        bytes.iter().for_each(|&byte| expected[usize::from(byte)] += 1);
        verify("our", &ours, |bin, count| count == u64::from(expected[bin]))?;
        verify("CUB's", &theirs, |bin, count| count == expected[bin])
            .map(|()| row.with_our_bytes(0))
    };
    Ok(vec![
        measure("histogram", random(size.actual, 1))?,
        measure("histogram_constant", vec![42; size.actual])?,
    ])
}

/// Keeps a random half.
pub(crate) fn select(device: u32) -> Result<Vec<Row>> {
    const LIMIT: u32 = 1 << 31;
    let contest = algorithm_contest(device, "CUB DeviceSelect")?;
    let select = timed_algorithms::select(algorithms(&contest)?)?;
    let size = contest.fit(1 << 28, |n| 12 * n)?;
    let values = random::<u32>(size.actual, 1);
    let input = DeviceBuffer::from_slice(&values)?;
    let mut ours = poisoned(input.len())?;
    let mut our_count = poisoned(1)?;
    let theirs = poisoned::<u32>(input.len())?;
    let their_count = poisoned::<i32>(1)?;
    let buffers = [address(&input), address(&theirs), address(&their_count)];
    let row = simt_host::scope(|scope| {
        let ours = scope.lend(&mut ours);
        let count = scope.lend(&mut our_count);
        let launch = || select.run(scope, &input, Below(LIMIT), ours, count, &contest.stream);
        Ok(against_cub(&contest, ("select", "select_if", size), &buffers, launch)?)
    })?;

    let kept: Vec<u32> = values.into_par_iter().filter(|&value| value < LIMIT).collect();
    verify("our", &our_count, |_, count| count == kept.len())?;
    verify("CUB's", &their_count, |_, count| count as usize == kept.len())?;
    verify_front("our", &ours, &kept)?;
    verify_front("CUB's", &theirs, &kept)?;
    Ok(vec![row.with_our_bytes(select.scratch_bytes())])
}

/// Sums runs whose lengths are random, with a mean of 16.
pub(crate) fn reduce_by_key(device: u32) -> Result<Vec<Row>> {
    let contest = algorithm_contest(device, "CUB DeviceReduce")?;
    let reduce = timed_algorithms::reduce_by_key(algorithms(&contest)?)?;
    let size = contest.fit(1 << 28, |n| 24 * n)?;
    let len = size.actual;
    let values = random::<u32>(len, 1);
    let mut keys = Vec::with_capacity(len);
    let mut sums: Vec<u32> = Vec::new();
    for &value in &values {
        match sums.last_mut() {
            Some(sum) if value % 16 != 0 => *sum = sum.wrapping_add(value),
            _ => sums.push(value),
        }
        keys.push(sums.len() as u32);
    }
    let input = (&DeviceBuffer::from_slice(&keys)?, &DeviceBuffer::from_slice(&values)?);
    let mut ours = (poisoned(len)?, poisoned(len)?);
    let mut our_count = poisoned(1)?;
    let theirs = (poisoned::<u32>(len)?, poisoned::<u32>(len)?);
    let their_count = poisoned::<i32>(1)?;
    let buffers = [
        address(input.0),
        address(input.1),
        address(&theirs.0),
        address(&theirs.1),
        address(&their_count),
    ];
    let row = simt_host::scope(|scope| {
        let runs = (scope.lend(&mut ours.0), scope.lend(&mut ours.1));
        let count = scope.lend(&mut our_count);
        let launch = || reduce.run(scope, input, runs, count, &contest.stream);
        Ok(against_cub(&contest, ("reduce_by_key", "reduce_by_key", size), &buffers, launch)?)
    })?;

    verify("our", &our_count, |_, count| count == sums.len())?;
    verify("CUB's", &their_count, |_, count| count as usize == sums.len())?;
    keys.dedup();
    for (whose, (run_keys, totals)) in [("our", &ours), ("CUB's", &theirs)] {
        verify_front(whose, run_keys, &keys)?;
        verify_front(whose, totals, &sums)?;
    }
    Ok(vec![row.with_our_bytes(reduce.scratch_bytes())])
}

fn verify_front(whose: &str, output: &DeviceBuffer<u32>, expected: &[u32]) -> Result<()> {
    verify(whose, output, |i, found| expected.get(i).is_none_or(|&value| found == value))
}
