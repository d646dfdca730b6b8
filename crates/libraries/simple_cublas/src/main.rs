//! Multiplies two matrices with cuBLAS, NVIDIA's library for dense linear algebra.
//!
//! A library's call is queued like a kernel's launch: in a stream, on buffers of the device. This one
//! is GEMM, the general matrix product `c = alpha a b + beta c`. It is made twice: with `beta` zero,
//! when `c` is only written, and then so that it adds to what `c` held.

use std::process::ExitCode;

use cuda_libraries::cublas::{Blas, Gemm, Matrix};
use cust::prelude::*;
use harness::{Gpu, Report, Result, count};
use matrix_trial::{Order, Product};

#[derive(clap::Args)]
struct Args {
    /// Rows and columns of each matrix
    #[arg(long, default_value_t = 275, value_parser = count(1..=8192usize))]
    n: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { n }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // 1. Make a handle, which holds the library's state. This loads cuBLAS. If that is not installed,
    //    or if this is the CPU device, the error waives the sample.
    let blas = Blas::new(gpu)?;

    // 2. Upload the matrices. BLAS comes from Fortran, so they are stored column by column.
    gpu.require_memory_for([("--n", n)], |[n]| Product::<f32>::bytes([n, n, n]))?;
    let product = Product::<f32>::random([n, n, n], 1, Order::ColumnMajor);
    let device_a = DeviceBuffer::from_slice(&product.a)?;
    let device_b = DeviceBuffer::from_slice(&product.b)?;
    let mut overwritten = simt_host::poisoned::<f32>(n * n)?;
    let mut updated = DeviceBuffer::from_slice(&product.c)?;

    // 3. Queue the calls in a scope, which waits for them at its end.
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    simt_host::scope(|scope| {
        let a = Matrix::new(&device_a, n, n);
        let b = Matrix::new(&device_b, n, n);

        let c = Matrix::new(&mut overwritten, n, n);
        blas.gemm(scope, Gemm { alpha: 1.0, a, b, beta: 0.0, c }, &stream)?;

        let c = Matrix::new(&mut updated, n, n);
        blas.gemm(scope, Gemm { alpha: 1.5, a, b, beta: -0.5, c }, &stream)
    })?;

    // 4. Download the results. cuBLAS adds in an order of its own, so the check allows for rounding.
    product.check(report, "a b", [1.0, 0.0], &overwritten.as_host_vec()?);
    product.check(report, "1.5 a b - 0.5 c", [1.5, -0.5], &updated.as_host_vec()?);
    Ok(())
}
