//! The three steps of a sparse Cholesky solve, `A = L Lᵀ`, each taken and timed by itself.
//!
//! The *analysis* looks only at where A has entries, and finds where L will. The *factorisation*
//! computes L, and is the step that finds out whether A is positive definite. The *solve* substitutes
//! forwards and backwards. In the output, compare the two sides step by step: in a substitution
//! each row waits for earlier ones, which suits a GPU badly.

use std::process::ExitCode;
use std::time::Instant;

use cuda_libraries::cusolver::{Method, SparseSolver};
use cuda_libraries::cusparse::DeviceCsr;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit};
use matrix_trial::{MatrixFlags, Needs, System};

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(flags: MatrixFlags, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let system = flags.system(gpu, 100, Needs::Symmetry)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let solver = SparseSolver::new(gpu, &stream)?;
    report.show(&system);

    let rows =
        [("host", on_host(&solver, &system, report)?), ("GPU", on_gpu(&solver, &system, report)?)];
    report.comparison("ms", Unit::Milliseconds, &["analysis", "factor", "solve"], &rows);
    Ok(())
}

/// Gives the time of each step.
fn on_host(solver: &SparseSolver, system: &System, report: &mut Report) -> Result<Vec<f64>> {
    let mut times = Vec::new();
    let analysis = timed(&mut times, || solver.analyse_on_host(Method::Cholesky, &system.matrix))?;
    let mut factors = timed(&mut times, || analysis.factor(system.pivot_tolerance()))?;
    let x = timed(&mut times, || factors.solve(&system.b))?;

    system.check_direct(report, "on the host", &x)?;
    Ok(times)
}

fn on_gpu(solver: &SparseSolver, system: &System, report: &mut Report) -> Result<Vec<f64>> {
    let a = DeviceCsr::upload(&system.matrix)?;
    let mut b = DeviceBuffer::from_slice(&system.b)?;
    let mut x = simt_host::poisoned::<f64>(b.len())?;

    let mut times = Vec::new();
    let analysis = timed(&mut times, || solver.analyse(Method::Cholesky, &a))?;
    // This is known before any arithmetic, so a program can still choose another order or method.
    report.measure("memory for L", analysis.factor_bytes() as f64, Unit::Bytes);
    let mut factors = timed(&mut times, || analysis.factor(system.pivot_tolerance()))?;
    timed(&mut times, || factors.solve(&mut b, &mut x))?;

    system.check_direct(report, "on the GPU", &x.as_host_vec()?)?;
    Ok(times)
}

/// Each step waits for its work, so the host's clock can time it.
fn timed<R>(milliseconds: &mut Vec<f64>, step: impl FnOnce() -> R) -> R {
    let start = Instant::now();
    let result = step();
    milliseconds.push(start.elapsed().as_secs_f64() * 1e3);
    result
}
