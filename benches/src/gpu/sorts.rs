//! The sorts of `simt_algorithms` against CUB's. Both sides keep their input.

use std::fmt::Debug;

use anyhow::Result;
use cust::prelude::*;
use harness::poisoned;
use rand::distr::{Distribution, StandardUniform};
use rayon::prelude::*;
use simt_algorithms::{Key, Order, RadixSort};
use simt_host::Module;
use timed_algorithms::Pair;

use crate::baseline::address;
use crate::contest::{Contest, Row};
use crate::cub::{against_cub, algorithm_contest, algorithms};
use crate::data::{random, verify};

const RADIX_SORT: &str = "CUB DeviceRadixSort";

pub(crate) fn radix_sort(device: u32) -> Result<Vec<Row>> {
    keys(device, ["radix_sort"; 2], timed_algorithms::sort_u32, &[1 << 28])
}

pub(crate) fn radix_sort_small(device: u32) -> Result<Vec<Row>> {
    keys(
        device,
        ["radix_sort_small", "radix_sort"],
        timed_algorithms::sort_u32,
        &[1 << 16, 1 << 20],
    )
}

pub(crate) fn radix_sort_u64(device: u32) -> Result<Vec<Row>> {
    keys(device, ["radix_sort_u64"; 2], timed_algorithms::sort_u64, &[1 << 27])
}

fn keys<K: Key + Ord + Default + Debug>(
    device: u32,
    [case, function]: [&'static str; 2],
    load: fn(&Module) -> simt_host::Result<RadixSort<'_, K>>,
    sizes: &[usize],
) -> Result<Vec<Row>>
where
    StandardUniform: Distribution<K>,
{
    let contest = algorithm_contest(device, RADIX_SORT)?;
    let sort = load(algorithms(&contest)?)?;
    let measure = |&wanted| {
        let size = contest.fit(wanted, |n| 6 * n * size_of::<K>())?;
        let mut keys = random::<K>(size.actual, 1);
        let input = DeviceBuffer::from_slice(&keys)?;
        let mut ours = poisoned(keys.len())?;
        let theirs = poisoned::<K>(keys.len())?;
        let buffers = [address(&input), address(&theirs)];
        let row = simt_host::scope(|scope| {
            let ours = scope.lend(&mut ours);
            let launch = || sort.run(scope, &input, ours, Order::Ascending, &contest.stream);
            Ok(against_cub(&contest, (case, function, size), &buffers, launch)?)
        })?;

        keys.par_sort_unstable();
        verify("our", &ours, |i, key| key == keys[i])?;
        verify("CUB's", &theirs, |i, key| key == keys[i])?;
        Ok(row.with_our_bytes(sort.scratch_bytes()))
    };
    sizes.iter().map(measure).collect()
}

pub(crate) fn radix_sort_pairs(device: u32) -> Result<Vec<Row>> {
    let contest = algorithm_contest(device, RADIX_SORT)?;
    let sort = timed_algorithms::sort_pairs(algorithms(&contest)?)?;
    let size = contest.fit(1 << 27, |n| 42 * n)?;
    let mut pairs = random_pairs(size.actual);
    let input = Columns::of(&pairs)?;
    let mut ours = Columns::poisoned(pairs.len())?;
    let theirs = Columns::poisoned(pairs.len())?;
    let buffers = [input.addresses(), theirs.addresses()].concat();
    let row = simt_host::scope(|scope| {
        let ours = (scope.lend(&mut ours.keys), scope.lend(&mut ours.values));
        let input = (&input.keys, &input.values);
        let launch = || sort.run(scope, input, ours, Order::Ascending, &contest.stream);
        Ok(against_cub(&contest, ("radix_sort_pairs", "radix_sort_pairs", size), &buffers, launch)?)
    })?;

    pairs.par_sort_by_key(|pair| pair.key);
    ours.verify("our", &pairs)?;
    theirs.verify("CUB's", &pairs)?;
    Ok(vec![row.with_our_bytes(sort.scratch_bytes())])
}

pub(crate) fn merge_sort(device: u32) -> Result<Vec<Row>> {
    let contest = algorithm_contest(device, "CUB DeviceMergeSort")?;
    [1 << 22, 1 << 26].into_iter().map(|wanted| merge_sort_of(&contest, wanted)).collect()
}

/// CUB sorts the pairs both as structs and as two columns, and its faster way counts.
fn merge_sort_of(contest: &Contest, wanted: usize) -> Result<Row> {
    let sort = timed_algorithms::merge_sort(algorithms(contest)?)?;
    let size = contest.fit(wanted, |n| 58 * n)?;
    let mut pairs = random_pairs(size.actual);
    let input = DeviceBuffer::from_slice(&pairs)?;
    let columns = Columns::of(&pairs)?;
    let mut ours = poisoned(pairs.len())?;
    let their_structs = poisoned::<Pair>(pairs.len())?;
    let their_columns = Columns::poisoned(pairs.len())?;
    let row = simt_host::scope(|scope| {
        let ours = scope.lend(&mut ours);
        let launch = || sort.run(scope, &input, ours, &contest.stream);
        let buffers = [address(&input), address(&their_structs)];
        let structs =
            against_cub(contest, ("merge_sort", "merge_sort_structs", size), &buffers, launch)?;
        let buffers = [columns.addresses(), their_columns.addresses()].concat();
        let columns =
            against_cub(contest, ("merge_sort", "merge_sort_columns", size), &buffers, launch)?;
        Ok(structs.or_if_baseline_is_faster(columns))
    })?;

    pairs.par_sort_by_key(|pair| pair.key);
    verify("our", &ours, |i, pair| pair == pairs[i])?;
    verify("CUB's", &their_structs, |i, pair| pair == pairs[i])?;
    their_columns.verify("CUB's", &pairs)?;
    Ok(row.with_our_bytes(sort.scratch_bytes()))
}

/// Random keys, each with its position as its value.
fn random_pairs(len: usize) -> Vec<Pair> {
    let keys = random::<u32>(len, 1).into_par_iter().enumerate();
    keys.map(|(position, key)| Pair { key, value: position as u32 }).collect()
}

/// Pairs as two buffers.
struct Columns {
    keys: DeviceBuffer<u32>,
    values: DeviceBuffer<u32>,
}

impl Columns {
    fn of(pairs: &[Pair]) -> Result<Self> {
        let (keys, values): (Vec<_>, Vec<_>) =
            pairs.par_iter().map(|pair| (pair.key, pair.value)).unzip();
        Ok(Self {
            keys: DeviceBuffer::from_slice(&keys)?,
            values: DeviceBuffer::from_slice(&values)?,
        })
    }

    fn poisoned(len: usize) -> Result<Self> {
        Ok(Self { keys: poisoned(len)?, values: poisoned(len)? })
    }

    fn addresses(&self) -> [u64; 2] {
        [address(&self.keys), address(&self.values)]
    }

    fn verify(&self, whose: &str, expected: &[Pair]) -> Result<()> {
        verify(whose, &self.keys, |i, key| key == expected[i].key)?;
        verify(whose, &self.values, |i, value| value == expected[i].value)
    }
}
