//! Levels 2 and 3 of BLAS: a matrix with a vector, and with a matrix.

use std::ptr;

use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Result, Scope};

use super::matrix::product_size;
use super::sys::{self, Diagonal, PointerMode, Side};
use super::{Blas, Matrix, Triangle};
use crate::Real;
use crate::error::require;
use crate::real::in_precision;

/// The general matrix product, `c = alpha a b + beta c`.
#[derive(Clone, Copy, Debug)]
pub struct Gemm<T, A, B, C> {
    /// The factor of the product.
    pub alpha: T,
    /// The left matrix, m x k.
    pub a: A,
    /// The right matrix, k x n.
    pub b: B,
    /// The factor of what `c` held. If it is zero, `c` is not read.
    pub beta: T,
    /// The result, m x n.
    pub c: C,
}

/// The product of a matrix and a vector, `y = alpha a x + beta y`.
#[derive(Clone, Copy, Debug)]
pub struct Gemv<T, A, X, Y> {
    /// The factor of the product.
    pub alpha: T,
    /// The matrix.
    pub a: Matrix<A>,
    /// An element for each column.
    pub x: X,
    /// The factor of what `y` held. If it is zero, `y` is not read.
    pub beta: T,
    /// An element for each row.
    pub y: Y,
}

impl Blas {
    /// Queues the product of two matrices.
    pub fn gemm<'scope, T, A, B, C>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        Gemm { alpha, a, b, beta, c }: Gemm<T, Matrix<A>, Matrix<B>, Matrix<C>>,
        stream: &'scope Stream,
    ) -> Result<()>
    where
        T: Real,
        A: Arg<View<T>> + 'scope,
        B: Arg<View<T>> + 'scope,
        C: Arg<ViewMut<T>> + 'scope,
    {
        let mut call = Call::new(scope, "cuBLAS's gemm");
        let in_a = call.reads(a.elements);
        let in_b = call.reads(b.elements);
        let in_c = call.writes(c.elements);
        let a = a.shape.fit("a", in_a.len())?;
        let b = b.shape.fit("b", in_b.len())?;
        let c = c.shape.fit_output("c", in_c.len())?;
        let [m, n, k] = product_size(a, b, c)?;
        // SAFETY: each matrix fits its buffer, and cuBLAS reads the factors before it returns.
        self.queue(call, PointerMode::Host, stream, |handle| unsafe {
            in_precision! { T, sys::cublasSgemm_v2, sys::cublasDgemm_v2, (
                handle, a.operation, b.operation, m, n, k,
                ptr::from_ref(&alpha).cast(), in_a.cast(), a.leading, in_b.cast(), b.leading,
                ptr::from_ref(&beta).cast(), in_c.cast(), c.leading,
            )}
        })
    }

    /// Queues the product of a matrix and a vector.
    pub fn gemv<'scope, T, A, X, Y>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        Gemv { alpha, a, x, beta, y }: Gemv<T, A, X, Y>,
        stream: &'scope Stream,
    ) -> Result<()>
    where
        T: Real,
        A: Arg<View<T>> + 'scope,
        X: Arg<View<T>> + 'scope,
        Y: Arg<ViewMut<T>> + 'scope,
    {
        let mut call = Call::new(scope, "cuBLAS's gemv");
        let in_a = call.reads(a.elements);
        let x = call.reads(x);
        let y = call.writes(y);
        let a = a.shape.fit("a", in_a.len())?;
        let [rows, columns] = a.size();
        require!(
            [y.len(), x.len()] == [rows as usize, columns as usize],
            "a is {rows} x {columns}, x has {} elements and y has {}", x.len(), y.len();
            fix "give x an element for each column, and y one for each row"
        );
        let [m, n] = a.stored;
        // SAFETY: the matrix fits its buffer and both vectors, and the factors are read at once.
        self.queue(call, PointerMode::Host, stream, |handle| unsafe {
            in_precision! { T, sys::cublasSgemv_v2, sys::cublasDgemv_v2, (
                handle, a.operation, m, n,
                ptr::from_ref(&alpha).cast(), in_a.cast(), a.leading, x.cast(), 1,
                ptr::from_ref(&beta).cast(), y.cast(), 1,
            )}
        })
    }

    /// Queues the solution of `a x = b` by substitution, where only one `triangle` of the stored `a`
    /// counts. `x` takes the place of `b`.
    pub fn trsm<'scope, T: Real>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        triangle: Triangle,
        a: Matrix<impl Arg<View<T>> + 'scope>,
        b: Matrix<impl Arg<ViewMut<T>> + 'scope>,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuBLAS's trsm");
        let in_a = call.reads(a.elements);
        let in_b = call.writes(b.elements);
        let a = a.shape.fit("a", in_a.len())?;
        let b = b.shape.fit_output("b", in_b.len())?;
        let side = a.side("a")?;
        let [m, n] = b.size();
        require!(m == side, "a has {side} rows and b has {m}"; fix "give them as many rows");
        let one = T::from(1.0);
        // SAFETY: both matrices fit their buffers and each other, and the factor is read at once.
        self.queue(call, PointerMode::Host, stream, |handle| unsafe {
            in_precision! { T, sys::cublasStrsm_v2, sys::cublasDtrsm_v2, (
                handle, Side::Left, triangle, a.operation, Diagonal::Stored, m, n,
                ptr::from_ref(&one).cast(), in_a.cast(), a.leading, in_b.cast(), b.leading,
            )}
        })
    }
}
