//! The product of a sparse matrix and a vector (SpMV).

use std::ptr;

use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, ErrorKind, Result, Scope};

use super::descriptors::Descriptors;
use super::sys::{self, Operation, ProductAlgorithm};
use super::{DeviceCsr, Sparse};
use crate::Real;
use crate::workspace::Workspace;

/// A matrix, with what cuSPARSE needs to multiply by it. It serves one stream at a time.
pub struct SpmvPlan<'a, T: Real> {
    descriptors: Descriptors<'a, T>,
    workspace: Workspace,
}

/// Calls one of SpMV's three functions for `y = 1 a x + 0 y`. They differ in their last argument.
macro_rules! spmv {
    ($function:ident::<$T:ty>($handle:expr, $descriptors:expr, $last:expr)) => {{
        let (a, x, y) = $descriptors.operands();
        let [one, zero] = [<$T>::from(1.0), <$T>::from(0.0)];
        sys::$function(
            $handle,
            Operation::AsStored,
            ptr::from_ref(&one).cast(),
            a,
            x,
            ptr::from_ref(&zero).cast(),
            y,
            Descriptors::<$T>::PRECISION,
            ProductAlgorithm::Default,
            $last,
        )
    }};
}

impl Sparse {
    /// Allocates a workspace for products with `a`, and shares its rows out among blocks. It waits.
    pub fn plan_spmv<'a, T: Real>(
        &self,
        a: &'a DeviceCsr<T>,
        stream: &Stream,
    ) -> Result<SpmvPlan<'a, T>> {
        let (descriptors, _stand_ins) = Descriptors::of(a)?;
        let mut bytes = 0;
        // SAFETY: it writes one size.
        self.run("cuSPARSE's SpMV", stream, |handle| unsafe {
            spmv!(cusparseSpMV_bufferSize::<T>(handle, descriptors, &mut bytes))
        })?;
        let workspace = Workspace::new(bytes)?;
        // SAFETY: the workspace has the size that was asked for.
        let prepared = self.run("cuSPARSE's SpMV", stream, |handle| unsafe {
            spmv!(cusparseSpMV_preprocess::<T>(handle, descriptors, workspace.start()))
        });
        match prepared {
            // Before CUDA 12.4 there is no such function, and each product does that work again.
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
            _ => Ok(SpmvPlan { descriptors, workspace }),
        }
    }

    /// Queues `y = a x`.
    pub fn spmv<'scope, T: Real>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        a: &'scope SpmvPlan<'_, T>,
        x: impl Arg<View<T>> + 'scope,
        y: impl Arg<ViewMut<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuSPARSE's SpMV");
        a.descriptors.set_vectors(&mut call, x, y)?;
        a.workspace.lend_to(&mut call);
        // SAFETY: the matrix is valid, the vectors fit it, and the scope holds them and the plan.
        self.queue(call, stream, |handle| unsafe {
            spmv!(cusparseSpMV::<T>(handle, a.descriptors, a.workspace.start()))
        })
    }
}
