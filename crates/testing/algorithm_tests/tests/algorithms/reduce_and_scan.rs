//! Reductions and scans: whole, by key and by segment.

use kernels::{Compose, Line};
use rand::RngExt;
use rand::rngs::SmallRng;
use simt_algorithms::Operator;
use simt_host::{Result, poisoned, scope};

use crate::{Bench, assert_starts_with, filled, lines, runs, upload};

fn composed(lines: &[Line]) -> Line {
    lines.iter().copied().fold(Compose::IDENTITY, Compose::combine)
}

/// The inclusive and the exclusive scan, which start anew wherever `is_head`.
fn scans<O: Operator>(
    values: &[O::Value],
    is_head: impl Fn(usize) -> bool,
) -> (Vec<O::Value>, Vec<O::Value>) {
    let step = |running: &mut O::Value, (i, &value)| {
        let before = if is_head(i) { O::IDENTITY } else { *running };
        *running = O::combine(before, value);
        Some((*running, before))
    };
    values.iter().enumerate().scan(O::IDENTITY, step).unzip()
}

/// Offsets with empty segments, long ones, and some on the edge of a tile. They need not cover the input.
fn offsets(len: usize, rng: &mut SmallRng) -> Vec<u32> {
    let mut offsets = filled(len / 300 + 3, || rng.random_range(0..=len));
    offsets.extend(filled(600, || rng.random_range(0..=len.min(400))));
    offsets.extend([2048, 2048, len].into_iter().filter(|&offset| offset <= len));
    offsets.sort();
    offsets.into_iter().map(|offset| offset as u32).collect()
}

#[test]
fn a_reduction_keeps_the_order() -> Result<()> {
    let bench = Bench::new()?;
    let compose = kernels::compose(bench.module()?)?;
    for (len, mut rng) in bench.cases(1024) {
        let lines = lines(len, &mut rng);
        assert_eq!(compose.to_host(&upload(&lines)?, &bench.stream)?, composed(&lines), "of {len}");
    }
    Ok(())
}

#[test]
fn the_built_in_reductions_agree_with_std() -> Result<()> {
    let bench = Bench::new()?;
    let stream = &bench.stream;
    let sum = kernels::sum_bytes(bench.module()?)?;
    let lowest = kernels::lowest(bench.module()?)?;
    let find_highest = kernels::find_highest(bench.module()?)?;
    let find_lowest = kernels::find_lowest(bench.module()?)?;
    for (len, mut rng) in bench.cases(8192) {
        let bytes = filled(len, || rng.random::<u8>());
        let total: u64 = bytes.iter().copied().map(u64::from).sum();
        assert_eq!(sum.to_host(&upload(&bytes)?, stream)?, total);
        let first_highest = bytes.iter().copied().enumerate().rev().max_by_key(|&(_, byte)| byte);
        assert_eq!(find_highest.to_host(&upload(&bytes)?, stream)?.get(), first_highest);

        let shorts = filled(len, || rng.random_range(1..i16::MAX));
        let least = shorts.iter().copied().min().unwrap_or(i16::MAX);
        assert_eq!(lowest.to_host(&upload(&shorts)?, stream)?, least);

        let floats =
            filled(len, || if rng.random() { f32::NAN } else { rng.random_range(1..999) as f32 });
        let numbers = floats.iter().copied().enumerate().filter(|(_, float)| !float.is_nan());
        let first_lowest = numbers.min_by(|(_, a), (_, b)| a.total_cmp(b));
        assert_eq!(find_lowest.to_host(&upload(&floats)?, stream)?.get(), first_lowest);
    }
    Ok(())
}

#[test]
fn a_sum_of_floats_has_the_same_bits_as_on_the_cpu_device() -> Result<()> {
    let floats: Vec<f32> = (1..50_000).map(|i| 1.0 / i as f32).collect();
    let sum_on = |gpu: simt_host::Gpu| -> Result<f32> {
        let stream = cust::stream::Stream::new(cust::stream::StreamFlags::DEFAULT, None)?;
        kernels::sum_floats(gpu.module(algorithm_tests::CODE)?)?.to_host(&upload(&floats)?, &stream)
    };
    let sum = sum_on(simt_host::Gpu::for_test()?)?;
    assert_eq!(sum, sum_on(simt_host::Gpu::open(simt_host::Target::cpu())?)?);
    let exact: f64 = floats.iter().copied().map(f64::from).sum();
    assert!((f64::from(sum) / exact - 1.0).abs() < 1e-6);
    Ok(())
}

/// Both scans of `values`, from element `skip` on, so that the loads and stores can be unaligned.
fn check_scans<O: Operator<Value: Default + PartialEq + std::fmt::Debug>>(
    bench: &Bench,
    scan: &simt_algorithms::Scan<'_, O>,
    values: &[O::Value],
    skip: usize,
) -> Result<()> {
    let skip = skip.min(values.len());
    let input = upload(values)?;
    let len = values.len() - skip;
    let mut inclusive = poisoned(len)?;
    let mut exclusive = poisoned(len)?;
    scope(|scope| {
        let input = scope.lend_read_only(&input).slice(skip..values.len());
        scan.inclusive(scope, input, &mut inclusive, &bench.stream)?;
        scan.exclusive(scope, input, &mut exclusive, &bench.stream)
    })?;
    let expected = scans::<O>(&values[skip..], |_| false);
    assert_starts_with(&inclusive, &expected.0);
    assert_starts_with(&exclusive, &expected.1);
    Ok(())
}

