//! Solves a dense system `A x = b` with cuSOLVER, in each of three ways.
//!
//! Each way first factors A into triangles, which is nearly all of the work, and then substitutes.
//! Cholesky is the cheapest, and needs a symmetric positive definite A. LU takes any A that has an
//! inverse, for twice the work. QR doubles that again, and is the most stable.

use std::process::ExitCode;
use std::time::Instant;

use anyhow::ensure;
use cuda_libraries::Csr;
use cuda_libraries::cublas::{Blas, Matrix, Triangle};
use cuda_libraries::cusolver::DenseSolver;
use cust::prelude::*;
use harness::{Gpu, Report, Result, count};
use matrix_trial::{MatrixFlags, Needs};

/// The most rows. The dense matrix then takes 8 GiB.
const LARGEST: usize = 1 << 15;

#[derive(clap::Args)]
struct Args {
    /// The factorisation
    #[arg(short = 'R', long, value_enum, ignore_case = true, default_value_t = Method::Chol)]
    method: Method,

    #[command(flatten)]
    matrix: MatrixFlags,

    /// The leading dimension: the distance between columns in memory [default: the number of rows]
    #[arg(long, value_parser = count(1..=2 * LARGEST))]
    lda: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Method {
    Chol,
    Lu,
    Qr,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let needs = if args.method == Method::Chol { Needs::Symmetry } else { Needs::Nothing };
    let system = args.matrix.system(gpu, 30, needs)?;
    let n = system.b.len();
    let lda = args.lda.unwrap_or(n);
    ensure!(
        n <= LARGEST,
        "the matrix has {n} rows, and a dense one may have {LARGEST}\n  fix: use `cu_solver_sp_linear_solver`"
    );
    ensure!(lda >= n, "--lda is {lda}, and the matrix has {n} rows\n  fix: give at least {n}");

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let solver = DenseSolver::new(gpu, &stream)?;
    let blas = Blas::new(gpu)?;
    gpu.require_memory("--lda", lda, n * size_of::<f64>())?;
    let elements = by_columns(&system.matrix, lda);
    report.show(&system);

    // The first solve also loads the library's kernels.
    for name in ["first solve", "second solve"] {
        // The factors take the place of A, and x that of b.
        let mut a = DeviceBuffer::from_slice(&elements)?;
        let mut x = DeviceBuffer::from_slice(&system.b)?;
        let start = Instant::now();
        match args.method {
            Method::Chol => {
                solver.potrf(square(&mut a, n, lda))?;
                solver.potrs(square(&a, n, lda), &mut x)?;
            }
            Method::Lu => {
                let pivots = solver.getrf(square(&mut a, n, lda))?;
                solver.getrs(square(&a, n, lda), &pivots, &mut x)?;
            }
            Method::Qr => {
                // Q's inverse is its transpose, so `Q R x = b` is `R x = Qᵀ b`.
                let reflectors = solver.geqrf(square(&mut a, n, lda))?;
                solver.ormqr(square(&a, n, lda), &reflectors, &mut x)?;
                let r = square(&a, n, lda);
                let x = Matrix::new(&mut x, n, 1);
                simt_host::scope(|scope| blas.trsm(scope, Triangle::Upper, r, x, &stream))?;
            }
        }
        report.time(name, start.elapsed());
        system.check_direct(report, name, &x.as_host_vec()?)?;
    }
    Ok(())
}

fn square<B>(elements: B, n: usize, lda: usize) -> Matrix<B> {
    Matrix::new(elements, n, n).with_leading_dimension(lda)
}

/// Every element, column by column. The gaps between the columns hold NaNs, which nothing may read.
fn by_columns(matrix: &Csr<f64>, lda: usize) -> Vec<f64> {
    let n = matrix.side();
    let mut elements = vec![f64::NAN; lda * n];
    elements.chunks_mut(lda).for_each(|column| column[..n].fill(0.0));
    for (row, column, value) in matrix.entries() {
        elements[column * lda + row] = value;
    }
    elements
}
