//! Times cuBLAS on matrices that are stored row by row, as in Rust and C.
//!
//! cuBLAS reads column by column, so it sees each of them transposed. No copy is needed to mend that:
//! the transpose of `a b` is `bᵀ aᵀ`. Asking for `b a` therefore leaves `a b` in memory, row by row.

use std::process::ExitCode;

use cuda_libraries::cublas::{Blas, Gemm, Matrix};
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use matrix_trial::{Order, Product};
use simt_host::Timer;

/// The products in a batch.
const RUNS: u32 = 30;

/// The median of this many such batches counts.
const BATCHES: u32 = 5;

#[derive(clap::Args)]
struct Args {
    /// Scales the matrices, which at 1 are 128 x 96 and 96 x 64
    #[arg(long, default_value_t = 5, value_parser = count(1..=64usize))]
    sizemult: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { sizemult }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let blas = Blas::new(gpu)?;
    let size_for = |sizemult: usize| [128, 64, 96].map(|side| side * sizemult);
    gpu.require_memory_for([("--sizemult", sizemult)], |[x]| Product::<f32>::bytes(size_for(x)))?;
    let [m, n, k] = size_for(sizemult);
    let product = Product::<f32>::random([m, n, k], 1, Order::RowMajor);
    let device_a = DeviceBuffer::from_slice(&product.a)?;
    let device_b = DeviceBuffer::from_slice(&product.b)?;
    let mut device_c = simt_host::poisoned::<f32>(m * n)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        // Each matrix as cuBLAS sees it, with its rows and columns exchanged.
        let a_transposed = Matrix::new(&device_a, k, m);
        let b_transposed = Matrix::new(&device_b, n, k);
        let c_transposed = Matrix::new(scope.lend(&mut device_c), n, m);
        let swapped =
            Gemm { alpha: 1.0, a: b_transposed, b: a_transposed, beta: 0.0, c: c_transposed };

        // The first call picks a kernel for this shape and loads it, so it is not timed.
        blas.gemm(scope, swapped, &stream)?;
        // A product takes microseconds, and so does an event. One pair of events times many.
        let many_products = || (0..RUNS).try_for_each(|_| blas.gemm(scope, swapped, &stream));
        (0..BATCHES).try_for_each(|_| timer.time(many_products))
    })?;
    let time = timer.median()? / RUNS;

    product.check(report, "a b", [1.0, 0.0], &device_c.as_host_vec()?);
    report.show(format!("a is {m} x {k}, and b is {k} x {n}"));
    report.time("product", time);
    report.measure("rate", (2 * m * n * k) as f64 / time.as_nanos() as f64, Unit::Gigaflops);
    Ok(())
}
