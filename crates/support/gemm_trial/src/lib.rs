//! What the five tensor-core samples share on the host: random matrices, and a check of every element
//! against an exact product. A sample makes a [`Trial`], launches its kernels on the trial's buffers,
//! and hands each result to [`Trial::check`].
//!
//! ```
//! let products = gemm_trial::exact_products(&[1i8, 2, 3], &[4, 5, 6], 3);
//! assert_eq!(products, [(32.0, 0.0)]);
//! ```

mod hopper;
mod number;
pub mod testing;

use std::time::Duration;

use cust::prelude::*;
use gemm::Shape;
use harness::{Function, Gpu, LaunchConfig, Report, Result, Unit, count};
pub use hopper::prepare_for_hopper;
pub use number::{Number, exact_products};
use rand::RngExt;
use simt::{View, ViewMut};
use simt_host::Timer;

const ALPHA: i16 = 3;
const BETA: i16 = -2;

/// The parameters of every kernel: A, B, C, D, their padded shape, and alpha and beta.
pub type Parameters<T, Sum = <T as simt::mma::Input>::Sum> =
    (View<T>, View<T>, View<Sum>, ViewMut<Sum>, Shape, [Sum; 2]);

/// The flags that set the sizes.
#[derive(clap::Args)]
pub struct Sizes {
    /// Rows of A and of the result [default: 2048, or 100 on the CPU device]
    #[arg(long, value_parser = count(1..=8192u32))]
    m: Option<u32>,
    /// Columns of B and of the result [default: 2048, or 150 on the CPU device]
    #[arg(long, value_parser = count(1..=8192u32))]
    n: Option<u32>,
    /// Columns of A and rows of B [default: 2048, or 70 on the CPU device]
    #[arg(long, value_parser = count(1..=8192u32))]
    k: Option<u32>,
}

/// The inputs of `D = alpha × A × B + beta × C` on the device, and what D should come to.
pub struct Trial<T: Number> {
    /// The left factor, row by row.
    pub a: DeviceBuffer<T>,
    /// The right factor, column by column.
    pub b: DeviceBuffer<T>,
    /// The matrix that is added, row by row. D has the same length.
    pub c: DeviceBuffer<T::Sum>,
    /// The shape of the buffers, which are padded with zeros.
    pub shape: Shape,
    /// Alpha and beta.
    pub scales: [T::Sum; 2],
    /// How many launches of a kernel to time.
    pub runs: usize,
    /// The shape before padding.
    asked: Shape,
    /// For each element that was asked for: its value, and how far off it may be.
    expected: Vec<(f64, f64)>,
}

impl<T: Number> Trial<T> {
    /// Makes and uploads the matrices.
    pub fn new(sizes: &Sizes, gpu: &Gpu) -> Result<Self> {
        let asked = Shape {
            rows: sizes.m.unwrap_or(gpu.default_size(2048, 100)),
            columns: sizes.n.unwrap_or(gpu.default_size(2048, 150)),
            depth: sizes.k.unwrap_or(gpu.default_size(2048, 70)),
        };
        let shape = asked.padded::<T>();
        let [m, n, k] = sides(asked);
        let [rows, columns, depth] = sides(shape);
        gpu.require_memory_for([("--m", m), ("--n", n), ("--k", k)], device_bytes::<T>)?;

        let mut rng = harness::rng(1);
        let a: Vec<T> = (0..m * k).map(|_| T::random(&mut rng)).collect();
        let b: Vec<T> = (0..n * k).map(|_| T::random(&mut rng)).collect();
        let c: Vec<T::Sum> = (0..m * n).map(|_| rng.random_range(-9i16..=9).into()).collect();
        Ok(Self {
            expected: expected_result(&a, &b, &c, k),
            a: upload_padded(&a, k, [rows, depth])?,
            b: upload_padded(&b, k, [columns, depth])?,
            c: upload_padded(&c, n, [rows, columns])?,
            shape,
            scales: [ALPHA, BETA].map(T::Sum::from),
            runs: gpu.default_size(11, 1),
            asked,
        })
    }

