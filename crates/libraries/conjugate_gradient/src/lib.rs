//! Conjugate gradients, made of calls of cuBLAS and cuSPARSE. The benchmark times this too.

use cuda_libraries::cublas::Blas;
use cuda_libraries::cusparse::{Sparse, SpmvPlan};
use cust::prelude::*;
use simt_host::{Result, Scope};

/// All that a solve needs but its right-hand side.
pub struct Solver<'a> {
    /// For the vectors.
    pub blas: &'a Blas,
    /// For the matrix.
    pub sparse: &'a Sparse,
    /// The matrix, which is symmetric and positive definite.
    pub a: &'a SpmvPlan<'a, f32>,
    /// Where the calls are queued.
    pub stream: &'a Stream,
}

/// The vectors that a solve works on.
pub struct Vectors {
    /// The solution so far.
    pub x: DeviceBuffer<f32>,
    /// Its residual, `b - A x`.
    pub r: DeviceBuffer<f32>,
    /// The direction of the next step.
    pub p: DeviceBuffer<f32>,
    /// A times that direction.
    pub ap: DeviceBuffer<f32>,
}

impl Vectors {
    /// Four of `n` elements, which hold NaNs.
    pub fn new(n: usize) -> Result<Self> {
        let new = || simt_host::poisoned(n);
        Ok(Self { x: new()?, r: new()?, p: new()?, ap: new()? })
    }
}

impl<'scope> Solver<'scope> {
    /// Solves `A x = b`, until the residual is no longer than `goal` or `most` iterations have passed.
    /// It gives the residual's length at the start and after each iteration.
    pub fn solve(
        &self,
        scope: &'scope Scope<'scope, '_>,
        b: &'scope DeviceBuffer<f32>,
        vectors: &'scope mut Vectors,
        goal: f32,
        most: usize,
    ) -> Result<Vec<f32>> {
        let Self { blas, sparse, a, stream } = *self;
        let Vectors { x, r, p, ap } = vectors;
        let [x, r, p, ap] = [x, r, p, ap].map(|vector| scope.lend(vector));

        // From x = 0, the residual is b, and the first step goes that way.
        scope.set_zero(x, stream)?;
        blas.copy(scope, b, r, stream)?;
        blas.copy(scope, b, p, stream)?;
        let mut rr: f32 = blas.dot(scope, r, r, stream)?;
        let mut history = vec![rr.sqrt()];

        while rr.sqrt() > goal && history.len() <= most {
            // Go along p as far as lowers the error. `dot` returns a number, so here the host waits.
            sparse.spmv(scope, a, p, ap, stream)?;
            let alpha = rr / blas.dot::<f32>(scope, p, ap, stream)?;
            blas.axpy(scope, alpha, p, x, stream)?;
            blas.axpy(scope, -alpha, ap, r, stream)?;

            // Turn to p = r + beta p, which undoes none of the earlier steps.
            let next_rr: f32 = blas.dot(scope, r, r, stream)?;
            blas.scal(scope, next_rr / rr, p, stream)?;
            blas.axpy(scope, 1.0f32, r, p, stream)?;
            rr = next_rr;
            history.push(rr.sqrt());
        }
        Ok(history)
    }
}
