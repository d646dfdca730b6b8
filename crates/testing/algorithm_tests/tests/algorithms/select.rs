//! Selection, run-length encoding, histograms and searches.

use kernels::{Below, Divisible, Line};
use rand::RngExt;
use simt_algorithms::{ByValue, EvenBins, Predicate};
use simt_host::{Result, poisoned, scope};

use crate::{Bench, assert_starts_with, filled, runs, upload};

#[test]
fn select_is_a_filter() -> Result<()> {
    let bench = Bench::new()?;
    let select = kernels::select(bench.module()?)?;
    for ((len, mut rng), limit) in
        bench.cases(8192).zip([9, 255, 128, 255, 0, 3].into_iter().cycle())
    {
        let mut bytes = filled(len, || rng.random_range(0..255));
        let input = upload(&bytes)?;
        let mut selected = poisoned(len)?;
        let mut count = poisoned(1)?;
        scope(|scope| {
            select.run(scope, &input, Below(limit), &mut selected, &mut count, &bench.stream)
        })?;
        bytes.retain(|&byte| byte < limit);
        assert_starts_with(&count, &[bytes.len()]);
        assert_starts_with(&selected, &bytes);
    }
    Ok(())
}

#[test]
fn partition_keeps_the_order_on_both_sides() -> Result<()> {
    let bench = Bench::new()?;
    let partition = kernels::partition(bench.module()?)?;
    for (len, mut rng) in bench.cases(2048) {
        let lines =
            filled(len, || Line { scale: rng.random_range(1..4), shift: rng.random(), steps: 0 });
        let input = upload(&lines)?;
        let mut selected = poisoned(len)?;
        let mut rejected = poisoned(len)?;
        let mut count = poisoned(1)?;
        let outputs = (&mut selected, &mut rejected);
        scope(|scope| partition.run(scope, &input, Divisible, outputs, &mut count, &bench.stream))?;
        let (kept, others): (Vec<_>, Vec<_>) =
            lines.into_iter().partition(|&line| Divisible.keeps(line));
        assert_starts_with(&count, &[kept.len()]);
        assert_starts_with(&selected, &kept);
        assert_starts_with(&rejected, &others);
    }
    Ok(())
}

#[test]
fn unique_is_dedup() -> Result<()> {
    let bench = Bench::new()?;
    let unique = kernels::unique(bench.module()?)?;
    for (len, mut rng) in bench.cases(8192) {
        let mut floats: Vec<f32> = runs(len, &mut rng).into_iter().map(f32::from).collect();
        let input = upload(&floats)?;
        let mut output = poisoned(len)?;
        let mut count = poisoned(1)?;
        scope(|scope| unique.run(scope, &input, &mut output, &mut count, &bench.stream))?;
        floats.dedup();
        assert_starts_with(&count, &[floats.len()]);
        assert_starts_with(&output, &floats);
    }
    Ok(())
}

#[test]
fn run_length_encoding_is_chunk_by() -> Result<()> {
    let bench = Bench::new()?;
    let encode = kernels::encode(bench.module()?)?;
    for (len, mut rng) in bench.cases(3072) {
        let bytes: Vec<u8> = runs(len, &mut rng).into_iter().map(|key| key as u8).collect();
        let input = upload(&bytes)?;
        let mut elements = poisoned(len)?;
        let mut lengths = poisoned(len)?;
        let mut count = poisoned(1)?;
        scope(|scope| {
            encode.run(scope, &input, (&mut elements, &mut lengths), &mut count, &bench.stream)
        })?;
        let expected: (Vec<_>, Vec<_>) =
            bytes.chunk_by(u8::eq).map(|run| (run[0], run.len())).unzip();
        assert_starts_with(&count, &[expected.0.len()]);
        assert_starts_with(&elements, &expected.0);
        assert_starts_with(&lengths, &expected.1);
    }
    Ok(())
}

#[test]
fn a_histogram_of_bytes_leaves_out_those_past_its_bins() -> Result<()> {
    let bench = Bench::new()?;
    let histogram = kernels::count_bytes(bench.module()?)?;
    for ((len, mut rng), bins) in bench.cases(2048).zip([256, 100, 300].into_iter().cycle()) {
        let bytes = filled(len + 3, || rng.random::<u8>());
        let input = upload(&bytes)?;
        let mut counts = poisoned(bins)?;
        scope(|scope| {
            let unaligned = scope.lend_read_only(&input).slice(3..len + 3);
            histogram.run(scope, unaligned, ByValue::default(), &mut counts, &bench.stream)
        })?;
        let mut expected = [0; 300];
        bytes[3..].iter().for_each(|&byte| expected[usize::from(byte)] += 1);
        assert_starts_with(&counts, &expected[..bins]);
    }
    Ok(())
}

#[test]
fn a_histogram_of_floats_takes_any_number_of_bins() -> Result<()> {
    let bench = Bench::new()?;
    let histogram = kernels::count_floats(bench.module()?)?;
    for ((len, mut rng), bins) in
        bench.cases(2048).zip([0, 1, 7, 8192, 8193, 1000].into_iter().cycle())
    {
        // Each bin is 2 wide, and a whole number is in no doubt about its bin.
        let numbers = filled(len, || rng.random_range(-20..2 * bins));
        let mut floats: Vec<f32> = numbers.iter().map(|&number| number as f32).collect();
        floats.extend([f32::NAN, f32::INFINITY]);
        let input = upload(&floats)?;
        let mut counts = poisoned(bins as usize)?;
        let rule = EvenBins { low: -10.0, high: (2 * bins - 10) as f32 };
        scope(|scope| histogram.run(scope, &input, rule, &mut counts, &bench.stream))?;
        let mut expected = vec![0; bins as usize];
        for number in numbers.into_iter().filter(|number| (-10..2 * bins - 10).contains(number)) {
            expected[(number + 10) as usize / 2] += 1;
        }
        assert_starts_with(&counts, &expected);
    }
    Ok(())
}

#[test]
fn a_search_is_partition_point() -> Result<()> {
    let bench = Bench::new()?;
    let search = kernels::search(bench.module()?)?;
    let every_byte: Vec<u8> = (0..=255).collect();
    let wanted = upload(&every_byte)?;
    for (len, mut rng) in bench.cases(256) {
        let mut bytes = filled(len, || rng.random::<u8>());
        bytes.sort();
        let sorted = upload(&bytes)?;
        let mut lower = poisoned(256)?;
        let mut upper = poisoned(256)?;
        scope(|scope| {
            search.lower_bounds(scope, &sorted, &wanted, &mut lower, &bench.stream)?;
            search.upper_bounds(scope, &sorted, &wanted, &mut upper, &bench.stream)
        })?;
        let below = |limit: u16| bytes.partition_point(|&byte| u16::from(byte) < limit);
        assert_starts_with(&lower, &(0..256).map(below).collect::<Vec<_>>());
        assert_starts_with(&upper, &(1..257).map(below).collect::<Vec<_>>());
    }
    Ok(())
}
