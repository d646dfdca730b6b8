//! A graph can allocate and free its own memory, so its temporary buffers exist only while it runs.
//!
//! Two kernels take second differences. The buffer between them lives only inside a launch, and the
//! result lives on until something frees it. In the output, see that the result has its address
//! before any launch, and keeps it through all of them.

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use cust::memory::{AsyncCopyDestination, DeviceSlice, LockedBuffer};
use cust::prelude::*;
use harness::graph::{self, Graph};
use harness::{Function, Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;
use simt::{View, ViewMut};

#[derive(clap::Args)]
struct Args {
    /// Integers in each buffer [default: 2^22, or 2^15 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,
}

type Differences<'a> = Function<'a, (View<u32>, ViewMut<u32>)>;

/// Fills the result first. It is likely to get the last launch's memory, with that answer still in it.
const POISON: u8 = 0xfd;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 22, 1 << 15));
    // The input, and two buffers for each of two graphs.
    gpu.require_memory("--n", n, 5 * size_of::<u32>())?;
    let (mut input, mut output) = (harness::poisoned::<u32>(n)?, LockedBuffer::new(&0u32, n)?);
    let (kernel, stream) =
        (gpu.kernel(kernels::differences)?, Stream::new(StreamFlags::DEFAULT, None)?);

    let graphs =
        [("by hand", build(&kernel, &input)?), ("captured", capture(&kernel, &input, &stream)?)];
    let [first, second] = graphs.each_ref().map(|(_, (graph, _))| graph.node_kinds());
    report.check_eq("the same nodes in both", second?, first?);
    let address = |result: &DeviceSlice<u32>| format!("{:#x}", result.as_device_ptr().as_raw());
    report.table(
        ["graph", "where its result will be"],
        graphs.iter().map(|(name, (_, result))| [(*name).to_owned(), address(result)]),
    );

    let mut rng = harness::rng(1);
    for (name, (graph, result)) in &graphs {
        let executable = graph.instantiate()?;
        let mut cleaner = Graph::new()?;
        cleaner.add_free(&[], result)?;
        let cleaner = cleaner.instantiate()?;

        // A graph cannot allocate again what is still allocated, so each launch proves the last free.
        for (launch, by_graph) in (1..).zip([false, true, false]) {
            let values: Vec<u32> = (0..n).map(|_| rng.random()).collect();
            input.copy_from(&values)?;
            // SAFETY: `input` and `output` are left alone until the wait below. The stream puts the
            // download between the launch that allocates `result` and its one free.
            unsafe {
                executable.launch(&stream)?;
                result.async_copy_to(&mut output, &stream)?;
                if by_graph { cleaner.launch(&stream)? } else { graph::free(result, &stream)? }
            }
            stream.synchronize()?;

            let freer = if by_graph { "a second graph" } else { "the stream" };
            report.check_each(format!("{name}, launch {launch}, freed by {freer}"), &output, |i| {
                let [a, b, c] = [0, 1, 2].map(|ahead| values[(i + ahead) % n]);
                a.wrapping_add(c).wrapping_sub(b.wrapping_mul(2))
            });
        }
    }
    Ok(())
}

/// Gives the graph, and the place of the result that each launch leaves allocated.
fn build(kernel: &Differences<'_>, input: &DeviceSlice<u32>) -> Result<(Graph, DeviceSlice<u32>)> {
    let (n, mut graph) = (input.len(), Graph::new()?);
    let config = LaunchConfig::covering(n, 256);
    // Only the dependencies keep a node between the allocation and the free of what it uses.
    let (allocated, mut scratch) = graph.add_allocation::<u32>(&[], n)?;
    let first = graph.add_kernel(&[allocated], kernel, config, (input, &mut scratch))?;
    let (allocated, mut result) = graph.add_allocation::<u32>(&[], n)?;
    let poisoned = graph.add_fill(&[allocated], &mut result, POISON)?;
    let second = graph.add_kernel(&[first, poisoned], kernel, config, (&scratch, &mut result))?;
    graph.add_free(&[second], &scratch)?;
    Ok((graph, result))
}

/// The same nodes from stream-ordered allocation, which a capture turns into memory nodes.
fn capture(
    kernel: &Differences<'_>,
    input: &DeviceSlice<u32>,
    stream: &Stream,
) -> Result<(Graph, DeviceSlice<u32>)> {
    // The capture replaces this empty slice.
    let (n, mut result) = (input.len(), input.index(..0));
    let config = LaunchConfig::covering(n, 256);
    // SAFETY: nothing runs during a capture. In a launch, each buffer is written before it is read.
    let graph = Graph::capture(stream, |_| unsafe {
        let mut scratch = DeviceBuffer::<u32>::uninitialized_async(n, stream)?;
        kernel.launch(config, stream, (input, &mut scratch))?;
        // So far it is only an address, with no memory that a drop could free.
        result = **ManuallyDrop::new(DeviceBuffer::uninitialized_async(n, stream)?);
        result.set_8_async(POISON, stream)?;
        kernel.launch(config, stream, (&scratch, &mut result))?;
        Ok(scratch.drop_async(stream)?)
    })?;
    Ok((graph, result))
}
