//! A graph describes work once, with its dependencies, and then one call launches all of it.
//!
//! The same seven steps become a graph by hand, and again by stream capture. In the output, compare
//! what a launch costs the host with what it costs to queue the steps one by one.

mod pipeline;

use std::process::ExitCode;
use std::time::Instant;

use cust::prelude::*;
use harness::{Gpu, OutputFile, Report, Result, count};
use pipeline::Pipeline;
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Integers to add up
    #[arg(long, default_value = "2^16", value_parser = count(1..=1usize << 30))]
    n: usize,

    /// Launches of each graph, each with new input [default: 201, or 5 on the CPU device]
    #[arg(long, value_parser = count(1..=100_000usize))]
    launches: Option<usize>,

    /// Draw the graph that was built by hand, for Graphviz
    #[arg(long, value_name = "FILE.dot", value_parser = OutputFile::with_extension(&["dot", "gv", "txt", ""]))]
    output: Option<OutputFile>,

    /// Draw the captured graph instead
    #[arg(long, requires = "output")]
    captured: bool,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    gpu.require_memory("--n", args.n, size_of::<u32>())?;
    let mut pipeline = Pipeline::new(gpu, args.n)?;
    let by_hand = pipeline.build()?;
    let captured = pipeline.capture()?;
    report.check_eq("the same nodes in both", captured.node_kinds()?, by_hand.node_kinds()?);
    report.check_eq("as many edges in both", captured.edge_count()?, by_hand.edge_count()?);
    if let Some(path) = &args.output {
        let graph = if args.captured { &captured } else { &by_hand };
        graph.write_dot(path)?;
    }

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut rng = harness::rng(1);
    let mut rows = Vec::new();
    // Instantiating is the slow part: the driver checks and plans once what it otherwise does in each call.
    for (name, executable) in [
        ("built by hand", Some(by_hand.instantiate()?)),
        ("its clone", Some(by_hand.try_clone()?.instantiate()?)),
        ("captured", Some(captured.instantiate()?)),
        ("no graph", None),
    ] {
        let mut totals = Vec::new();
        let mut expected = Vec::new();
        let mut times = Vec::new();
        for _ in 0..args.launches.unwrap_or(gpu.default_size(201, 5)) {
            // A node keeps an address and not the data, so new input needs no new graph.
            pipeline.host_numbers.fill_with(|| rng.random());
            pipeline.host_total[0] = harness::poison_value();
            expected.push(pipeline.host_numbers.iter().copied().map(u64::from).sum::<u64>());

            times.push(match &executable {
                Some(executable) => {
                    let start = Instant::now();
                    // SAFETY: every node's memory is the pipeline's, which the host leaves alone until
                    // the wait below.
                    unsafe { executable.launch(&stream)? };
                    let time = start.elapsed();
                    stream.synchronize()?;
                    time
                }
                None => pipeline.run_without_graph(&stream)?,
            });
            totals.push(pipeline.delivered.try_recv().ok());
        }
        report.check_each(name, &totals, |launch| Some(expected[launch]));

        times.sort();
        let median = times[times.len() / 2];
        report.tabulated(|report| report.time(name, median));
        rows.push([name.to_owned(), format!("{:.1} µs", median.as_secs_f64() * 1e6)]);
    }
    report.table(["graph", "the host's time for a launch"], rows);
    Ok(())
}
