//! Four ways to have cuBLAS multiply small matrices.
//!
//! One small product cannot fill a GPU, and each call costs the host microseconds. Streams let
//! products overlap, but still take a call each. The batched call does them all in one kernel. In the
//! output, compare the rates.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use cuda_libraries::Real;
use cuda_libraries::cublas::{Blas, Gemm, Matrix, Pointers};
use cust::context::CurrentContext;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use matrix_trial::{Order, Product};
use simt_host::{Lent, LentReadOnly, Scope};

const RUNS: usize = 21;
const ALPHA: f32 = 1.5;
const BETA: f32 = -0.5;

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

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Single,
    Loop,
    Streams,
    Batched,
}

const WAYS: [(&str, Way); 4] = [
    ("one product alone", Way::Single),
    ("a loop in one stream", Way::Loop),
    ("a stream for each", Way::Streams),
    ("one batched call", Way::Batched),
];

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

    let mut rows = Vec::new();
    for (name, way) in WAYS {
        let count = if way == Way::Single { 1 } else { batch };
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
    let a = DeviceBuffer::from_slice(&product.a)?;
    let b = DeviceBuffer::from_slice(&product.b)?;
    let first_c = DeviceBuffer::from_slice(&product.c)?;
    let mut c = simt_host::poisoned::<T>(product.c.len())?;
    let pointers = [Pointers::to(&a, count)?, Pointers::to(&b, count)?, Pointers::to(&c, count)?];

    let new_stream = |_| Stream::new(StreamFlags::DEFAULT, None);
    let streams = (0..count).map(new_stream).collect::<Result<Vec<_>, _>>()?;
    let mut times = Vec::new();
    for _ in 0..RUNS {
        c.copy_from(&first_c)?;
        CurrentContext::synchronize()?;

        // The host's clock also counts the calls, and the wait for every stream at the scope's end.
        let start = Instant::now();
        simt_host::scope(|scope| {
            let a = scope.lend_read_only(&a);
            let b = scope.lend_read_only(&b);
            let c = scope.lend(&mut c);
            let work = Work { blas, scope, size, a, b, c };
            match way {
                Way::Single | Way::Loop => {
                    (0..count).try_for_each(|i| work.queue_one(i, &streams[0]))
                }
                Way::Streams => (0..count).try_for_each(|i| work.queue_one(i, &streams[i])),
                Way::Batched => work.queue_batched(&pointers, &streams[0]),
            }
        })?;
        times.push(start.elapsed());
    }
    product.check(report, name, [ALPHA.into(), BETA.into()], &c.as_host_vec()?);
    times.sort();
    Ok(times[RUNS / 2])
}

/// The matrices of all the products, end to end, and the scope that they are lent to.
struct Work<'scope, 'env, T> {
    blas: &'scope Blas,
    scope: &'scope Scope<'scope, 'env>,
    size: [usize; 3],
    a: LentReadOnly<'scope, T>,
    b: LentReadOnly<'scope, T>,
    c: Lent<'scope, T>,
}

impl<'scope, T: Real> Work<'scope, '_, T> {
    fn queue_one(&self, i: usize, stream: &'scope Stream) -> simt_host::Result<()> {
        let [m, n, k] = self.size;
        let part = |len: usize| i * len..(i + 1) * len;
        let a = Matrix::new(self.a.slice(part(m * k)), m, k);
        let b = Matrix::new(self.b.slice(part(k * n)), k, n);
        let c = Matrix::new(self.c.slice(part(m * n)), m, n);
        let gemm = Gemm { alpha: T::from(ALPHA), a, b, beta: T::from(BETA), c };
        self.blas.gemm(self.scope, gemm, stream)
    }

    /// The kernel finds its matrices through arrays of pointers, which are on the device too.
    fn queue_batched(
        &self,
        [to_a, to_b, to_c]: &'scope [Pointers; 3],
        stream: &'scope Stream,
    ) -> simt_host::Result<()> {
        let [m, n, k] = self.size;
        let a = Matrix::new(self.a, m, k).batched(to_a);
        let b = Matrix::new(self.b, k, n).batched(to_b);
        let c = Matrix::new(self.c, m, n).batched(to_c);
        let gemm = Gemm { alpha: T::from(ALPHA), a, b, beta: T::from(BETA), c };
        self.blas.gemm_batched(self.scope, gemm, stream)
    }
}
