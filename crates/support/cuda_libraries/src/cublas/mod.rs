//! cuBLAS: dense linear algebra, on matrices that are stored column by column.
//!
//! | for | use |
//! |---|---|
//! | vectors | [`Blas::axpy`], [`scal`](Blas::scal), [`copy`](Blas::copy), [`dot`](Blas::dot) |
//! | matrices | [`Blas::gemv`], [`gemm`](Blas::gemm), [`trsm`](Blas::trsm) |
//! | many small matrices | [`Blas::gemm_batched`], [`getrf_batched`](Blas::getrf_batched) |
//! | matrices in the host's memory, on several GPUs | [`BlasXt`] |

mod batched;
mod matrices;
mod matrix;
#[cfg(test)]
mod on_gpu;
pub(crate) mod sys;
mod vectors;
mod xt;

use std::cell::Cell;

pub use batched::{Batch, Pointers};
use cust::stream::Stream;
pub use matrices::{Gemm, Gemv};
pub use matrix::Matrix;
use simt_host::foreign::Call;
use simt_host::{Gpu, Result};
pub use sys::Triangle;
use sys::{PointerMode, cublasHandle_t};
pub use vectors::Scalar;
pub use xt::BlasXt;

use crate::Library;
use crate::handle::{Owned, Placement};

/// A handle of cuBLAS on one GPU. Making one takes milliseconds, so keep it. Each thread needs its own.
pub struct Blas {
    handle: Owned<cublasHandle_t>,
    placement: Placement,
    pointer_mode: Cell<PointerMode>,
}

impl Blas {
    /// Loads cuBLAS, and makes a handle on `gpu`, which is current.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let placement = Placement::on(gpu, Library::Cublas)?;
        // SAFETY: the one function writes a handle, and the other destroys it.
        let handle = unsafe { Owned::new(|new| sys::cublasCreate_v2(new), sys::cublasDestroy_v2) }?;
        Ok(Self { handle, placement, pointer_mode: Cell::new(PointerMode::Host) })
    }

    /// Queues a call whose scalars are where `mode` says.
    #[inline(always)]
    fn queue<'scope>(
        &'scope self,
        call: Call<'scope, '_>,
        mode: PointerMode,
        stream: &'scope Stream,
        submit: impl FnOnce(cublasHandle_t) -> Result<()>,
    ) -> Result<()> {
        let handle = self.handle.raw();
        if self.pointer_mode.get() != mode {
            // SAFETY: it only changes the handle's state.
            unsafe { sys::cublasSetPointerMode_v2(handle, mode) }?;
            self.pointer_mode.set(mode);
        }
        // SAFETY: the stream is borrowed for as long as work is queued in it.
        let set_stream = |stream| unsafe { sys::cublasSetStream_v2(handle, stream) };
        self.placement.queue(call, stream, set_stream, || submit(handle))
    }
}

#[test]
fn nothing_poses_as_cublas_on_the_cpu_device() {
    let gpu = Gpu::open(simt_host::Target::cpu()).unwrap();
    let error = Blas::new(&gpu).err().unwrap();
    assert_eq!(error.kind(), simt_host::ErrorKind::Unsupported);
}
