//! An allocation node gets its address when it is added, and memory only when its graph is launched.
//!
//! So allocations that cannot be alive together may share memory. Each case makes the same number of
//! them. In the output, see how much the driver holds for each, and what a trim gives back.

mod work;

use std::collections::HashSet;
use std::process::ExitCode;
use std::time::Duration;

use cust::context::CurrentContext;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use simt_host::graph::{self, Graph};
use work::Work;

#[derive(clap::Args)]
struct Args {
    /// Integers in an allocation [default: 2^24, which is 64 MiB, or 2^18 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// Allocations in each case
    #[arg(long, default_value_t = 4, value_parser = count(1..=32usize))]
    allocations: usize,

    /// Milliseconds for which a graph in a stream of its own keeps its memory [default: 100, or 20 on
    /// the CPU device]
    #[arg(long, value_parser = count(0..=1000u64))]
    hold: Option<u64>,
}

/// What a case was called, and the bytes that the driver held after it.
type Footprints = Vec<(&'static str, u64)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 18));
    let sizes = [("--n", n), ("--allocations", args.allocations)];
    gpu.require_memory_for(sizes, |[n, allocations]| {
        n.saturating_mul(allocations * size_of::<u32>())
    })?;
    let hold = Duration::from_millis(args.hold.unwrap_or(gpu.default_size(100, 20)));
    let streams = (0..args.allocations).map(|_| Stream::new(StreamFlags::DEFAULT, None));
    let streams = streams.collect::<Result<Vec<_>, _>>()?;
    let mut work = Work::new(gpu, n, args.allocations)?;

    let mut footprints = vec![("one graph", one_graph(gpu, &mut work, &streams[0], report)?)];
    // A stream runs its graphs in turn, so each can have the memory that the last one freed. In
    // several streams, a graph starts while the others still have theirs.
    for (name, streams, hold) in
        [("one stream", &streams[..1], Duration::ZERO), ("a stream each", &streams[..], hold)]
    {
        graph::trim(gpu)?;
        footprints.push((name, a_graph_each(gpu, &mut work, streams, hold)?));
        work.check(name, report)?;
    }
    graph::trim(gpu)?;
    footprints.extend(never_freed(gpu, &mut work, &streams[0], report)?);

    report.tabulated(|report| {
        for &(name, held) in &footprints {
            report.measure(name, held as f64, Unit::Bytes);
        }
    });
    let row = |&(name, held): &(&str, u64)| {
        let mebibytes = held as f64 / 1048576.0;
        let allocations = held as f64 / work.bytes() as f64;
        [name.to_owned(), format!("{mebibytes:.1} MiB"), format!("{allocations:.1}")]
    };
    report.table(["case", "footprint", "in allocations"], footprints.iter().map(row));
    Ok(())
}

/// Each allocation depends on the last one's free, so the driver may give it the very same address.
fn one_graph(gpu: &Gpu, work: &mut Work<'_>, stream: &Stream, report: &mut Report) -> Result<u64> {
    let mut graph = Graph::new()?;
    let mut freed = None;
    let mut addresses = HashSet::new();
    for slot in work.slots() {
        let (allocated, mut memory) = graph.add_allocation(freed.as_slice(), work.n)?;
        let written = work.add_write(&mut graph, allocated, slot, &mut memory)?;
        let read = work.add_read(&mut graph, written, slot, &memory)?;
        freed = Some(graph.add_free(&[read], &memory)?);
        addresses.insert(memory.as_device_ptr().as_raw());
    }
    report.measure("addresses in one graph", addresses.len() as f64, Unit::Count);

    let executable = graph.instantiate()?;
    // SAFETY: the graph owns all its memory but the sums, which `check` waits for.
    unsafe { executable.launch(stream)? };
    work.check("one graph", report)?;
    Ok(graph::footprint(gpu)?)
}

/// Graphs never share an address, but the driver can put the same memory behind several.
fn a_graph_each(gpu: &Gpu, work: &mut Work<'_>, streams: &[Stream], hold: Duration) -> Result<u64> {
    let mut executables = Vec::new();
    for slot in work.slots() {
        let mut graph = Graph::new()?;
        let (allocated, mut memory) = graph.add_allocation(&[], work.n)?;
        let written = work.add_write(&mut graph, allocated, slot, &mut memory)?;
        let held = work.add_hold(&mut graph, written, hold)?;
        let read = work.add_read(&mut graph, held, slot, &memory)?;
        graph.add_free(&[read], &memory)?;
        executables.push(graph.instantiate()?);
    }
    for (executable, stream) in executables.iter().zip(streams.iter().cycle()) {
        // SAFETY: each graph has its own allocation and its own sum, and the host waits below.
        unsafe { executable.launch(stream)? };
    }
    CurrentContext::synchronize()?;
    Ok(graph::footprint(gpu)?)
}

/// What a launch leaves allocated can be neither shared nor trimmed, even in one stream.
fn never_freed(
    gpu: &Gpu,
    work: &mut Work<'_>,
    stream: &Stream,
    report: &mut Report,
) -> Result<Footprints> {
    let mut kept = Vec::new();
    for slot in work.slots() {
        let mut graph = Graph::new()?;
        let (allocated, mut memory) = graph.add_allocation(&[], work.n)?;
        work.add_write(&mut graph, allocated, slot, &mut memory)?;
        let executable = graph.instantiate()?;
        // SAFETY: it touches only its own allocation, and is launched once.
        unsafe { executable.launch(stream)? };
        kept.push((executable, memory));
    }
    stream.synchronize()?;
    let allocated = graph::footprint(gpu)?;
    graph::trim(gpu)?;
    let trimmed = graph::footprint(gpu)?;

    // With no graph: read each allocation, and then free it in the stream.
    let add_up = gpu.kernel(kernels::add_up)?;
    simt_host::scope(|scope| {
        let sums = scope.lend(&mut work.sums);
        for ((_, memory), sum) in kept.iter().zip(sums.chunks(1)) {
            scope.launch(&add_up, work.config, stream, (memory, sum))?;
            // SAFETY: an allocation node made this memory, and the launch above is its last use.
            unsafe { graph::free(memory, stream)? };
        }
        Ok(())
    })?;
    work.check("not freed, after a trim", report)?;
    let freed = graph::footprint(gpu)?;
    graph::trim(gpu)?;
    let left = graph::footprint(gpu)?;

    // A driver may hold more than is allocated, and need not share. It promises only these two things.
    let live = kept.len() as u64 * work.bytes();
    report.check_eq("what is allocated is held", allocated.min(trimmed) >= live, true);
    report.check_eq("bytes left by the last trim", left, 0);
    Ok(vec![
        ("not freed", allocated),
        ("not freed, trimmed", trimmed),
        ("freed", freed),
        ("freed, trimmed", left),
    ])
}
