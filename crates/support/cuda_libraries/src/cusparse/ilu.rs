//! Incomplete LU factorisation with no fill-in, ILU(0).

use cust::stream::Stream;
use simt_host::Result;

use super::sys::{self, Policy};
use super::{DeviceCsr, Sparse, general_kind};
use crate::breakdown::zero_pivot_as;
use crate::csr::RawCsr;
use crate::handle::Owned;
use crate::real::in_precision;
use crate::workspace::Workspace;
use crate::{Breakdown, Csr, Real};

impl Sparse {
    /// Factors `a` as if every element outside its pattern stayed zero, and waits.
    ///
    /// The result has that pattern, and holds both [factors](super::Factor). A zero on the diagonal is
    /// a [`Breakdown`].
    pub fn ilu0<T: Real>(&self, a: &Csr<T>, stream: &Stream) -> Result<DeviceCsr<T>> {
        const NAME: &str = "cuSPARSE's csrilu02";
        let factors = DeviceCsr::upload(a)?;
        let RawCsr { side, entries, starts, columns, values } = factors.raw;
        let values = values.cast_mut();
        let kind = general_kind()?;
        // SAFETY: the one function writes the object, and the other destroys it.
        let analysis = unsafe {
            Owned::new(|new| sys::cusparseCreateCsrilu02Info(new), sys::cusparseDestroyCsrilu02Info)
        }?;
        let info = analysis.raw();

        let mut bytes = 0;
        // SAFETY: it writes one size.
        self.run(NAME, stream, |handle| unsafe {
            in_precision! { T, sys::cusparseScsrilu02_bufferSize, sys::cusparseDcsrilu02_bufferSize, (
                handle, side, entries, kind.raw(), values.cast(), starts, columns, info, &mut bytes,
            )}
        })?;
        let workspace = Workspace::new(bytes as usize)?;

        // SAFETY: the matrix is a valid one that nothing else has, and the workspace has the size that
        // was asked for. The factorisation starts only if every row has its diagonal.
        let factored = self.run(NAME, stream, |handle| unsafe {
            in_precision! { T, sys::cusparseScsrilu02_analysis, sys::cusparseDcsrilu02_analysis, (
                handle, side, entries, kind.raw(), values.cast(), starts, columns, info,
                Policy::UseLevels, workspace.start(),
            )}?;
            sys::cusparseXcsrilu02_zeroPivot(handle, info, &mut 0)?;
            in_precision! { T, sys::cusparseScsrilu02, sys::cusparseDcsrilu02, (
                handle, side, entries, kind.raw(), values.cast(), starts, columns, info,
                Policy::UseLevels, workspace.start(),
            )}?;
            sys::cusparseXcsrilu02_zeroPivot(handle, info, &mut 0)
        });
        factored.map_err(zero_pivot_as(Breakdown::NeedsPivoting))?;
        Ok(factors)
    }
}
