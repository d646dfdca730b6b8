//! Arrive-wait barriers and asynchronous copies.

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::pipelines::{self, THREADS};
use simt::Vec4;

use crate::Suite;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    let block = LaunchConfig::new(1, THREADS);
    let threads = THREADS as usize;
    let words: Vec<u32> = (0..4 * THREADS).map(|i| i * i).collect();
    let input = DeviceBuffer::from_slice(&words)?;

    if suite.has(pipelines::split_ring)? {
        let mut out = poisoned(threads)?;
        suite.launch(pipelines::split_ring, block, (7u32, &mut out))?;
        suite.expect("arriving and waiting", &out, |t| (t as u32 + 7 * 33) % THREADS)?;

        let mut sums = poisoned(threads)?;
        suite.launch(pipelines::producer, block, (&input, &mut sums))?;
        suite.expect("copies that hold a barrier", &sums, |t| match t {
            ..32 => 0,
            _ => words[31 - t % 32..].iter().step_by(32).sum(),
        })?;
    }

    let quads: Vec<_> = words.as_chunks().0.iter().copied().map(Vec4).collect();
    let mut out = poisoned(threads)?;
    suite.launch(pipelines::batches, block, (&DeviceBuffer::from_slice(&quads)?, &mut out))?;
    suite.expect("batches of asynchronous copies", &out, |t| {
        let other = threads - 1 - t;
        [words[other], words[2 * other + 1], words[4 * other + 3]]
    })
}
