//! The solution of a sparse triangular system (SpSV).

use std::ptr;

use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Result, Scope};

use super::descriptors::Descriptors;
use super::sys::{self, Attribute, Operation, SolveAlgorithm, cusparseSpSVDescr_t};
use super::{DeviceCsr, Sparse};
use crate::Real;
use crate::handle::Owned;
use crate::workspace::Workspace;

/// One of the two triangular matrices that an LU factorisation keeps in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    /// What is below the diagonal, with ones on it.
    L,
    /// What is on and above the diagonal.
    U,
}

/// A triangular matrix, with the order in which its rows can be solved. It serves one stream at a time.
pub struct SpsvPlan<'a, T: Real> {
    analysis: Owned<cusparseSpSVDescr_t>,
    descriptors: Descriptors<'a, T>,
    workspace: Workspace,
}

/// Calls one of SpSV's three functions for `a x = 1 b`. They differ in their last argument.
macro_rules! spsv {
    ($function:ident::<$T:ty>($handle:expr, $descriptors:expr, $analysis:expr $(, $last:expr)?)) => {{
        let (a, b, x) = $descriptors.operands();
        let one = <$T>::from(1.0);
        sys::$function(
            $handle, Operation::AsStored, ptr::from_ref(&one).cast(), a, b, x,
            Descriptors::<$T>::PRECISION, SolveAlgorithm::Default, $analysis.raw() $(, $last)?
        )
    }};
}

impl Sparse {
    /// Finds which rows of one `factor` of `a` wait for which, and so can be solved together. It waits.
    pub fn plan_spsv<'a, T: Real>(
        &self,
        a: &'a DeviceCsr<T>,
        factor: Factor,
        stream: &Stream,
    ) -> Result<SpsvPlan<'a, T>> {
        let (descriptors, _stand_ins) = Descriptors::of(a)?;
        let values = match factor {
            Factor::L => [sys::CUSPARSE_FILL_MODE_LOWER, sys::CUSPARSE_DIAG_TYPE_UNIT],
            Factor::U => [sys::CUSPARSE_FILL_MODE_UPPER, sys::CUSPARSE_DIAG_TYPE_NON_UNIT],
        };
        for (attribute, mut value) in
            [Attribute::FillMode, Attribute::DiagonalType].into_iter().zip(values)
        {
            let matrix = descriptors.matrix.raw();
            let value = ptr::from_mut(&mut value).cast();
            // SAFETY: it reads one enum of that attribute's kind.
            unsafe { sys::cusparseSpMatSetAttribute(matrix, attribute, value, size_of::<i32>()) }?;
        }
        // SAFETY: the one function writes a descriptor, and the other destroys it.
        let analysis = unsafe {
            Owned::new(|new| sys::cusparseSpSV_createDescr(new), sys::cusparseSpSV_destroyDescr)
        }?;

        let mut bytes = 0;
        // SAFETY: it writes one size.
        self.run("cuSPARSE's SpSV", stream, |handle| unsafe {
            spsv!(cusparseSpSV_bufferSize::<T>(handle, descriptors, analysis, &mut bytes))
        })?;
        let workspace = Workspace::new(bytes)?;
        // SAFETY: the workspace has the size that was asked for, and lives as long as the analysis.
        self.run("cuSPARSE's SpSV", stream, |handle| unsafe {
            spsv!(cusparseSpSV_analysis::<T>(handle, descriptors, analysis, workspace.start()))
        })?;
        Ok(SpsvPlan { analysis, descriptors, workspace })
    }

    /// Queues the solution of `a x = b`.
    pub fn spsv<'scope, T: Real>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        a: &'scope SpsvPlan<'_, T>,
        b: impl Arg<View<T>> + 'scope,
        x: impl Arg<ViewMut<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuSPARSE's SpSV");
        a.descriptors.set_vectors(&mut call, b, x)?;
        a.workspace.lend_to(&mut call);
        // SAFETY: the analysis is this matrix's, the vectors fit it, and the scope holds them all.
        self.queue(call, stream, |handle| unsafe {
            spsv!(cusparseSpSV_solve::<T>(handle, a.descriptors, a.analysis))
        })
    }
}
