//! Seeded property tests: each algorithm gives what `std` gives, with the race checker on.
//!
//! `SIMT_TEST_DEVICE=gpu` runs them on a GPU, where they add longer inputs.

mod calls;
mod long;
mod reduce_and_scan;
mod select;
mod sort;

use std::fmt::Debug;

use cust::prelude::*;
use kernels::Line;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use simt::Element;
use simt_host::{Gpu, Module, Result};

/// One test's device.
struct Bench {
    stream: Stream,
    gpu: Gpu,
}

impl Bench {
    fn new() -> Result<Self> {
        let gpu = Gpu::for_test()?;
        Ok(Self { stream: Stream::new(StreamFlags::DEFAULT, None)?, gpu })
    }

    fn module(&self) -> Result<&Module> {
        self.gpu.module(algorithm_tests::CODE)
    }

    /// Lengths around the edges of a tile of `tile` elements, and random ones, each with its own seed.
    fn cases(&self, tile: usize) -> impl Iterator<Item = (usize, SmallRng)> {
        let mut rng = SmallRng::seed_from_u64(tile as u64);
        let mut lengths = vec![0, 1, rng.random_range(2..tile - 1), tile, tile + 1];
        lengths.push(rng.random_range(2 * tile..4 * tile));
        if !self.gpu.is_cpu() {
            lengths.extend((12..24).map(|bits| rng.random_range(1 << bits..2 << bits)));
        }
        lengths.into_iter().map(|len| (len, SmallRng::seed_from_u64(len as u64)))
    }
}

fn filled<T>(len: usize, element: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(element).take(len).collect()
}

/// Lines with odd scales. Even ones would soon make a product zero, and hide what was lost.
fn lines(len: usize, rng: &mut SmallRng) -> Vec<Line> {
    filled(len, || Line { scale: rng.random::<u32>() | 1, shift: rng.random(), steps: 1 })
}

/// Runs of equal keys: mostly short ones, and a few that span warps and tiles.
fn runs(len: usize, rng: &mut SmallRng) -> Vec<u16> {
    let mut keys = Vec::new();
    while keys.len() < len {
        let longest = if rng.random_ratio(1, 100) { 3000 } else { 4 };
        keys.resize(keys.len() + rng.random_range(1..=longest), rng.random_range(0..5));
    }
    keys.truncate(len);
    keys
}

fn upload<T: Element>(values: &[T]) -> Result<DeviceBuffer<T>> {
    Ok(DeviceBuffer::from_slice(values)?)
}

/// Panics unless `output` starts with `expected`, and names the first element that differs.
#[track_caller]
fn assert_starts_with<T: Element + Default + PartialEq + Debug>(
    output: &DeviceBuffer<T>,
    expected: &[T],
) {
    let found = output.as_host_vec().unwrap();
    assert!(found.len() >= expected.len());
    if let Some(i) = (0..expected.len()).find(|&i| found[i] != expected[i]) {
        panic!("element {i} of {} is {:?}, and should be {:?}", found.len(), found[i], expected[i]);
    }
}
