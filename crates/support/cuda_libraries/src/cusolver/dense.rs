//! LAPACK's factorisations of a dense square matrix, under LAPACK's names.

use cust::memory::DeviceBuffer;
use cust::stream::Stream;
use simt::{Element, View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Gpu, Result};

use super::require_length;
use super::sys::{self, cusolverDnHandle_t};
use crate::cublas::sys::{Operation, Side};
use crate::cublas::{Matrix, Triangle};
use crate::error::require;
use crate::handle::{Owned, Placement};
use crate::workspace::{Workspace, uploaded};
use crate::{Breakdown, Library};

/// A handle of cuSOLVER's dense solvers, which works in one stream.
///
/// Each factorisation takes the place of its matrix, and each solution that of its `b`.
pub struct DenseSolver<'a> {
    handle: Owned<cusolverDnHandle_t>,
    placement: Placement,
    stream: &'a Stream,
    /// Where a call leaves its `info`: 0, or the pivot at which it failed, counted from 1.
    info: DeviceBuffer<i32>,
}

/// The row swaps of an LU factorisation.
pub struct Pivots(DeviceBuffer<i32>);

/// The scale of each Householder reflection of a QR factorisation. Their vectors are below R.
pub struct Reflectors(DeviceBuffer<f64>);

/// A square matrix that fits its buffer.
#[derive(Clone, Copy)]
struct Square {
    elements: *mut f64,
    n: i32,
    lda: i32,
}

impl<'a> DenseSolver<'a> {
    /// Loads cuSOLVER, and makes a handle on `gpu`, which is current.
    pub fn new(gpu: &Gpu, stream: &'a Stream) -> Result<Self> {
        let placement = Placement::on(gpu, Library::Cusolver)?;
        // SAFETY: the one function writes a handle, and the other destroys it.
        let handle =
            unsafe { Owned::new(|new| sys::cusolverDnCreate(new), sys::cusolverDnDestroy) }?;
        Ok(Self { handle, placement, stream, info: uploaded(&[0])? })
    }

    /// Cholesky factorisation, `A = L Lᵀ`, of a symmetric positive definite matrix. Only its lower
    /// triangle is read.
    pub fn potrf(&self, a: Matrix<impl Arg<ViewMut<f64>>>) -> Result<()> {
        let mut workspace = None;
        simt_host::scope(|scope| {
            let mut call = Call::new(scope, "cuSOLVER's potrf");
            let Square { elements, n, lda } = Square::written(&mut call, a)?;
            // SAFETY: the matrix fits its buffer, and the workspace has the length that was asked for.
            self.queue(call, |handle, info| unsafe {
                let lower = Triangle::Lower;
                let mut len = 0;
                sys::cusolverDnDpotrf_bufferSize(handle, lower, n, elements, lda, &mut len)?;
                let workspace = allocate(&mut workspace, len)?;
                sys::cusolverDnDpotrf(handle, lower, n, elements, lda, workspace, len, info)
            })
        })?;
        self.judge_pivots(|step| Breakdown::NotPositiveDefinite { step })
    }

    /// Solves for `b` with the factor that [`potrf`](Self::potrf) left.
    pub fn potrs(&self, l: Matrix<impl Arg<View<f64>>>, b: impl Arg<ViewMut<f64>>) -> Result<()> {
        simt_host::scope(|scope| {
            let mut call = Call::new(scope, "cuSOLVER's potrs");
            let (Square { elements, n, lda }, b) = Square::read_for(&mut call, l, b)?;
            // SAFETY: the matrix fits its buffer, and `b` fits the matrix.
            self.queue(call, |handle, info| unsafe {
                sys::cusolverDnDpotrs(handle, Triangle::Lower, n, 1, elements, lda, b, n, info)
            })
        })
    }

    /// LU factorisation with partial pivoting, `P A = L U`.
    pub fn getrf(&self, a: Matrix<impl Arg<ViewMut<f64>>>) -> Result<Pivots> {
        let mut workspace = None;
        let mut pivots = one_for_each_row(&a)?;
        simt_host::scope(|scope| {
            let mut call = Call::new(scope, "cuSOLVER's getrf");
            let Square { elements, n, lda } = Square::written(&mut call, a)?;
            let pivots = call.writes(&mut pivots).cast();
            // SAFETY: the matrix fits its buffer, there is a pivot for each row, and the workspace has
            // the length that was asked for.
            self.queue(call, |handle, info| unsafe {
                let mut len = 0;
                sys::cusolverDnDgetrf_bufferSize(handle, n, n, elements, lda, &mut len)?;
                let workspace = allocate(&mut workspace, len)?;
                sys::cusolverDnDgetrf(handle, n, n, elements, lda, workspace, pivots, info)
            })
        })?;
        self.judge_pivots(|step| Breakdown::Singular { step })?;
        Ok(Pivots(pivots))
    }

    /// Solves for `b` with what [`getrf`](Self::getrf) gave.
    pub fn getrs(
        &self,
        lu: Matrix<impl Arg<View<f64>>>,
        Pivots(pivots): &Pivots,
        b: impl Arg<ViewMut<f64>>,
    ) -> Result<()> {
        simt_host::scope(|scope| {
            let mut call = Call::new(scope, "cuSOLVER's getrs");
            let (Square { elements, n, lda }, b) = Square::read_for(&mut call, lu, b)?;
            require_length("the list of pivots", pivots.len(), n)?;
            let pivots = call.reads(pivots).cast();
            // SAFETY: all three fit, and `getrf` chose the pivots among that many rows.
            self.queue(call, |handle, info| unsafe {
                let op = Operation::AsStored;
                sys::cusolverDnDgetrs(handle, op, n, 1, elements, lda, pivots, b, n, info)
            })
        })
    }