    /// Checks every element of a kernel's result `d`, and reports its `time` and its rate under `name`.
    ///
    /// # Panics
    ///
    /// If `d` is not as long as C.
    pub fn check(&self, report: &mut Report, name: &str, d: &[T::Sum], time: Duration) {
        assert_eq!(d.len(), self.c.len(), "D has the shape of C");
        let [rows, columns, depth] = sides(self.asked);
        let operations = (2 * rows * columns * depth) as f64;
        let rate = operations / time.as_nanos().max(1) as f64;
        report.time(name, time);
        report.measure(format!("{name} rate"), rate, Unit::Gigaflops);

        // The padding is checked too: there the result is zero.
        let stride = self.shape.columns as usize;
        report.check_each_close(name, d, |index| {
            let (row, column) = (index / stride, index % stride);
            let is_padding = row >= rows || column >= columns;
            if is_padding { (0.0, 0.0) } else { self.expected[row * columns + column] }
        });
    }

    /// Times a few launches of `kernel`, and [checks](Self::check) its result.
    ///
    /// It also launches a kernel that is an `unsafe fn`, and takes that kernel's contract on trust.
    /// Prefer a launch of your own in a [`simt_host::scope`], which refuses such a kernel.
    pub fn run(
        &mut self,
        report: &mut Report,
        name: &str,
        kernel: &Function<'_, Parameters<T>>,
        config: LaunchConfig,
    ) -> Result<()> {
        let mut d = harness::poisoned(self.c.len())?;
        let stream = Stream::new(StreamFlags::DEFAULT, None)?;
        let mut timer = Timer::new(&stream);
        for _ in 0..self.runs {
            let arguments = (&self.a, &self.b, &self.c, &mut d, self.shape, self.scales);
            // SAFETY: the buffers live until `median` has waited for the stream, and only D is written.
            // The kernel's own contract, if it has one, is taken on trust, as said above.
            timer.time(|| unsafe { kernel.launch(config, &stream, arguments) })?;
        }
        let time = timer.median()?;
        self.check(report, name, &d.as_host_vec()?, time);
        Ok(())
    }
}

/// What A, B, C and D take, with their padding.
fn device_bytes<T: Number>([m, n, k]: [usize; 3]) -> usize {
    let shape = Shape { rows: m as u32, columns: n as u32, depth: k as u32 };
    let [rows, columns, depth] = sides(shape.padded::<T>());
    (rows + columns) * depth * size_of::<T>() + 2 * rows * columns * size_of::<T::Sum>()
}

fn sides(shape: Shape) -> [usize; 3] {
    [shape.rows as usize, shape.columns as usize, shape.depth as usize]
}

/// Each element of `alpha × A × B + beta × C`, with how far a kernel may be from it.
fn expected_result<T: Number>(a: &[T], b: &[T], c: &[T::Sum], depth: usize) -> Vec<(f64, f64)> {
    let alpha = f64::from(ALPHA);
    let beta = f64::from(BETA);
    let mut expected = Vec::with_capacity(c.len());
    for ((product, error), &old) in exact_products(a, b, depth).into_iter().zip(c) {
        let added = beta * old.into();
        let tolerance = alpha * error + 2.0 * T::ROUNDING * added.abs();
        expected.push((alpha * product + added, tolerance));
    }
    expected
}

/// Uploads a matrix whose lines have `len` elements, padded with zeros to `lines` lines of `stride`.
fn upload_padded<T: simt::Element + Default>(
    values: &[T],
    len: usize,
    [lines, stride]: [usize; 2],
) -> Result<DeviceBuffer<T>> {
    let mut padded = vec![T::default(); lines * stride];
    for (to, from) in padded.chunks_mut(stride).zip(values.chunks(len)) {
        to[..len].copy_from_slice(from);
    }
    Ok(DeviceBuffer::from_slice(&padded)?)
}
