//! A graph can allocate and free its own memory, so its temporary buffers exist only while it runs.
//!
//! Two kernels take second differences. The buffer between them lives only inside a launch, and the
//! result lives on until something frees it. In the output, see that the result has its address
//! before any launch, and keeps it through all of them.

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use cust::memory::{DeviceSlice, LockedBuffer};
use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;
use simt::{View, ViewMut};
use simt_host::graph::{self, Graph};

#[derive(clap::Args)]
struct Args {
    /// Integers in each buffer [default: 2^22, or 2^15 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,
}

type Differences<'a> = Function<'a, (View<u32>, ViewMut<u32>)>;

/// The byte that fills the result first, since that is likely to get the last launch's memory, with
/// the last answer still in it.
const POISON: u8 = 0xfd;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 22, 1 << 15));
    // The input, and two buffers for each of two graphs.
    gpu.require_memory("--n", n, 5 * size_of::<u32>())?;
    let mut input = harness::poisoned::<u32>(n)?;
    let mut output = LockedBuffer::new(&0u32, n)?;
    let kernel = gpu.kernel(kernels::differences)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let (by_hand, by_hand_result) = build(&kernel, &input)?;
    let (captured, captured_result) = capture(&kernel, &input, &stream)?;
    report.check_eq("the same nodes in both", captured.node_kinds()?, by_hand.node_kinds()?);

    let graphs = [("by hand", by_hand, by_hand_result), ("captured", captured, captured_result)];
    let address = |result: &DeviceSlice<u32>| format!("{:#x}", result.as_device_ptr().as_raw());
    report.table(
        ["graph", "where its result will be"],
        graphs.iter().map(|(name, _, result)| [(*name).to_owned(), address(result)]),
    );

    let mut rng = harness::rng(1);
    for (name, graph, result) in &graphs {
        let executable = graph.instantiate()?;
        let mut cleaner = Graph::new()?;
        cleaner.add_free(&[], result)?;
        let cleaner = cleaner.instantiate()?;

        // A graph cannot allocate again what is still allocated, so each launch that succeeds shows
        // that the free before it worked.
        for (launch, by_graph) in (1..).zip([false, true, false]) {
            let values: Vec<u32> = (0..n).map(|_| rng.random()).collect();
            input.copy_from(&values)?;
            simt_host::scope(|scope| {
                // SAFETY: the last launch's result is freed, and `input` is left alone until the scope
                // has waited for this stream.
                unsafe { executable.launch(&stream)? };
                scope.download(&mut output, result, &stream)?;
                if by_graph {
                    // SAFETY: its only node frees `result`, after the download in the same stream.
                    unsafe { cleaner.launch(&stream) }
                } else {
                    // SAFETY: an allocation node made `result`, and the download is its last use.
                    unsafe { graph::free(result, &stream) }
                }
            })?;

            let freer = if by_graph { "a second graph" } else { "the stream" };
            report.check_each(format!("{name}, launch {launch}, freed by {freer}"), &output, |i| {
                second_difference(&values, i)
            });
        }
    }
    Ok(())
}

/// Gives the graph, and the place of the result that each launch leaves allocated.
fn build(kernel: &Differences<'_>, input: &DeviceSlice<u32>) -> Result<(Graph, DeviceSlice<u32>)> {
    let n = input.len();
    let mut graph = Graph::new()?;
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
    let n = input.len();
    let config = LaunchConfig::covering(n, 256);
    // The capture replaces this empty slice.
    let mut result = input.index(..0);
    // Nothing runs during a capture, so each reason below is about a launch of the graph.
    let graph = Graph::capture(stream, |_| {
        // SAFETY: the first kernel writes all of it before anything reads it.
        let mut scratch = unsafe { DeviceBuffer::<u32>::uninitialized_async(n, stream)? };
        // SAFETY: `scratch` is allocated by now, and whoever launches the graph vouches for `input`.
        unsafe { kernel.launch(config, stream, (input, &mut scratch))? };

        // SAFETY: the fill below writes all of it before anything reads it.
        let allocation = unsafe { DeviceBuffer::uninitialized_async(n, stream)? };
        // So far it is only an address, with no memory that a drop could free.
        result = **ManuallyDrop::new(allocation);
        // SAFETY: the fill follows the allocation in the stream, and the graph never frees `result`.
        unsafe { result.set_8_async(POISON, stream)? };
        // SAFETY: both buffers are allocated, and the free of `scratch` follows in the stream.
        unsafe { kernel.launch(config, stream, (&scratch, &mut result))? };
        Ok(scratch.drop_async(stream)?)
    })?;
    Ok((graph, result))
}

/// The reference: `a - 2b + c` for the three values from `i` on, wrapping round at the end.
fn second_difference(values: &[u32], i: usize) -> u32 {
    let [a, b, c] = [0, 1, 2].map(|ahead| values[(i + ahead) % values.len()]);
    a.wrapping_add(c).wrapping_sub(b.wrapping_mul(2))
}
