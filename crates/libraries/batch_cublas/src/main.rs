//! Three ways to have cuBLAS multiply many small matrices, beside one product alone.
//!
//! One small product cannot fill a GPU, and each call costs the host microseconds. Streams let
//! products overlap, but still take a call each. The batched call does them all in one kernel. In the
//! output, compare the rates.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use batch_cublas::{ALPHA, BETA, Products, Way};
use cuda_libraries::Real;
use cuda_libraries::cublas::Blas;
use cust::context::CurrentContext;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use matrix_trial::{Order, Product};

const RUNS: usize = 21;

#[derive(clap::Args)]
struct Args {
    /// Rows of a and c
    #[arg(short = 'm', long, default_value_t = 128, value_parser = count(1..=4096usize))]
    rows: usize,

    /// Columns of b and c
    #[arg(short = 'n', long, default_value_t = 128, value_parser = count(1..=4096usize))]
    columns: usize,

    /// Columns of a, and rows of b
    #[arg(short = 'k', long, default_value_t = 128, value_parser = count(1..=4096usize))]
    depth: usize,

    /// How many products
    #[arg(short = 'N', long, default_value_t = 10, value_parser = count(1..=1024usize))]
    batch: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let blas = Blas::new(gpu)?;
    let Args { rows: m, columns: n, depth: k, batch } = args;
    gpu.require_memory_for(
        [("-m", m), ("-n", n), ("-k", k), ("-N", batch)],
        |[m, n, k, batch]| batch * Product::<f64>::bytes([m, n, k]),
    )?;

    let trials = [
        ("one product alone", Way::Loop, 1),
        ("a loop in one stream", Way::Loop, batch),
        ("a stream for each", Way::Streams, batch),
        ("one batched call", Way::Batched, batch),
    ];
    let mut rows = Vec::new();
    for (name, way, count) in trials {
        let times = [
            measure::<f32>(&blas, way, [m, n, k], count, &format!("{name}, f32"), report)?,
            measure::<f64>(&blas, way, [m, n, k], count, &format!("{name}, f64"), report)?,
        ];
        let flops = (2 * m * n * k * count) as f64;
        rows.push((name, times.map(|time| flops / time.as_nanos() as f64).to_vec()));
    }
    report.comparison("GFLOP/s", Unit::Gigaflops, &["f32", "f64"], &rows);
    Ok(())
}

/// Times `count` products in one way, and checks them all.
fn measure<T: Real>(
    blas: &Blas,
    way: Way,
    size: [usize; 3],
    count: usize,
    name: &str,
    report: &mut Report,
) -> Result<Duration> {
    let product = Product::<T>::random(size, count, Order::ColumnMajor);
    let mut products = Products::upload(&product, size, count)?;
    let first_c = DeviceBuffer::from_slice(&product.c)?;

    let mut times = Vec::new();
    for _ in 0..RUNS {
        products.c.copy_from(&first_c)?;
        CurrentContext::synchronize()?;

        // The host's clock also counts the calls, and the wait for every stream.
        let start = Instant::now();
        products.multiply(blas, way)?;
        times.push(start.elapsed());
    }
    product.check(report, name, [ALPHA.into(), BETA.into()], &products.c.as_host_vec()?);
    times.sort();
    Ok(times[RUNS / 2])
}
