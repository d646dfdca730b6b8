//! cuSPARSE: sparse matrices times vectors, and a preconditioner.
//!
//! Upload a [`Csr`](crate::Csr) as a [`DeviceCsr`]. [`Sparse::plan_spmv`] prepares products with it, and
//! [`Sparse::ilu0`] and [`Sparse::plan_spsv`] an incomplete factorisation and solves with its factors.

mod descriptors;
mod device_csr;
mod ilu;
mod spmv;
mod spsv;
pub(crate) mod sys;

use cust::stream::Stream;
pub use device_csr::DeviceCsr;
use simt_host::foreign::Call;
use simt_host::{Gpu, Result};
pub use spmv::SpmvPlan;
pub use spsv::{Factor, SpsvPlan};
use sys::{cusparseHandle_t, cusparseMatDescr_t};

use crate::Library;
use crate::handle::{Owned, Placement};

/// A handle of cuSPARSE on one GPU. Each thread needs its own.
pub struct Sparse {
    handle: Owned<cusparseHandle_t>,
    placement: Placement,
}

impl Sparse {
    /// Loads cuSPARSE, and makes a handle on `gpu`, which is current.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let placement = Placement::on(gpu, Library::Cusparse)?;
        // SAFETY: the one function writes a handle, and the other destroys it.
        let handle = unsafe { Owned::new(|new| sys::cusparseCreate(new), sys::cusparseDestroy) }?;
        Ok(Self { handle, placement })
    }

    fn queue<'scope>(
        &'scope self,
        call: Call<'scope, '_>,
        stream: &'scope Stream,
        submit: impl FnOnce(cusparseHandle_t) -> Result<()>,
    ) -> Result<()> {
        let handle = self.handle.raw();
        // SAFETY: the stream is borrowed for as long as work is queued in it.
        let set_stream = |stream| unsafe { sys::cusparseSetStream(handle, stream) };
        self.placement.queue(call, stream, set_stream, || submit(handle))
    }

    /// Makes calls on memory that no other work has, and waits for them, also if one fails.
    fn run(
        &self,
        name: &'static str,
        stream: &Stream,
        calls: impl FnOnce(cusparseHandle_t) -> Result<()>,
    ) -> Result<()> {
        simt_host::scope(|scope| self.queue(Call::new(scope, name), stream, calls))
    }
}

/// What tells the older functions that a matrix is stored whole, with indices from 0.
pub(crate) fn general_kind() -> Result<Owned<cusparseMatDescr_t>> {
    // SAFETY: the one function writes a descriptor, which says just that, and the other destroys it.
    unsafe { Owned::new(|new| sys::cusparseCreateMatDescr(new), sys::cusparseDestroyMatDescr) }
}