    /// QR factorisation by Householder reflections. R is left in the upper triangle. It succeeds for a
    /// singular matrix too, whose R has a zero on its diagonal.
    pub fn geqrf(&self, a: Matrix<impl Arg<ViewMut<f64>>>) -> Result<Reflectors> {
        let mut workspace = None;
        let mut scales = one_for_each_row(&a)?;
        simt_host::scope(|scope| {
            let mut call = Call::new(scope, "cuSOLVER's geqrf");
            let Square { elements, n, lda } = Square::written(&mut call, a)?;
            let tau = call.writes(&mut scales).cast();
            // SAFETY: the matrix fits its buffer, there is a scale for each column, and the workspace
            // has the length that was asked for.
            self.queue(call, |handle, info| unsafe {
                let mut len = 0;
                sys::cusolverDnDgeqrf_bufferSize(handle, n, n, elements, lda, &mut len)?;
                let workspace = allocate(&mut workspace, len)?;
                sys::cusolverDnDgeqrf(handle, n, n, elements, lda, tau, workspace, len, info)
            })
        })?;
        Ok(Reflectors(scales))
    }

    /// Replaces `b` with `Qᵀ b`, for the Q that [`geqrf`](Self::geqrf) gave. A triangular solve with R
    /// then gives `x`.
    pub fn ormqr(
        &self,
        qr: Matrix<impl Arg<View<f64>>>,
        Reflectors(scales): &Reflectors,
        b: impl Arg<ViewMut<f64>>,
    ) -> Result<()> {
        let mut workspace = None;
        simt_host::scope(|scope| {
            let mut call = Call::new(scope, "cuSOLVER's ormqr");
            let (Square { elements: a, n, lda }, b) = Square::read_for(&mut call, qr, b)?;
            require_length("the list of reflectors", scales.len(), n)?;
            let tau = call.reads(scales).cast();
            let side = Side::Left;
            let op = Operation::Transposed;
            // SAFETY: all three fit, and the workspace has the length that was asked for.
            self.queue(call, |handle, info| unsafe {
                let mut len = 0;
                sys::cusolverDnDormqr_bufferSize(
                    handle, side, op, n, 1, n, a, lda, tau, b, n, &mut len,
                )?;
                let work = allocate(&mut workspace, len)?;
                sys::cusolverDnDormqr(handle, side, op, n, 1, n, a, lda, tau, b, n, work, len, info)
            })
        })
    }

    /// `submit` gets the handle, and the place for its `info`.
    fn queue<'scope>(
        &'scope self,
        call: Call<'scope, '_>,
        submit: impl FnOnce(cusolverDnHandle_t, *mut i32) -> Result<()>,
    ) -> Result<()> {
        let handle = self.handle.raw();
        let info = self.info.as_device_ptr().as_mut_ptr();
        // SAFETY: the stream outlives the handle.
        let set_stream = |stream| unsafe { sys::cusolverDnSetStream(handle, stream) };
        self.placement.queue(call, self.stream, set_stream, || submit(handle, info))
    }

    /// Fails with `breakdown` if the factorisation that has just ended met a bad pivot.
    fn judge_pivots(&self, breakdown: fn(usize) -> Breakdown) -> Result<()> {
        match self.info.as_host_vec()?[0] {
            step @ 1.. => Err(breakdown(step as usize - 1).into()),
            _ => Ok(()),
        }
    }
}

/// An output of a factorisation. It is not cleared, since a fill in the default stream could come after
/// the work of a non-blocking one.
fn one_for_each_row<T: Element, B>(a: &Matrix<B>) -> Result<DeviceBuffer<T>> {
    // SAFETY: an element is valid whatever its bits, and the factorisation writes them all.
    Ok(unsafe { DeviceBuffer::uninitialized(a.rows()) }?)
}

/// Puts a workspace of `len` numbers into `place`, which outlives the scope, and gives its address.
fn allocate(place: &mut Option<Workspace>, len: i32) -> Result<*mut f64> {
    Ok(place.insert(Workspace::new(len as usize * size_of::<f64>())?).start())
}

impl Square {
    fn written<'scope>(
        call: &mut Call<'scope, '_>,
        a: Matrix<impl Arg<ViewMut<f64>> + 'scope>,
    ) -> Result<Self> {
        Self::fit(Matrix { elements: call.writes(a.elements), shape: a.shape })
    }

    /// A matrix that is read, and the vector that is solved for.
    fn read_for<'scope>(
        call: &mut Call<'scope, '_>,
        a: Matrix<impl Arg<View<f64>> + 'scope>,
        b: impl Arg<ViewMut<f64>> + 'scope,
    ) -> Result<(Self, *mut f64)> {
        let a = Self::fit(Matrix { elements: call.reads(a.elements).cast_mut(), shape: a.shape })?;
        let b = call.writes(b);
        require_length("b", b.len(), a.n)?;
        Ok((a, b.cast()))
    }

    fn fit(Matrix { elements, shape }: Matrix<*mut [f64]>) -> Result<Self> {
        let fitted = shape.fit("a", elements.len())?;
        require!(
            fitted.operation == Operation::AsStored,
            "a solver's matrix cannot be transposed"; fix "give it as it is stored"
        );
        Ok(Self { elements: elements.cast(), n: fitted.side("a")?, lda: fitted.leading })
    }
}
