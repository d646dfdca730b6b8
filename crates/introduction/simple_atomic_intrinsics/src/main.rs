//! An atomic reads a word, changes it and writes it back, with no other thread in between.
//!
//! Atomics on one word run in any order, but one at a time: each returns the value that the one before
//! left. In the output, see what each atomic did to one word, and how many updates a counter loses
//! without an atomic add.

mod model;

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::Words;
use model::{OPERATIONS, Update};
use rand::RngExt;

/// At most 32 threads contend for a word, so each has a bit of it to itself. If two shared a bit, one
/// thread's `and` or `or` could hide that the other's was lost.
const THREADS_PER_SET: usize = 32;

#[derive(clap::Args)]
struct Args {
    /// Threads
    #[arg(long, default_value_t = 1 << 14, value_parser = count(1..=1usize << 22))]
    n: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { n }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    gpu.require_memory("--n", n, 2 * size_of::<Words>())?;
    // Use odd factors. Even ones drive a wrapping product to zero, which would hide a lost update.
    let mut rng = harness::rng(1);
    let operands: Vec<u32> = (0..n).map(|_| rng.random::<u32>() | 1).collect();
    let starts: Words = OPERATIONS.map(|operation| operation.start);

    let input = DeviceBuffer::from_slice(&operands)?;
    let mut sets = DeviceBuffer::from_slice(&vec![starts; n.div_ceil(THREADS_PER_SET)])?;
    let mut found = harness::poisoned::<Words>(n)?;
    let mut counter = DeviceBuffer::<u32>::zeroed(1)?;

    let update = gpu.kernel(kernels::update)?;
    let count_carelessly = gpu.kernel(kernels::count_carelessly)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(n, 256);
    // A scope queues both launches, and waits once, at its end.
    simt_host::scope(|scope| {
        scope.launch(&update, config, &stream, (&input, &mut sets, &mut found))?;
        scope.launch(&count_carelessly, config, &stream, (n, &mut counter))
    })?;
    let sets = sets.as_host_vec()?;
    let found = found.as_host_vec()?;

    let mut ends = Vec::new();
    let mut chains = Vec::new();
    for (set, words) in sets.iter().enumerate() {
        for (word, operation) in OPERATIONS.iter().enumerate() {
            let threads = (set..n).step_by(sets.len());
            let updates: Vec<_> = threads
                .enumerate()
                .map(|(rank, i)| Update {
                    operand: operands[i],
                    bit: 1 << rank,
                    found: found[i][word],
                })
                .collect();
            ends.push(operation.can_end_with(words[word], &updates));
            chains.push(operation.forms_a_chain(words[word], &updates));
        }
    }
    report.check_all("final values", ends);
    report.check_all("old values", chains);

    // The table follows one thread, from the middle of the grid.
    let thread = n / 2;
    let set = thread % sets.len();
    let rows = OPERATIONS.iter().enumerate().map(|(word, operation)| {
        [
            operation.name.to_owned(),
            format!("{:08x}", operation.start),
            format!("{:08x}", found[thread][word]),
            format!("{:08x}", sets[set][word]),
        ]
    });
    report.table(["atomic", "at first", &format!("thread {thread} found"), "at last"], rows);
    report.measure("threads that add 1 with a load and a store", n as f64, Unit::Count);
    report.measure("the count that they reach", counter.as_host_vec()?[0].into(), Unit::Count);
    Ok(())
}
