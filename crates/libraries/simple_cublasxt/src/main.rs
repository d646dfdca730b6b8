//! Multiplies matrices that never leave the host's memory as a whole.
//!
//! cuBLASXt takes plain slices. It cuts them into square tiles, deals the result's tiles out to its
//! GPUs, and overlaps each tile's copies with the products of others. So the matrices may be larger
//! than any GPU's memory. The time in the output includes all of those copies.

use std::process::ExitCode;
use std::time::Instant;

use cuda_libraries::cublas::{BlasXt, Gemm, Matrix};
use harness::{Gpu, Report, Result, Unit, count};
use matrix_trial::{Order, Product};

#[derive(clap::Args)]
struct Args {
    /// Rows and columns of each matrix
    #[arg(long, default_value_t = 1024, value_parser = count(1..=8192usize))]
    n: usize,

    /// Rows and columns of a tile
    #[arg(long, default_value_t = 64, value_parser = count(16..=8192usize))]
    tile: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { n, tile }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // Every GPU, unless `--device` names one.
    let gpus = gpu.all()?;
    let blas = BlasXt::new(&gpus.iter().map(|gpu| &**gpu).collect::<Vec<_>>(), tile)?;

    gpu.require_memory_for([("--n", n)], |[n]| Product::<f32>::bytes([n, n, n]))?;
    let product = Product::<f32>::random([n, n, n], 1, Order::ColumnMajor);
    let a = Matrix::new(&product.a[..], n, n);
    let b = Matrix::new(&product.b[..], n, n);

    // With `beta` zero the result's tiles are only downloaded. This first call also loads the kernels.
    let mut overwritten = vec![f32::NAN; n * n];
    blas.gemm(Gemm { alpha: 1.0, a, b, beta: 0.0, c: Matrix::new(&mut overwritten, n, n) })?;

    let mut updated = product.c.clone();
    let start = Instant::now();
    blas.gemm(Gemm { alpha: 1.5, a, b, beta: -0.5, c: Matrix::new(&mut updated, n, n) })?;
    let time = start.elapsed();

    product.check(report, "a b", [1.0, 0.0], &overwritten);
    product.check(report, "1.5 a b - 0.5 c", [1.5, -0.5], &updated);
    report.measure("GPUs", gpus.len() as f64, Unit::Count);
    report.measure("tiles of the result", n.div_ceil(tile).pow(2) as f64, Unit::Count);
    report.time("product, with its copies", time);
    Ok(())
}
