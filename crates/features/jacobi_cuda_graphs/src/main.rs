//! A graph fixes its kernels' arguments, but an executable one can be changed between launches.
//!
//! Each sweep of Jacobi's method reads one vector and writes another, and then the two trade places.
//! In the output, compare two ways of updating the executable graph with using no graph at all.

mod solver;
mod system;

use std::process::ExitCode;

use cust::memory::AsyncCopyDestination;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use simt_host::graph::{Executable, Graph};
use solver::{Solution, Solver};
use system::{System, TOLERANCE};

#[derive(clap::Args)]
struct Args {
    /// Equations [default: 1024, or 40 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 14))]
    n: Option<usize>,

    /// 0 sets the kernel node's arguments, 1 captures again and updates, 2 uses no graph [default: all]
    #[arg(long, value_name = "0|1|2", value_parser = count(0..=2usize))]
    gpumethod: Option<usize>,
}

type Method = fn(Solver<'_>, &Stream) -> Result<Solution>;

const METHODS: [(&str, Method); 3] =
    [("set the kernel", set_kernel), ("capture and update", update), ("no graph", no_graph)];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1024, 40));
    gpu.require_memory_for([("--n", n)], |[n]| n * (n + 3) * size_of::<f64>())?;
    let system = System::random(n);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let mut rows = Vec::new();
    for &(name, method) in args.gpumethod.map_or(&METHODS[..], |one| &METHODS[one..=one]) {
        let Solution { x, change, mut times } = method(Solver::new(gpu, &system)?, &stream)?;
        report.check_close(format!("{name}: last step"), change, 0.0, TOLERANCE);
        system.check(name, &x, report);

        times.sort();
        let sweeps = times.len();
        let median = times[times.len() / 2];
        report.tabulated(|report| {
            report.measure(format!("{name}: sweeps"), sweeps as f64, Unit::Count);
            report.time(format!("{name}: a sweep"), median);
        });
        let microseconds = format!("{:.1} µs", median.as_secs_f64() * 1e6);
        rows.push([name.to_owned(), sweeps.to_string(), microseconds]);
    }
    report.table(["method", "sweeps", "a sweep"], rows);
    Ok(())
}

/// Gives the kernel node new arguments. That is the least work, if a program knows which node changes.
fn set_kernel(mut solver: Solver<'_>, stream: &Stream) -> Result<Solution> {
    let mut graph = Graph::new()?;
    let fill = graph.add_fill(&[], &mut solver.change, 0)?;
    let arguments = (&solver.a, &solver.b, &solver.x, &mut solver.next, &mut solver.change);
    let node = graph.add_kernel(&[fill], &solver.sweep, solver.config, arguments)?;
    graph.add_download(&[node], &mut solver.host_change, &solver.change)?;
    let mut executable = graph.instantiate()?;

    solver.iterate(|solver| {
        let arguments = (&solver.a, &solver.b, &solver.x, &mut solver.next, &mut solver.change);
        executable.set_kernel(&graph, node, &solver.sweep, solver.config, arguments)?;
        // SAFETY: the nodes name only the solver's buffers, and the host waits at once.
        unsafe { executable.launch(stream)? };
        Ok(stream.synchronize()?)
    })
}

/// Captures each sweep, and updates the executable from the new graph. The driver finds what has
/// changed, so the captured calls could be a library's.
fn update(solver: Solver<'_>, stream: &Stream) -> Result<Solution> {
    let mut kept: Option<Executable> = None;
    solver.iterate(|solver| {
        let graph = capture_sweep(solver, stream)?;
        let executable = match &mut kept {
            Some(executable) => {
                executable.update(&graph)?;
                executable
            }
            None => kept.insert(graph.instantiate()?),
        };
        // SAFETY: the captured calls name only the solver's buffers, and the host waits at once.
        unsafe { executable.launch(stream)? };
        Ok(stream.synchronize()?)
    })
}

/// Stream capture: three ordinary calls become the nodes of a graph, and none of them runs.
fn capture_sweep(solver: &mut Solver<'_>, stream: &Stream) -> simt_host::Result<Graph> {
    Graph::capture(stream, |_| {
        // SAFETY: this only records a fill. Whoever launches the graph vouches for `change`.
        unsafe { solver.change.set_zero_async(stream)? };
        let arguments = (&solver.a, &solver.b, &solver.x, &mut solver.next, &mut solver.change);
        // SAFETY: this only records a launch, which writes `next` and never the `x` that it reads.
        unsafe { solver.sweep.launch(solver.config, stream, arguments)? };
        // SAFETY: this only records a copy. Whoever launches the graph waits before reading `host_change`.
        unsafe { solver.change.async_copy_to(&mut solver.host_change, stream)? };
        Ok(())
    })
}

fn no_graph(solver: Solver<'_>, stream: &Stream) -> Result<Solution> {
    solver.iterate(|solver| sweep_in_stream(solver, stream))
}

/// Queues the same three calls one by one, and waits for them.
fn sweep_in_stream(solver: &mut Solver<'_>, stream: &Stream) -> Result<()> {
    simt_host::scope(|scope| {
        let change = scope.lend(&mut solver.change);
        scope.set_zero(change, stream)?;
        let arguments = (&solver.a, &solver.b, &solver.x, &mut solver.next, change);
        scope.launch(&solver.sweep, solver.config, stream, arguments)?;
        scope.download(&mut solver.host_change, change, stream)
    })?;
    Ok(())
}
