//! An atomic reads a word, changes it and writes it back, with no other thread in between.
//!
//! Threads come in any order, but they do come one at a time: each finds what another has left. In
//! the output, see what became of one word under each atomic, and how far a count gets without one.

mod model;

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::Words;
use model::{OPERATIONS, Update};
use rand::RngExt;

/// No more threads share a word than it has bits. Then each has a bit to itself, and `and` and `or`
/// cannot hide a lost update behind another thread's.
const RIVALS: usize = 32;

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
    // Odd, or a wrapping product would soon be zero whatever was lost.
    let mut rng = harness::rng(1);
    let operands: Vec<u32> = (0..n).map(|_| rng.random::<u32>() | 1).collect();
    let starts: Words = OPERATIONS.map(|operation| operation.start);

    let input = DeviceBuffer::from_slice(&operands)?;
    let mut sets = DeviceBuffer::from_slice(&vec![starts; n.div_ceil(RIVALS)])?;
    let (mut found, mut counter) = (harness::poisoned(n)?, DeviceBuffer::zeroed(1)?);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(n, 256);
    // SAFETY: all four buffers live, untouched, until the stream has been synchronised.
    unsafe {
        gpu.kernel(kernels::update)?.launch(config, &stream, (&input, &mut sets, &mut found))?;
        gpu.kernel(kernels::count_carelessly)?.launch(config, &stream, (n, &mut counter))?;
    }
    stream.synchronize()?;
    let (sets, found): (Vec<Words>, Vec<Words>) = (sets.as_host_vec()?, found.as_host_vec()?);

    let (mut ends, mut chains) = (Vec::new(), Vec::new());
    for (set, words) in sets.iter().enumerate() {
        for (word, operation) in OPERATIONS.iter().enumerate() {
            let updates: Vec<_> = (set..n)
                .step_by(sets.len())
                .enumerate()
                .map(|(turn, i)| Update { x: operands[i], bit: 1 << turn, found: found[i][word] })
                .collect();
            ends.push(operation.can_end_with(words[word], &updates));
            chains.push(operation.forms_a_chain(words[word], &updates));
        }
    }
    report.check_all("final values", ends);
    report.check_all("old values", chains);

    let (thread, set) = (n / 2, n / 2 % sets.len());
    let rows = OPERATIONS.iter().enumerate().map(|(word, operation)| {
        let [start, found, end] = [operation.start, found[thread][word], sets[set][word]]
            .map(|value| format!("{value:08x}"));
        [operation.name.to_owned(), start, found, end]
    });
    report.table(["atomic", "at first", &format!("thread {thread} found"), "at last"], rows);
    report.measure("threads that add 1 with a load and a store", n as f64, Unit::Count);
    report.measure("the count that they reach", counter.as_host_vec()?[0].into(), Unit::Count);
    Ok(())
}
