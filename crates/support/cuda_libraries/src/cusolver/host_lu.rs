//! A sparse LU factorisation on the host, from which refactorisations start.

use simt_host::Result;

use super::{Method, SparseSolver, sys};
use crate::Csr;
use crate::csr::RawCsr;
use crate::handle::Owned;

/// `P A Qᵀ = L U`, where P and Q reorder the rows and the columns.
pub struct HostLu {
    pub(super) a: Arrays,
    /// Without its diagonal of ones.
    pub(super) l: Arrays,
    pub(super) u: Arrays,
    pub(super) p: Vec<i32>,
    pub(super) q: Vec<i32>,
}

/// A matrix in CSR that only cuSOLVER writes and reads. Unlike a `Csr` it may have no entries.
pub(super) struct Arrays {
    pub(super) entries: i32,
    pub(super) starts: Vec<i32>,
    pub(super) columns: Vec<i32>,
    pub(super) values: Vec<f64>,
}

impl Arrays {
    fn with_room_for(side: usize, entries: i32) -> Self {
        let len = entries as usize;
        Self { entries, starts: vec![0; side + 1], columns: vec![0; len], values: vec![0.0; len] }
    }
}

impl HostLu {
    /// The number of entries in L and U together.
    pub fn entries(&self) -> usize {
        self.l.values.len() + self.u.values.len()
    }
}

impl SparseSolver<'_> {
    /// Factors `a` with partial pivoting, and fails if a pivot is no larger than `tolerance`.
    pub fn lu_on_host(&self, a: &Csr<f64>, tolerance: f64) -> Result<HostLu> {
        /// Each pivot is the largest element of its column, and not just a large one.
        const THRESHOLD: f64 = 1.0;
        let RawCsr { side: n, entries, starts, columns, values } = a.raw();
        // SAFETY: the one function writes the object, and the other destroys it.
        let factors = unsafe {
            Owned::new(
                |new| sys::cusolverSpCreateCsrluInfoHost(new),
                sys::cusolverSpDestroyCsrluInfoHost,
            )
        }?;
        let info = factors.raw();

        let mut workspace: Vec<u128> = Vec::new();
        let mut pivot = -1;
        // SAFETY: the matrix is valid, and the workspace gets the size that is asked for.
        self.run(|handle, kind| unsafe {
            let mut bytes = 0;
            sys::cusolverSpXcsrluAnalysisHost(handle, n, entries, kind, starts, columns, info)?;
            sys::cusolverSpDcsrluBufferInfoHost(
                handle, n, entries, kind, values, starts, columns, info, &mut 0, &mut bytes,
            )?;
            workspace.resize(bytes / size_of::<u128>() + 1, 0);
            let work = workspace.as_mut_ptr().cast();
            sys::cusolverSpDcsrluFactorHost(
                handle, n, entries, kind, values, starts, columns, info, THRESHOLD, work,
            )?;
            sys::cusolverSpDcsrluZeroPivotHost(handle, info, tolerance, &mut pivot)
        })?;
        Method::Lu.judge(pivot)?;

        let mut in_l = 0;
        let mut in_u = 0;
        // SAFETY: it writes two counts.
        self.run(|handle, _| unsafe {
            sys::cusolverSpXcsrluNnzHost(handle, &mut in_l, &mut in_u, info)
        })?;
        let mut l = Arrays::with_room_for(a.side(), in_l);
        let mut u = Arrays::with_room_for(a.side(), in_u);
        let mut p = vec![0; a.side()];
        let mut q = vec![0; a.side()];
        // SAFETY: each array has the length that was just given for it.
        self.run(|handle, kind| unsafe {
            sys::cusolverSpDcsrluExtractHost(
                handle,
                p.as_mut_ptr(),
                q.as_mut_ptr(),
                kind,
                l.values.as_mut_ptr(),
                l.starts.as_mut_ptr(),
                l.columns.as_mut_ptr(),
                kind,
                u.values.as_mut_ptr(),
                u.starts.as_mut_ptr(),
                u.columns.as_mut_ptr(),
                info,
                workspace.as_mut_ptr().cast(),
            )
        })?;
        let a = Arrays {
            entries,
            starts: a.starts().to_vec(),
            columns: a.columns().to_vec(),
            values: a.values().to_vec(),
        };
        Ok(HostLu { a, l, u, p, q })
    }
}
