//! Conjugate gradients on cuBLAS and cuSPARSE, with everything in managed (unified) memory.
//!
//! The libraries take any address that the GPU can reach. So the host fills the arrays in place and
//! reads the results in place, and nothing is uploaded or downloaded: pages move when they are touched.
//! The host must not look while the GPU works, and a scope's borrows see to that.

use std::process::ExitCode;

use cuda_libraries::cublas::Blas;
use cuda_libraries::cusparse::{DeviceCsr, Sparse};
use cust::memory::UnifiedBuffer;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use matrix_trial::{Plate, System};

/// The solve ends when the residual is no longer than this.
const GOAL: f32 = 1e-5;

#[derive(clap::Args)]
struct Args {
    /// Rows of the tridiagonal matrix
    #[arg(long, default_value_t = 1 << 20, value_parser = count(1..=1usize << 26))]
    n: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let blas = Blas::new(gpu)?;
    let sparse = Sparse::new(gpu)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    gpu.require_memory("--n", args.n, System::ROW_BYTES)?;
    let system = System::of(Plate::rod(args.n))?;

    // These are the host's own writes, and no calls of CUDA's copy functions.
    let (matrix, b) = system.in_precision::<f32>();
    let starts = UnifiedBuffer::from_slice(matrix.starts())?;
    let columns = UnifiedBuffer::from_slice(matrix.columns())?;
    let values = UnifiedBuffer::from_slice(matrix.values())?;
    let matrix = DeviceCsr::from_managed(starts, columns, values)?;
    let a = sparse.plan_spmv(&matrix, &stream)?;

    // The solution, its residual `b - A x`, the direction of the next step, and A times that.
    let mut x = UnifiedBuffer::new(&0.0f32, args.n)?;
    let mut r = UnifiedBuffer::from_slice(&b)?;
    let mut p = UnifiedBuffer::from_slice(&b)?;
    let mut ap = UnifiedBuffer::new(&f32::NAN, args.n)?;
    // cuBLAS leaves each scalar product here. Its page moves back and forth, which is the price.
    let mut product = UnifiedBuffer::new(&f32::NAN, 1)?;

    simt_host::scope(|scope| blas.dot_into(scope, &r, &r, &mut product, &stream))?;
    let mut iterations = 0;
    while product[0].sqrt() > GOAL && iterations < 10_000 {
        let rr = product[0];
        simt_host::scope(|scope| {
            let ap = scope.lend(&mut ap);
            sparse.spmv(scope, &a, &p, ap, &stream)?;
            blas.dot_into(scope, &p, ap, &mut product, &stream)
        })?;

        let step = rr / product[0];
        simt_host::scope(|scope| {
            let r = scope.lend(&mut r);
            blas.axpy(scope, step, &p, &mut x, &stream)?;
            blas.axpy(scope, -step, &ap, r, &stream)?;
            blas.dot_into(scope, r, r, &mut product, &stream)
        })?;

        let kept = product[0] / rr;
        simt_host::scope(|scope| {
            let p = scope.lend(&mut p);
            blas.scal(scope, kept, p, &stream)?;
            blas.axpy(scope, 1.0f32, &r, p, &stream)
        })?;
        iterations += 1;
    }

    system.check_iterated::<f32>(report, "solution", &x, GOAL.into(), iterations);
    report.measure("iterations", iterations as f64, Unit::Count);
    Ok(())
}
