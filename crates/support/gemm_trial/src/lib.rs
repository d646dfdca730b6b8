//! What the five tensor-core samples do alike on the host: make random matrices, time a kernel on them,
//! and check every element against an exact product.
//!
//! ```
//! let products = gemm_trial::exact_products(&[1i8, 2, 3], &[4, 5, 6], 3);
//! assert_eq!(products, [(32.0, 0.0)]);
//! ```

mod number;
pub mod testing;

use cust::prelude::*;
use gemm::Shape;
use harness::{Function, Gpu, LaunchConfig, Report, Result, Timer, Unit, count};
pub use number::{Number, exact_products};
use rand::RngExt;
use simt::{View, ViewMut};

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

/// One product on the device, and what it should come to.
pub struct Trial<T: Number> {
    /// The left factor, row by row.
    pub a: DeviceBuffer<T>,
    /// The right factor, column by column.
    pub b: DeviceBuffer<T>,
    /// The shape of the buffers, which are padded with zeros.
    pub shape: Shape,
    c: DeviceBuffer<T::Sum>,
    d: DeviceBuffer<T::Sum>,
    asked: Shape,
    /// For each element that was asked for: its value, and how far off it may be.
    expected: Vec<(f64, f64)>,
    runs: usize,
    stream: Stream,
}

impl<T: Number> Trial<T> {
    /// Makes and uploads the matrices.
    pub fn new(sizes: &Sizes, gpu: &Gpu) -> Result<Self> {
        let size = |flag: Option<u32>, small| flag.unwrap_or(gpu.default_size(2048, small));
        let asked = Shape {
            rows: size(sizes.m, 100),
            columns: size(sizes.n, 150),
            depth: size(sizes.k, 70),
        };
        let shape = asked.padded::<T>();
        let [[m, n, k], [rows, columns, depth]] = [asked, shape]
            .map(|shape| [shape.rows, shape.columns, shape.depth].map(|size| size as usize));
        let bytes =
            (rows + columns) * depth * size_of::<T>() + 2 * rows * columns * size_of::<T::Sum>();
        gpu.require_memory("--m", m, bytes.div_ceil(m))?;

        let mut rng = harness::rng(1);
        let [a, b] =
            [m, n].map(|lines| (0..lines * k).map(|_| T::random(&mut rng)).collect::<Vec<_>>());
        let c: Vec<T::Sum> = (0..m * n).map(|_| rng.random_range(-9i16..=9).into()).collect();
        let scale = |((product, error), &old): ((f64, f64), &T::Sum)| {
            let (product, old) = (f64::from(ALPHA) * product, f64::from(BETA) * old.into());
            (product + old, f64::from(ALPHA) * error + 2.0 * T::ROUNDING * old.abs())
        };
        Ok(Self {
            expected: exact_products(&a, &b, k).into_iter().zip(&c).map(scale).collect(),
            a: upload_padded(&a, k, [rows, depth])?,
            b: upload_padded(&b, k, [columns, depth])?,
            c: upload_padded(&c, n, [rows, columns])?,
            d: harness::poisoned(rows * columns)?,
            shape,
            asked,
            runs: gpu.default_size(11, 1),
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
        })
    }

    /// Launches `kernel` a few times, and reports its speed and whether its result is right.
    pub fn run(
        &mut self,
        report: &mut Report,
        name: &str,
        kernel: &Function<'_, Parameters<T>>,
        config: LaunchConfig,
    ) -> Result<()> {
        harness::poison(&mut self.d, &self.stream)?;
        let (mut timer, scales) = (Timer::new(&self.stream), [ALPHA, BETA].map(T::Sum::from));
        for _ in 0..self.runs {
            let arguments = (&self.a, &self.b, &self.c, &mut self.d, self.shape, scales);
            // SAFETY: the buffers live until `median` has waited for the stream, and only D is written.
            timer.time(|| unsafe { kernel.launch(config, &self.stream, arguments) })?;
        }
        let (time, Shape { rows, columns, depth }) = (timer.median()?, self.asked);
        let operations = 2.0 * f64::from(rows) * f64::from(columns) * f64::from(depth);
        report.time(name, time);
        report.measure(
            format!("{name} rate"),
            operations / time.as_nanos().max(1) as f64,
            Unit::Gigaflops,
        );

        // The padding is checked too: there the result is zero.
        let (stride, rows, columns) =
            (self.shape.columns as usize, rows as usize, columns as usize);
        report.check_each_close(name, &self.d.as_host_vec()?, |index| {
            match (index / stride, index % stride) {
                (row, column) if row < rows && column < columns => {
                    self.expected[row * columns + column]
                }
                _ => (0.0, 0.0),
            }
        });
        Ok(())
    }
}

/// Uploads lines of `len` as the corner of `lines` of `stride` zeros.
fn upload_padded<T: simt::Element + Default>(
    values: &[T],
    len: usize,
    [lines, stride]: [usize; 2],
) -> Result<DeviceBuffer<T>> {
    let mut padded = vec![T::default(); lines * stride];
    padded
        .chunks_mut(stride)
        .zip(values.chunks(len))
        .for_each(|(to, from)| to[..len].copy_from_slice(from));
    Ok(DeviceBuffer::from_slice(&padded)?)
}