#[test]
fn a_scan_keeps_the_order() -> Result<()> {
    let bench = Bench::new()?;
    let scan = kernels::scan_lines(bench.module()?)?;
    for (len, mut rng) in bench.cases(2048) {
        check_scans(&bench, &scan, &lines(len, &mut rng), 0)?;
    }
    Ok(())
}

#[test]
fn a_scan_takes_narrow_and_unaligned_elements() -> Result<()> {
    let bench = Bench::new()?;
    let sum = kernels::scan_bytes(bench.module()?)?;
    let maximum = kernels::running_maximum(bench.module()?)?;
    for (len, mut rng) in bench.cases(8192) {
        check_scans(&bench, &sum, &filled(len, || rng.random()), len % 2)?;
        let rising: Vec<f64> =
            (0..len / 2).map(|i| i as f64 - rng.random_range(0.0..99.0)).collect();
        check_scans(&bench, &maximum, &rising, len % 2)?;
    }
    Ok(())
}

#[test]
fn runs_of_keys_are_scanned_and_reduced() -> Result<()> {
    let bench = Bench::new()?;
    let scan = kernels::scan_by_key(bench.module()?)?;
    let reduce = kernels::reduce_by_key(bench.module()?)?;
    for (len, mut rng) in bench.cases(2048) {
        let keys = runs(len, &mut rng);
        let values = lines(len, &mut rng);
        let pairs = (&upload(&keys)?, &upload(&values)?);
        let mut inclusive = poisoned(len)?;
        let mut exclusive = poisoned(len)?;
        let mut run_keys = poisoned(len)?;
        let mut totals = poisoned(len)?;
        let mut count = poisoned(1)?;
        scope(|scope| {
            scan.inclusive(scope, pairs.0, pairs.1, &mut inclusive, &bench.stream)?;
            scan.exclusive(scope, pairs.0, pairs.1, &mut exclusive, &bench.stream)?;
            reduce.run(scope, pairs, (&mut run_keys, &mut totals), &mut count, &bench.stream)
        })?;

        let (through, before) = scans::<Compose>(&values, |i| i == 0 || keys[i] != keys[i - 1]);
        assert_starts_with(&inclusive, &through);
        assert_starts_with(&exclusive, &before);
        let ends = (0..len).filter(|&i| keys.get(i + 1) != Some(&keys[i]));
        let (expected_keys, expected_totals): (Vec<_>, Vec<_>) =
            ends.map(|i| (keys[i], through[i])).unzip();
        assert_starts_with(&count, &[expected_keys.len()]);
        assert_starts_with(&run_keys, &expected_keys);
        assert_starts_with(&totals, &expected_totals);
    }
    Ok(())
}

#[test]
fn segments_are_scanned_and_reduced() -> Result<()> {
    let bench = Bench::new()?;
    let scan = kernels::scan_by_segment(bench.module()?)?;
    let reduce = kernels::reduce_by_segment(bench.module()?)?;
    for (len, mut rng) in bench.cases(2048) {
        let offsets = offsets(len, &mut rng);
        let values = lines(len, &mut rng);
        let bounds = upload(&offsets)?;
        let input = upload(&values)?;
        let mut inclusive = poisoned(len)?;
        let mut exclusive = poisoned(len)?;
        let mut totals = poisoned(offsets.len() - 1)?;
        scope(|scope| {
            scan.inclusive(scope, &bounds, &input, &mut inclusive, &bench.stream)?;
            scan.exclusive(scope, &bounds, &input, &mut exclusive, &bench.stream)?;
            reduce.run(scope, &bounds, &input, &mut totals, &bench.stream)
        })?;

        let expected = scans::<Compose>(&values, |i| offsets.binary_search(&(i as u32)).is_ok());
        assert_starts_with(&inclusive, &expected.0);
        assert_starts_with(&exclusive, &expected.1);
        let segments = offsets.windows(2).map(|ends| &values[ends[0] as usize..ends[1] as usize]);
        assert_starts_with(&totals, &segments.map(composed).collect::<Vec<_>>());
    }
    Ok(())
}

#[test]
fn offsets_that_are_wrong_stay_in_bounds() -> Result<()> {
    let bench = Bench::new()?;
    let reduce = kernels::sum_segments(bench.module()?)?;
    let input = upload(&[1u8; 5000])?;
    let run = |offsets: &[u64]| {
        let offsets = upload(offsets)?;
        let mut totals = poisoned(offsets.len() - 1)?;
        scope(|scope| reduce.run(scope, &offsets, &input, &mut totals, &bench.stream))?;
        Ok::<_, simt_host::Error>(totals)
    };
    run(&[4999, 3, u64::MAX, 0, 2500, 2500, 1])?;
    assert_starts_with(&run(&[10, 4000, u64::MAX, u64::MAX])?, &[3990, 1000, 0]);
    Ok(())
}
