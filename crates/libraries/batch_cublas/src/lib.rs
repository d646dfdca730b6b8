//! Three ways to queue many small matrix products, `c = alpha a b + beta c`.

use cuda_libraries::Real;
use cuda_libraries::cublas::{Blas, Gemm, Matrix, Pointers};
use cust::prelude::*;
use matrix_trial::Product;
use simt_host::{Lent, LentReadOnly, Result, Scope};

/// The factor of each product.
pub const ALPHA: f32 = 1.5;

/// The factor of what each result held.
pub const BETA: f32 = -0.5;

/// How the products reach the GPU.
#[derive(Clone, Copy, Debug)]
pub enum Way {
    /// A call for each, in one stream.
    Loop,
    /// A call for each, in a stream of its own.
    Streams,
    /// One call for all.
    Batched,
}

/// The matrices of all the products, end to end on the device.
pub struct Products<T: Real> {
    /// The results.
    pub c: DeviceBuffer<T>,
    a: DeviceBuffer<T>,
    b: DeviceBuffer<T>,
    size: [usize; 3],
    pointers: [Pointers; 3],
    /// One for each product.
    streams: Vec<Stream>,
}

impl<T: Real> Products<T> {
    /// Uploads `count` sets of matrices, whose `size` is m, n and k.
    pub fn upload(product: &Product<T>, size: [usize; 3], count: usize) -> Result<Self> {
        let a = DeviceBuffer::from_slice(&product.a)?;
        let b = DeviceBuffer::from_slice(&product.b)?;
        let c = DeviceBuffer::from_slice(&product.c)?;
        let pointers =
            [Pointers::to(&a, count)?, Pointers::to(&b, count)?, Pointers::to(&c, count)?];
        let new_stream = |_| Stream::new(StreamFlags::DEFAULT, None);
        let streams = (0..count).map(new_stream).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { c, a, b, size, pointers, streams })
    }

    /// Queues every product, and waits for them all.
    pub fn multiply(&mut self, blas: &Blas, way: Way) -> Result<()> {
        let streams = &self.streams;
        let mut all = 0..streams.len();
        simt_host::scope(|scope| {
            let a = scope.lend_read_only(&self.a);
            let b = scope.lend_read_only(&self.b);
            let c = scope.lend(&mut self.c);
            let work = Work { blas, scope, size: self.size, a, b, c };
            match way {
                Way::Loop => all.try_for_each(|i| work.queue_one(i, &streams[0])),
                Way::Streams => all.try_for_each(|i| work.queue_one(i, &streams[i])),
                Way::Batched => work.queue_batched(&self.pointers, &streams[0]),
            }
        })
    }
}

/// The matrices, and the scope that they are lent to.
struct Work<'scope, 'env, T> {
    blas: &'scope Blas,
    scope: &'scope Scope<'scope, 'env>,
    size: [usize; 3],
    a: LentReadOnly<'scope, T>,
    b: LentReadOnly<'scope, T>,
    c: Lent<'scope, T>,
}

impl<'scope, T: Real> Work<'scope, '_, T> {
    fn queue_one(&self, i: usize, stream: &'scope Stream) -> Result<()> {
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
    ) -> Result<()> {
        let [m, n, k] = self.size;
        let a = Matrix::new(self.a, m, k).batched(to_a);
        let b = Matrix::new(self.b, k, n).batched(to_b);
        let c = Matrix::new(self.c, m, n).batched(to_c);
        let gemm = Gemm { alpha: T::from(ALPHA), a, b, beta: T::from(BETA), c };
        self.blas.gemm_batched(self.scope, gemm, stream)
    }
}
