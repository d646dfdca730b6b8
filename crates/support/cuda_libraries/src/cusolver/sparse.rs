//! Sparse systems, solved in one call.

use std::ptr;

use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Error, Gpu, Result};

use super::require_length;
use super::sys::{self, cusolverSpHandle_t};
use crate::csr::RawCsr;
use crate::cusparse::sys::cusparseMatDescr_t;
use crate::cusparse::{DeviceCsr, general_kind};
use crate::handle::{Owned, Placement};
use crate::{Breakdown, Csr, Library};

/// A handle of cuSOLVER's sparse solvers, which works in one stream.
///
/// In each call, a pivot that is no larger than `tolerance` counts as zero.
pub struct SparseSolver<'a> {
    handle: Owned<cusolverSpHandle_t>,
    kind: Owned<cusparseMatDescr_t>,
    placement: Placement,
    stream: &'a Stream,
}

/// A way to factor a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// `A = L Lᵀ`, the cheapest, for a symmetric positive definite matrix. It reads one triangle.
    Cholesky,
    /// `P A = L U`. cuSOLVER has it only on the host.
    Lu,
    /// `A = Q R`, the most stable and the most work.
    Qr,
}

/// A way to number the unknowns so that the factors have less *fill-in*: entries where A has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reordering {
    /// Reverse Cuthill-McKee, which draws the entries towards the diagonal.
    ReverseCuthillMcKee,
    /// Approximate minimum degree, which starts with the unknowns that have the fewest neighbours.
    MinimumDegree,
    /// METIS's nested dissection, which cuts the graph in two again and again.
    NestedDissection,
}

/// The solvers would otherwise choose an order themselves.
const KEEP_ORDER: i32 = 0;

impl Method {
    /// What it means that a solver has named this pivot, where -1 stands for none.
    pub(super) fn judge(self, pivot: i32) -> Result<()> {
        let Ok(step) = usize::try_from(pivot) else { return Ok(()) };
        Err(Error::from(match self {
            Self::Cholesky => Breakdown::NotPositiveDefinite { step },
            Self::Lu | Self::Qr => Breakdown::Singular { step },
        }))
    }
}

impl<'a> SparseSolver<'a> {
    /// Loads cuSOLVER and cuSPARSE, and makes a handle on `gpu`, which is current.
    pub fn new(gpu: &Gpu, stream: &'a Stream) -> Result<Self> {
        let placement = Placement::on(gpu, Library::Cusolver)?;
        Placement::on(gpu, Library::Cusparse)?;
        // SAFETY: the one function writes a handle, and the other destroys it.
        let handle =
            unsafe { Owned::new(|new| sys::cusolverSpCreate(new), sys::cusolverSpDestroy) }?;
        Ok(Self { handle, kind: general_kind()?, placement, stream })
    }

    /// For each place in a better order, the row and column of `a` that go there.
    pub fn order(&self, reordering: Reordering, a: &Csr<f64>) -> Result<Vec<usize>> {
        let RawCsr { side: n, entries, starts, columns, .. } = a.raw();
        let mut order = vec![0; a.side()];
        let to = order.as_mut_ptr();
        // SAFETY: the matrix is valid, and the order has a place for each row.
        self.run(|handle, kind| unsafe {
            match reordering {
                Reordering::ReverseCuthillMcKee => {
                    sys::cusolverSpXcsrsymrcmHost(handle, n, entries, kind, starts, columns, to)
                }
                Reordering::MinimumDegree => {
                    sys::cusolverSpXcsrsymamdHost(handle, n, entries, kind, starts, columns, to)
                }
                Reordering::NestedDissection => {
                    let options = ptr::null();
                    sys::cusolverSpXcsrmetisndHost(
                        handle, n, entries, kind, starts, columns, options, to,
                    )
                }
            }
        })?;
        Ok(order.into_iter().map(|row| row as usize).collect())
    }

    /// Solves `a x = b` with the library's own code for the CPU.
    pub fn solve_on_host(
        &self,
        method: Method,
        a: &Csr<f64>,
        b: &[f64],
        tolerance: f64,
    ) -> Result<Vec<f64>> {
        let RawCsr { side, entries, starts, columns, values } = a.raw();
        require_length("b", b.len(), side)?;
        let solve = match method {
            Method::Cholesky => sys::cusolverSpDcsrlsvcholHost,
            Method::Lu => sys::cusolverSpDcsrlsvluHost,
            Method::Qr => sys::cusolverSpDcsrlsvqrHost,
        };
        let mut x = vec![f64::NAN; b.len()];
        let mut pivot = -1;
        // SAFETY: the matrix is valid, and both vectors fit it.
        self.run(|handle, kind| unsafe {
            solve(
                handle,
                side,
                entries,
                kind,
                values,
                starts,
                columns,
                b.as_ptr(),
                tolerance,
                KEEP_ORDER,
                x.as_mut_ptr(),
                &mut pivot,
            )
        })?;
        method.judge(pivot).map(|()| x)
    }

    /// Solves `a x = b` on the GPU.
    pub fn solve(
        &self,
        method: Method,
        a: &DeviceCsr<f64>,
        b: impl Arg<View<f64>>,
        x: impl Arg<ViewMut<f64>>,
        tolerance: f64,
    ) -> Result<()> {
        let RawCsr { side, entries, starts, columns, values } = a.raw;
        let solve = match method {
            Method::Cholesky => sys::cusolverSpDcsrlsvchol,
            Method::Qr => sys::cusolverSpDcsrlsvqr,
            Method::Lu => return Err(no_lu()),
        };
        let mut pivot = -1;
        simt_host::scope(|scope| {
            let mut call = Call::new(scope, "cuSOLVER's csrlsv");
            let b = call.reads(b);
            let x = call.writes(x);
            require_length("b", b.len(), side)?;
            require_length("x", x.len(), side)?;
            // SAFETY: the matrix is valid, and both vectors fit it.
            self.queue(call, |handle, kind| unsafe {
                solve(
                    handle,
                    side,
                    entries,
                    kind,
                    values,
                    starts,
                    columns,
                    b.cast(),
                    tolerance,
                    KEEP_ORDER,
                    x.cast(),
                    &mut pivot,
                )
            })
        })?;
        method.judge(pivot)
    }

    /// `submit` gets the handle, and the descriptor of a matrix that is stored whole.
    pub(super) fn queue<'scope>(
        &'scope self,
        call: Call<'scope, '_>,
        submit: impl FnOnce(cusolverSpHandle_t, cusparseMatDescr_t) -> Result<()>,
    ) -> Result<()> {
        let handle = self.handle.raw();
        // SAFETY: the stream outlives the handle.
        let set_stream = |stream| unsafe { sys::cusolverSpSetStream(handle, stream) };
        self.placement.queue(call, self.stream, set_stream, || submit(handle, self.kind.raw()))
    }

    /// Makes calls on memory that no other work writes, and waits for them, also if one fails.
    pub(super) fn run(
        &self,
        calls: impl FnOnce(cusolverSpHandle_t, cusparseMatDescr_t) -> Result<()>,
    ) -> Result<()> {
        simt_host::scope(|scope| self.queue(Call::new(scope, "cuSOLVER's sparse solver"), calls))
    }
}

pub(super) fn no_lu() -> Error {
    Error::invalid_argument(
        "cuSOLVER has no sparse LU of this form",
        "use Cholesky or QR, or else `solve_on_host` or `lu_on_host`",
    )
}
