//! A graph fixes its kernels' arguments, but an executable one can be changed between launches.
//!
//! Each sweep of Jacobi's method reads one vector and writes another, and then the two trade places.
//! In the output, compare two ways of telling a graph so with using no graph at all.

mod solver;
mod system;

use std::process::ExitCode;

use cust::prelude::*;
use harness::graph::{Executable, Graph};
use harness::{Gpu, Report, Result, Unit, count};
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
    gpu.require_memory("--n", n, (n + 3) * size_of::<f64>())?;
    let system = System::random(n);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let mut rows = Vec::new();
    for &(name, method) in args.gpumethod.map_or(&METHODS[..], |one| &METHODS[one..=one]) {
        let Solution { x, change, mut times } = method(Solver::new(gpu, &system)?, &stream)?;
        report.check_close(format!("{name}: last step"), change, 0.0, TOLERANCE);
        system.check(name, &x, report);

        times.sort();
        let (sweeps, median) = (times.len(), times[times.len() / 2]);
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

/// The least work, for a program that knows which node has changed.
fn set_kernel(mut solver: Solver<'_>, stream: &Stream) -> Result<Solution> {
    let Solver { sweep, config, a, b, x, next, change, host_change } = &mut solver;
    let mut graph = Graph::new()?;
    let fill = graph.add_fill(&[], change, 0)?;
    let node = graph.add_kernel(&[fill], sweep, *config, (&*a, &*b, &*x, next, &mut *change))?;
    graph.add_download(&[node], host_change, change)?;
    let mut executable = graph.instantiate()?;

    solver.iterate(stream, |Solver { sweep, config, a, b, x, next, change, .. }| {
        executable.set_kernel(&graph, node, sweep, *config, (&*a, &*b, &*x, next, change))?;
        // SAFETY: the nodes name only the solver's buffers, and `iterate` waits for this launch.
        unsafe { executable.launch(stream) }
    })
}

/// The driver finds what has changed, so the captured calls could be a library's.
fn update(solver: Solver<'_>, stream: &Stream) -> Result<Solution> {
    let mut kept: Option<Executable> = None;
    solver.iterate(stream, |solver| {
        // SAFETY: nothing runs during a capture.
        let graph = Graph::capture(stream, |_| unsafe { solver.queue(stream) })?;
        let executable = match &mut kept {
            Some(executable) => executable.update(&graph).map(|()| executable)?,
            none => none.insert(graph.instantiate()?),
        };
        // SAFETY: it stands for what `queue` has just queued, and `iterate` waits for it.
        unsafe { executable.launch(stream) }
    })
}

fn no_graph(solver: Solver<'_>, stream: &Stream) -> Result<Solution> {
    // SAFETY: `iterate` waits for the stream before it touches a buffer.
    solver.iterate(stream, |solver| unsafe { solver.queue(stream) })
}
