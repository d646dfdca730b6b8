//! cuBLASXt: products of matrices that stay in the host's memory.

use std::ptr;

use simt_host::{Error, Gpu, Result};

use super::matrix::product_size;
use super::sys::{self, cublasXtHandle_t};
use super::{Gemm, Matrix};
use crate::error::{int, require};
use crate::handle::{Owned, Placement};
use crate::real::in_precision;
use crate::{Library, Real};

/// A handle of cuBLASXt. It cuts matrices into square tiles, and streams those through its GPUs.
pub struct BlasXt {
    handle: Owned<cublasXtHandle_t>,
    placement: Placement,
}

impl BlasXt {
    /// A handle that shares its work among `gpus`, in tiles of `tile` x `tile` elements. The first of
    /// them is current.
    pub fn new(gpus: &[&Gpu], tile: usize) -> Result<Self> {
        let none = || Error::invalid_argument("cuBLASXt was given no GPU", "give at least one");
        let placement = Placement::on(gpus.first().ok_or_else(none)?, Library::Cublas)?;
        require!(
            gpus.iter().all(|gpu| !gpu.is_cpu()),
            "cuBLASXt was given the CPU device"; fix "give it GPUs only"
        );
        require!(tile > 0, "a tile has no elements"; fix "give a side of at least 1");
        let tile = int(tile, "a tile's side")?;
        let mut devices: Vec<i32> = gpus.iter().map(|gpu| gpu.device().as_raw()).collect();
        let count = int(devices.len(), "the number of GPUs")?;

        // SAFETY: the one function writes a handle, and the other destroys it.
        let handle = unsafe { Owned::new(|new| sys::cublasXtCreate(new), sys::cublasXtDestroy) }?;
        // SAFETY: it reads `count` numbers.
        let selected =
            unsafe { sys::cublasXtDeviceSelect(handle.raw(), count, devices.as_mut_ptr()) };
        selected.and(placement.make_current())?;
        // SAFETY: it only changes the handle's state.
        unsafe { sys::cublasXtSetBlockDim(handle.raw(), tile) }?;
        Ok(Self { handle, placement })
    }

    /// Multiplies two matrices, and returns when the result is back in `c`.
    #[allow(clippy::type_complexity, reason = "it is three matrices of slices")]
    pub fn gemm<T: Real>(
        &self,
        Gemm { alpha, a, b, beta, c }: Gemm<T, Matrix<&[T]>, Matrix<&[T]>, Matrix<&mut [T]>>,
    ) -> Result<()> {
        self.placement.require_current()?;
        let in_a = a.elements.as_ptr();
        let in_b = b.elements.as_ptr();
        let in_c = c.elements.as_mut_ptr();
        let a = a.shape.fit("a", a.elements.len())?;
        let b = b.shape.fit("b", b.elements.len())?;
        let c = c.shape.fit_output("c", c.elements.len())?;
        let [m, n, k] = product_size(a, b, c)?.map(|size| size as usize);
        let [lda, ldb, ldc] = [a, b, c].map(|matrix| matrix.leading as usize);
        // SAFETY: each matrix fits its slice, and the call has finished with them when it returns.
        let outcome = unsafe {
            in_precision! { T, sys::cublasXtSgemm, sys::cublasXtDgemm, (
                self.handle.raw(), a.operation, b.operation, m, n, k,
                ptr::from_ref(&alpha).cast(), in_a.cast(), lda, in_b.cast(), ldb,
                ptr::from_ref(&beta).cast(), in_c.cast(), ldc,
            )}
        };
        outcome.and(self.placement.make_current())
    }
}
