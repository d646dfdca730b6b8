//! Solves a sparse linear system with no kernel of its own.
//!
//! Conjugate gradients needs only products with the matrix, which cuSPARSE has, and sums and scalar
//! products of vectors, which cuBLAS has. The loop is in `lib.rs`. In the output, see the residual
//! fall by about the same factor in each iteration.

use std::process::ExitCode;
use std::time::Instant;

use conjugate_gradient::{Solver, Vectors};
use cuda_libraries::cublas::Blas;
use cuda_libraries::cusparse::{DeviceCsr, Sparse};
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use matrix_trial::{Plate, System};

/// The length that the residual must fall to.
const GOAL: f32 = 1e-5;
const MOST_ITERATIONS: usize = 10_000;

#[derive(clap::Args)]
struct Args {
    /// Unknowns. The matrix is tridiagonal
    #[arg(long, default_value_t = 1 << 20, value_parser = count(1..=1usize << 26))]
    n: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { n }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let blas = Blas::new(gpu)?;
    let sparse = Sparse::new(gpu)?;
    gpu.require_memory("--n", n, System::ROW_BYTES)?;
    let system = System::of(Plate::rod(n))?;
    let (matrix, b) = system.in_precision::<f32>();

    // The matrix goes up in compressed sparse rows (CSR). The plan holds cuSPARSE's workspace for it.
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let matrix = DeviceCsr::upload(&matrix)?;
    let a = sparse.plan_spmv(&matrix, &stream)?;
    let b = DeviceBuffer::from_slice(&b)?;
    let mut vectors = Vectors::new(n)?;

    let solver = Solver { blas: &blas, sparse: &sparse, a: &a, stream: &stream };
    // A library loads each kernel when it is first called, so one iteration is not timed.
    simt_host::scope(|scope| solver.solve(scope, &b, &mut vectors, GOAL, 1))?;
    let start = Instant::now();
    let history =
        simt_host::scope(|scope| solver.solve(scope, &b, &mut vectors, GOAL, MOST_ITERATIONS))?;
    report.time("solve", start.elapsed());

    let iterations = history.len() - 1;
    system.check_iterated(report, "solution", &vectors.x.as_host_vec()?, GOAL.into(), iterations);
    report.measure("iterations", iterations as f64, Unit::Count);
    let shown = history.iter().enumerate().filter(|&(i, _)| i % 5 == 0 || i == iterations);
    report.table(["iteration", "|r|"], shown.map(|(i, r)| [i.to_string(), format!("{r:.1e}")]));
    Ok(())
}
