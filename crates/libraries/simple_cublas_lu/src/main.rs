//! Factors thousands of tiny matrices in one call of cuBLAS.
//!
//! LU factorisation writes a matrix as `P A = L U`: a lower and an upper triangle, after a swapping of
//! rows. That swapping, *pivoting*, divides by the largest element of each column, and so keeps
//! rounding errors small. In the output, see how large the factors grow without it.

mod problem;

use std::process::ExitCode;

use cuda_libraries::Real;
use cuda_libraries::cublas::{Blas, Matrix, Pointers};
use cust::prelude::*;
use harness::{Gpu, Report, Result, count};
use problem::{Factors, Problem};
use simt_host::Timer;

const RUNS: usize = 5;

#[derive(clap::Args)]
struct Args {
    /// Rows and columns of each matrix
    #[arg(long, default_value_t = 4, value_parser = count(1..=64usize))]
    n: usize,

    /// How many matrices. The middle one is singular
    #[arg(long, default_value_t = 10_000, value_parser = count(2..=1usize << 20))]
    batch: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let blas = Blas::new(gpu)?;
    gpu.require_memory_for([("--n", args.n), ("--batch", args.batch)], |[n, batch]| {
        3 * batch * n * n * size_of::<f64>()
    })?;
    let rows = [
        factor::<f64>(&blas, &args, true, "f64, pivoted", report)?,
        factor::<f64>(&blas, &args, false, "f64, not pivoted", report)?,
        factor::<f32>(&blas, &args, true, "f32, pivoted", report)?,
        factor::<f32>(&blas, &args, false, "f32, not pivoted", report)?,
    ];
    report.table(["", "largest element of L or U"], rows);
    Ok(())
}

/// Factors a batch, checks it, and gives its row of the table.
fn factor<T: Real>(
    blas: &Blas,
    &Args { n, batch }: &Args,
    is_pivoted: bool,
    name: &str,
    report: &mut Report,
) -> Result<[String; 2]> {
    let problem = Problem::<T>::random(n, batch);
    let matrices = DeviceBuffer::from_slice(&problem.matrices)?;
    let mut factors = simt_host::poisoned::<T>(matrices.len())?;
    let mut pivots = simt_host::poisoned::<i32>(batch * n)?;
    let mut info = simt_host::poisoned::<i32>(batch)?;
    // The call finds each matrix through an array of pointers, which is on the device too.
    let pointers = Pointers::to(&factors, batch)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let factors = scope.lend(&mut factors);
        let pivots = is_pivoted.then_some(scope.lend(&mut pivots));
        let info = scope.lend(&mut info);
        for _ in 0..RUNS {
            // The factors take their matrix's place, so each run starts from a new copy.
            scope.copy(factors, &matrices, &stream)?;
            let all = Matrix::new(factors, n, n).batched(&pointers);
            timer.time(|| blas.getrf_batched(scope, all, pivots, info, &stream))?;
        }
        Ok(())
    })?;

    let factors = Factors {
        elements: factors.as_host_vec()?,
        pivots: is_pivoted.then_some(pivots.as_host_vec()?),
        info: info.as_host_vec()?,
    };
    problem.check(report, name, &factors);
    report.time(name, timer.median()?);
    Ok([name.into(), format!("{:.1}", problem.largest_element(&factors))])
}
