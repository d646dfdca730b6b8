//! Conjugate gradients, plain and with a preconditioner.
//!
//! A *preconditioner* M is a matrix that is close to A and easy to solve with. Steering by `M⁻¹ r`, in
//! place of the residual r, takes far fewer iterations. Here M is `L U` from an *incomplete LU
//! factorisation*, ILU(0), which keeps only the entries that A has too. In the output, compare the
//! iterations, and then the times: a triangular solve is hard to do in parallel.

mod incomplete;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, ensure};
use cuda_libraries::cublas::Blas;
use cuda_libraries::cusparse::{DeviceCsr, Factor, Sparse, SpmvPlan, SpsvPlan};
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use matrix_trial::{MatrixFlags, Needs};

/// The factor by which the residual must shrink.
const TOLERANCE: f64 = 1e-12;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    matrix: MatrixFlags,

    /// The most iterations to try
    #[arg(long, default_value_t = 10_000, value_parser = count(1..=10_000_000usize))]
    iterations: usize,
}

struct Solver<'a> {
    blas: Blas,
    sparse: &'a Sparse,
    a: SpmvPlan<'a, f64>,
    b: DeviceBuffer<f64>,
    /// The length that the residual must fall to.
    goal: f64,
    stream: &'a Stream,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let system = args.matrix.system(gpu, 128, Needs::Symmetry)?;
    let blas = Blas::new(gpu)?;
    let sparse = &Sparse::new(gpu)?;
    let stream = &Stream::new(StreamFlags::DEFAULT, None)?;
    report.show(&system);

    let matrix = DeviceCsr::upload(&system.matrix)?;
    let a = sparse.plan_spmv(&matrix, stream)?;
    let b = DeviceBuffer::from_slice(&system.b)?;
    let goal = TOLERANCE * system.b.iter().map(|b| b * b).sum::<f64>().sqrt();
    let solver = Solver { blas, sparse, a, b, goal, stream };

    // Both factors share one matrix. Each plan finds the rows that can be solved at the same time.
    let factors = sparse.ilu0(&system.matrix, stream).context("ILU(0) failed")?;
    let l = sparse.plan_spsv(&factors, Factor::L, stream)?;
    let u = sparse.plan_spsv(&factors, Factor::U, stream)?;
    incomplete::check(report, &system.matrix, &factors.values()?);

    // A library loads each kernel when it is first called, which should not be timed.
    solver.solve(Some([&l, &u]), 1)?;
    for (name, preconditioner) in [("plain", None), ("with ILU(0)", Some([&l, &u]))] {
        let start = Instant::now();
        let (x, iterations) = solver.solve(preconditioner, args.iterations)?;
        report.time(name, start.elapsed());
        let iterations = iterations.with_context(|| {
            let most = args.iterations;
            format!("{name}: the solve did not converge in {most} iterations\n  fix: give a larger --iterations")
        })?;
        report.measure(format!("{name}, iterations"), iterations as f64, Unit::Count);
        let x = x.as_host_vec()?;
        system.check_iterated(report, name, &x, goal, iterations);
        // With a singular matrix the method still converges, to one of many solutions.
        system.require_near_solution(&x, 0.1)?;
    }
    Ok(())
}

impl Solver<'_> {
    /// Gives `x`, and the iterations that it took if it reached the goal in at `most` so many.
    fn solve(
        &self,
        preconditioner: Option<[&SpsvPlan<f64>; 2]>,
        most: usize,
    ) -> Result<(DeviceBuffer<f64>, Option<usize>)> {
        let Self { blas, sparse, a, b, goal, stream } = self;
        let n = b.len();
        let mut x = DeviceBuffer::<f64>::zeroed(n)?;
        let mut others = DeviceBuffer::<f64>::zeroed(5 * n)?;

        let iterations = simt_host::scope(|scope| {
            let x = scope.lend(&mut x);
            let others = scope.lend(&mut others);
            // The residual, `L⁻¹ r`, `M⁻¹ r`, the direction of the next step, and A times that.
            let [r, y, z, p, ap] = [0, 1, 2, 3, 4].map(|i| others.slice(i * n..(i + 1) * n));
            let z = if preconditioner.is_some() { z } else { r };
            blas.copy(scope, b, r, stream)?;

            let mut last_rz = f64::INFINITY;
            for iteration in 1..=most {
                if let Some([l, u]) = preconditioner {
                    sparse.spsv(scope, l, r, y, stream)?;
                    sparse.spsv(scope, u, y, z, stream)?;
                }
                let rz: f64 = blas.dot(scope, r, z, stream)?;
                blas.scal(scope, rz / last_rz, p, stream)?;
                blas.axpy(scope, 1.0f64, z, p, stream)?;
                last_rz = rz;

                sparse.spmv(scope, a, p, ap, stream)?;
                let pap: f64 = blas.dot(scope, p, ap, stream)?;
                require_positive(pap)?;
                blas.axpy(scope, rz / pap, p, x, stream)?;
                blas.axpy(scope, -rz / pap, ap, r, stream)?;
                if blas.dot::<f64>(scope, r, r, stream)?.sqrt() <= *goal {
                    return Ok(Some(iteration));
                }
            }
            Ok(None)
        })?;
        Ok((x, iterations))
    }
}

/// A positive definite matrix is one for which `p · A p` is above zero for every `p`.
fn require_positive(pap: f64) -> Result<()> {
    ensure!(
        pap > 0.0,
        "the matrix is not positive definite: p · A p is {pap:.1e} for one p\n  \
         fix: solve it by LU or QR, as `cu_solver_sp_linear_solver -R=qr` does"
    );
    Ok(())
}
