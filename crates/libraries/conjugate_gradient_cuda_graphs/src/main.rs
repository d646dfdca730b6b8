//! One iteration of conjugate gradients, captured as a CUDA graph.
//!
//! An iteration is ten small pieces of work, and queueing them can take the host longer than the GPU
//! needs to do them. A graph queues them all with one call. Calls of cuBLAS and cuSPARSE can be
//! captured like launches, as long as no scalar passes through the host. In the output, compare the
//! two times.

mod iteration;

use std::process::ExitCode;
use std::time::Instant;

use cuda_libraries::cublas::Blas;
use cuda_libraries::cusparse::{DeviceCsr, Sparse};
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use iteration::{Iteration, State};
use matrix_trial::{Plate, System};
use simt_host::graph::Graph;

/// The residual is short enough at this length.
const GOAL: f32 = 1e-5;
const MOST_ITERATIONS: usize = 10_000;

#[derive(clap::Args)]
struct Args {
    /// Unknowns of the tridiagonal system
    #[arg(long, default_value_t = 1 << 20, value_parser = count(1..=1usize << 26))]
    n: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { n }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let blas = &Blas::new(gpu)?;
    let sparse = &Sparse::new(gpu)?;
    let stream = &Stream::new(StreamFlags::DEFAULT, None)?;
    gpu.require_memory("--n", n, System::ROW_BYTES)?;
    let system = System::of(Plate::rod(n))?;
    let (matrix, b) = system.in_precision::<f32>();
    let matrix = DeviceCsr::upload(&matrix)?;
    let iteration = Iteration {
        blas,
        sparse,
        a: &sparse.plan_spmv(&matrix, stream)?,
        step_length: &*gpu.kernel(kernels::step_length)?,
        turn: &*gpu.kernel(kernels::turn)?,
        stream,
    };

    let mut state = State::new(&b)?;
    solve(&system, &mut state, "call by call", report, |state| {
        simt_host::scope(|scope| iteration.queue(scope, state))
    })?;

    // The same function makes the graph. Nothing that it queues runs yet.
    let mut state = State::new(&b)?;
    let graph = Graph::capture(stream, |capture| {
        capture.scope(|scope| iteration.queue(scope, &mut state))
    })?;
    let executable = graph.instantiate()?;
    solve(&system, &mut state, "as a graph", report, |_| {
        // SAFETY: the graph was captured on this `state` and `iteration`, which nothing else uses
        // until the wait below has ended.
        unsafe { executable.launch(stream) }?;
        Ok(stream.synchronize()?)
    })
}

/// Calls `iterate` until the residual is short enough, and checks the solution.
fn solve(
    system: &System,
    state: &mut State,
    name: &str,
    report: &mut Report,
    iterate: impl Fn(&mut State) -> simt_host::Result<()>,
) -> Result<()> {
    let mut times = Vec::new();
    while state.residual_length() > GOAL && times.len() < MOST_ITERATIONS {
        let start = Instant::now();
        iterate(state)?;
        times.push(start.elapsed());
    }
    system.check_iterated(report, name, &state.x.as_host_vec()?, GOAL.into(), times.len());
    report.measure(format!("{name}, iterations"), times.len() as f64, Unit::Count);

    // The first iteration also loads kernels or uploads the graph, which does not move the median.
    times.sort();
    report.time(format!("{name}, each"), times[times.len() / 2]);
    Ok(())
}
