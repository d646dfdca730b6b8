//! One iteration, in which the host never waits.

use cuda_libraries::cublas::Blas;
use cuda_libraries::cusparse::{Sparse, SpmvPlan};
use cust::memory::LockedBuffer;
use cust::prelude::*;
use simt::{View, ViewMut};
use simt_host::{Function, LaunchConfig, Result, Scope};

/// What an iteration calls.
pub(crate) struct Iteration<'a> {
    pub(crate) blas: &'a Blas,
    pub(crate) sparse: &'a Sparse,
    pub(crate) a: &'a SpmvPlan<'a, f32>,
    pub(crate) step_length: &'a Function<'a, (View<f32>, View<f32>, ViewMut<f32>)>,
    pub(crate) turn: &'a Function<'a, (View<f32>, ViewMut<f32>, ViewMut<f32>)>,
    pub(crate) stream: &'a Stream,
}

/// What it works on.
pub(crate) struct State {
    pub(crate) x: DeviceBuffer<f32>,
    /// The residual `b - A x`, the direction of the next step, and A times that direction.
    r: DeviceBuffer<f32>,
    p: DeviceBuffer<f32>,
    ap: DeviceBuffer<f32>,
    /// The scalar product of `r` with itself.
    rr: DeviceBuffer<f32>,
    /// The newest scalar product, and the factors that are made of it.
    product: DeviceBuffer<f32>,
    factors: DeviceBuffer<f32>,
    /// The host's copy of `rr`. A graph can download only into pinned memory.
    rr_on_host: LockedBuffer<f32>,
}

impl State {
    /// The start, at x = 0.
    pub(crate) fn new(b: &[f32]) -> Result<Self> {
        let rr = b.iter().map(|&b| f64::from(b).powi(2)).sum::<f64>() as f32;
        Ok(Self {
            x: DeviceBuffer::zeroed(b.len())?,
            r: DeviceBuffer::from_slice(b)?,
            p: DeviceBuffer::from_slice(b)?,
            ap: simt_host::poisoned(b.len())?,
            rr: DeviceBuffer::from_slice(&[rr])?,
            product: simt_host::poisoned(1)?,
            factors: simt_host::poisoned(2)?,
            rr_on_host: LockedBuffer::new(&rr, 1)?,
        })
    }

    pub(crate) fn residual_length(&self) -> f32 {
        self.rr_on_host[0].sqrt()
    }
}

impl<'scope> Iteration<'scope> {
    /// A loan in the place of a number tells cuBLAS to read that factor on the device.
    pub(crate) fn queue(
        &self,
        scope: &'scope Scope<'scope, '_>,
        state: &'scope mut State,
    ) -> Result<()> {
        let Self { blas, sparse, a, step_length, turn, stream } = *self;
        let State { x, r, p, ap, rr, product, factors, rr_on_host } = state;
        let [x, r, p, ap] = [x, r, p, ap].map(|vector| scope.lend(vector));
        let [rr, product, factors] = [rr, product, factors].map(|scalars| scope.lend(scalars));
        let one_thread = LaunchConfig::new(1, 1);

        // Step along p.
        sparse.spmv(scope, a, p, ap, stream)?;
        blas.dot_into::<f32>(scope, p, ap, product, stream)?;
        scope.launch(step_length, one_thread, stream, (rr, product, factors))?;
        blas.axpy::<f32>(scope, factors.slice(0..1), p, x, stream)?;
        blas.axpy::<f32>(scope, factors.slice(1..2), ap, r, stream)?;

        // Turn to p = r + beta p.
        let beta = factors.slice(0..1);
        blas.dot_into::<f32>(scope, r, r, product, stream)?;
        scope.launch(turn, one_thread, stream, (product, rr, beta))?;
        blas.scal::<f32>(scope, beta, p, stream)?;
        blas.axpy(scope, 1.0f32, r, p, stream)?;

        // The host decides whether to go on.
        scope.download(rr_on_host, rr, stream)
    }
}
