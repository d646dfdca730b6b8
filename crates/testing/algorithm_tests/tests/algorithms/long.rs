//! More than 2^32 elements. These need a GPU with 60 GB:
//! `SIMT_TEST_DEVICE=gpu cargo test -p algorithm_tests --release -- --ignored --test-threads 1`.

use std::sync::LazyLock;

use kernels::Below;
use simt_algorithms::{ByValue, Order};
use simt_host::{Result, poisoned, scope};

use crate::{Bench, assert_starts_with, upload};

const LEN: usize = (1 << 32) + 12_345_678;

/// Scattered bytes below 200, nearly all of them unlike their neighbours, and at the very end a 255.
static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let scattered = |i: usize| (((i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * 200) >> 32) as u8;
    (0..LEN - 1).map(scattered).chain([255]).collect()
});

/// How often each byte occurs.
static COUNTS: LazyLock<[u64; 256]> = LazyLock::new(|| {
    let mut counts = [0; 256];
    BYTES.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    counts
});

#[test]
#[ignore = "needs a large GPU"]
fn reductions_and_a_scan() -> Result<()> {
    let bench = Bench::new()?;
    let module = bench.module()?;
    let input = upload(&BYTES)?;
    let total: u64 = (0..).zip(*COUNTS).map(|(byte, count)| byte * count).sum();
    assert_eq!(kernels::sum_bytes(module)?.to_host(&input, &bench.stream)?, total);
    let highest = kernels::find_highest(module)?.to_host(&input, &bench.stream)?;
    assert_eq!(highest.get(), Some((LEN - 1, 255)));

    let histogram = kernels::count_bytes(module)?;
    let segments = kernels::sum_segments(module)?;
    let scan = kernels::scan_bytes(module)?;
    let offsets = upload(&[0, LEN as u64 - 1, LEN as u64])?;
    let mut counts = poisoned(256)?;
    let mut totals = poisoned(2)?;
    let mut sums = poisoned(LEN)?;
    scope(|scope| {
        histogram.run(scope, &input, ByValue::default(), &mut counts, &bench.stream)?;
        segments.run(scope, &offsets, &input, &mut totals, &bench.stream)?;
        scan.inclusive(scope, &input, &mut sums, &bench.stream)
    })?;
    assert_starts_with(&counts, &*COUNTS);
    assert_starts_with(&totals, &[total - 255, 255]);
    let mut sum = 0u8;
    assert!(BYTES.iter().zip(sums.as_host_vec()?).all(|(&byte, found)| {
        sum = sum.wrapping_add(byte);
        found == sum
    }));
    Ok(())
}

#[test]
#[ignore = "needs a large GPU"]
fn a_selection_and_an_encoding_that_keep_nearly_all() -> Result<()> {
    let bench = Bench::new()?;
    let select = kernels::select(bench.module()?)?;
    let encode = kernels::encode(bench.module()?)?;
    let input = upload(&BYTES)?;
    let mut output = poisoned(LEN)?;
    let mut count = poisoned(1)?;
    scope(|scope| select.run(scope, &input, Below(255), &mut output, &mut count, &bench.stream))?;
    assert_starts_with(&count, &[LEN - 1]);
    assert!(output.as_host_vec()?[..LEN - 1] == BYTES[..LEN - 1]);

    let mut lengths = poisoned(LEN)?;
    let mut last_length = [0];
    let mut heads = BYTES.clone();
    heads.dedup();
    assert!(heads.len() > 1 << 32);
    scope(|scope| {
        let lengths = scope.lend(&mut lengths);
        encode.run(scope, &input, (&mut output, lengths), &mut count, &bench.stream)?;
        scope.download(&mut last_length, lengths.slice(heads.len() - 1..heads.len()), &bench.stream)
    })?;
    assert_starts_with(&count, &[heads.len()]);
    assert!(output.as_host_vec()?[..heads.len()] == heads);
    assert_eq!(last_length, [1]);
    Ok(())
}

#[test]
#[ignore = "needs a large GPU"]
fn both_sorts_and_a_search() -> Result<()> {
    let bench = Bench::new()?;
    let radix_sort = kernels::sort_bytes(bench.module()?)?;
    let merge_sort = kernels::merge_bytes(bench.module()?)?;
    let search = kernels::search(bench.module()?)?;
    let expected: Vec<u8> = (0..=255)
        .zip(*COUNTS)
        .map(|(byte, count)| vec![byte; count as usize])
        .collect::<Vec<_>>()
        .concat();
    let input = upload(&BYTES)?;

    let mut sorted = poisoned(LEN)?;
    scope(|scope| radix_sort.run(scope, &input, &mut sorted, Order::Ascending, &bench.stream))?;
    assert!(sorted.as_host_vec()? == expected);

    let mut sorted = poisoned(LEN)?;
    scope(|scope| merge_sort.run(scope, &input, &mut sorted, &bench.stream))?;
    assert!(sorted.as_host_vec()? == expected);

    let wanted = upload(&[255u8])?;
    let mut position = poisoned(1)?;
    scope(|scope| search.lower_bounds(scope, &sorted, &wanted, &mut position, &bench.stream))?;
    assert_starts_with(&position, &[LEN - 1]);
    Ok(())
}
