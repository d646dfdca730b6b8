//! Sparse Cholesky and QR, step by step, so that one factorisation serves many right-hand sides.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;

use simt::ViewMut;
use simt_host::foreign::Call;
use simt_host::{Arg, Result};

use super::sparse::no_lu;
use super::sys::{self, cusolverSpHandle_t};
use super::{Method, SparseSolver, require_length};
use crate::Csr;
use crate::csr::RawCsr;
use crate::cusparse::DeviceCsr;
use crate::handle::Owned;
use crate::workspace::Workspace;

/// The pattern that the factors of a matrix will have. `M` is that matrix's type, and says whether the
/// host or the GPU does the work.
pub struct Analysis<'a, M> {
    solver: &'a SparseSolver<'a>,
    method: Method,
    info: Info,
    a: RawCsr<f64>,
    matrix: PhantomData<&'a M>,
    factor_bytes: usize,
    workspace_bytes: usize,
}

/// The factors of a matrix, none of whose pivots is zero.
pub struct Factors<'a, M> {
    analysis: Analysis<'a, M>,
    workspace: Memory,
}

/// What cuSOLVER keeps between the steps. Each kind has its own functions.
enum Info {
    HostCholesky(Owned<sys::csrcholInfoHost_t>),
    Cholesky(Owned<sys::csrcholInfo_t>),
    HostQr(Owned<sys::csrqrInfoHost_t>),
    Qr(Owned<sys::csrqrInfo_t>),
}

enum Memory {
    /// In elements that are aligned for any number.
    Host(Vec<u128>),
    Device(Workspace),
}

impl SparseSolver<'_> {
    /// Works out where the factors of `a` have entries, for a factorisation on the host.
    pub fn analyse_on_host<'a>(
        &'a self,
        method: Method,
        a: &'a Csr<f64>,
    ) -> Result<Analysis<'a, Csr<f64>>> {
        // SAFETY: in each pair, the one function writes the object and the other destroys it.
        let info = unsafe {
            match method {
                Method::Cholesky => Info::HostCholesky(Owned::new(
                    |new| sys::cusolverSpCreateCsrcholInfoHost(new),
                    sys::cusolverSpDestroyCsrcholInfoHost,
                )?),
                Method::Qr => Info::HostQr(Owned::new(
                    |new| sys::cusolverSpCreateCsrqrInfoHost(new),
                    sys::cusolverSpDestroyCsrqrInfoHost,
                )?),
                Method::Lu => return Err(no_lu()),
            }
        };
        Analysis::new(self, method, info, a.raw())
    }

    /// The same, for a factorisation on the GPU.
    pub fn analyse<'a>(
        &'a self,
        method: Method,
        a: &'a DeviceCsr<f64>,
    ) -> Result<Analysis<'a, DeviceCsr<f64>>> {
        // SAFETY: in each pair, the one function writes the object and the other destroys it.
        let info = unsafe {
            match method {
                Method::Cholesky => Info::Cholesky(Owned::new(
                    |new| sys::cusolverSpCreateCsrcholInfo(new),
                    sys::cusolverSpDestroyCsrcholInfo,
                )?),
                Method::Qr => Info::Qr(Owned::new(
                    |new| sys::cusolverSpCreateCsrqrInfo(new),
                    sys::cusolverSpDestroyCsrqrInfo,
                )?),
                Method::Lu => return Err(no_lu()),
            }
        };
        Analysis::new(self, method, info, a.raw)
    }
}

impl<'a, M> Analysis<'a, M> {
    /// `a` is on the side that `info` is for.
    fn new(solver: &'a SparseSolver, method: Method, info: Info, a: RawCsr<f64>) -> Result<Self> {
        let RawCsr { side: n, entries, starts, columns, values } = a;
        let mut factor_bytes = 0;
        let mut workspace_bytes = 0;
        // SAFETY: the matrix is valid, and in the memory that these functions read.
        solver.run(|handle, kind| unsafe {
            macro_rules! steps {
                ($info:ident, $analysis:ident, $sizes:ident, $($size:ident),+) => {{
                    sys::$analysis(handle, $($size,)+ entries, kind, starts, columns, $info.raw())?;
                    sys::$sizes(
                        handle, $($size,)+ entries, kind, values, starts, columns, $info.raw(),
                        &mut factor_bytes, &mut workspace_bytes,
                    )
                }};
            }
            match &info {
                Info::HostCholesky(info) => steps!(
                    info,
                    cusolverSpXcsrcholAnalysisHost,
                    cusolverSpDcsrcholBufferInfoHost,
                    n
                ),
                Info::Cholesky(info) => {
                    steps!(info, cusolverSpXcsrcholAnalysis, cusolverSpDcsrcholBufferInfo, n)
                }
                Info::HostQr(info) => {
                    steps!(info, cusolverSpXcsrqrAnalysisHost, cusolverSpDcsrqrBufferInfoHost, n, n)
                }
                Info::Qr(info) => {
                    steps!(info, cusolverSpXcsrqrAnalysis, cusolverSpDcsrqrBufferInfo, n, n)
                }
            }
        })?;
        Ok(Self { solver, method, info, a, matrix: PhantomData, factor_bytes, workspace_bytes })
    }

    /// The memory that the factors will take.
    pub fn factor_bytes(&self) -> usize {
        self.factor_bytes
    }

    /// Computes the factors, and fails if a pivot is no larger than `tolerance`.
    pub fn factor(self, tolerance: f64) -> Result<Factors<'a, M>> {
        let bytes = self.workspace_bytes;
        let mut workspace = match self.info {
            Info::HostCholesky(_) | Info::HostQr(_) => Memory::Host(vec![0; bytes / 16 + 1]),
            Info::Cholesky(_) | Info::Qr(_) => Memory::Device(Workspace::new(bytes)?),
        };
        let work = workspace.start();
        let RawCsr { side: n, entries, starts, columns, values } = self.a;
        let mut pivot = -1;
        // SAFETY: the matrix is the one that was analysed, and the workspace is as that asked.
        self.solver.run(|handle, kind| unsafe {
            macro_rules! cholesky {
                ($info:ident, $factor:ident, $zero_pivot:ident) => {{
                    sys::$factor(
                        handle,
                        n,
                        entries,
                        kind,
                        values,
                        starts,
                        columns,
                        $info.raw(),
                        work,
                    )?;
                    sys::$zero_pivot(handle, $info.raw(), tolerance, &mut pivot)
                }};
            }
            macro_rules! qr {
                ($info:ident, $setup:ident, $factor:ident, $zero_pivot:ident) => {{
                    let no_shift = 0.0;
                    let no_vector = ptr::null_mut();
                    sys::$setup(
                        handle,
                        n,
                        n,
                        entries,
                        kind,
                        values,
                        starts,
                        columns,
                        no_shift,
                        $info.raw(),
                    )?;
                    sys::$factor(handle, n, n, entries, no_vector, no_vector, $info.raw(), work)?;
                    sys::$zero_pivot(handle, $info.raw(), tolerance, &mut pivot)
                }};
            }
            match &self.info {
                Info::HostCholesky(info) => {
                    cholesky!(info, cusolverSpDcsrcholFactorHost, cusolverSpDcsrcholZeroPivotHost)
                }
                Info::Cholesky(info) => {
                    cholesky!(info, cusolverSpDcsrcholFactor, cusolverSpDcsrcholZeroPivot)
                }
                Info::HostQr(info) => qr!(
                    info,
                    cusolverSpDcsrqrSetupHost,
                    cusolverSpDcsrqrFactorHost,
                    cusolverSpDcsrqrZeroPivotHost
                ),
                Info::Qr(info) => qr!(
                    info,
                    cusolverSpDcsrqrSetup,
                    cusolverSpDcsrqrFactor,
                    cusolverSpDcsrqrZeroPivot
                ),
            }
        })?;
        self.method.judge(pivot)?;
        Ok(Factors { analysis: self, workspace })
    }
}

impl Factors<'_, Csr<f64>> {
    /// Solves `A x = b`.
    pub fn solve(&mut self, b: &[f64]) -> Result<Vec<f64>> {
        let mut b = b.to_vec();
        let mut x = vec![f64::NAN; b.len()];
        let solver = self.analysis.solver;
        // SAFETY: these factors are the host's, and so are the vectors.
        solver.run(|handle, _| unsafe { self.substitute(handle, &mut b[..], &mut x[..]) })?;
        Ok(x)
    }
}

impl Factors<'_, DeviceCsr<f64>> {
    /// Solves `A x = b`. QR overwrites `b` on the way.
    pub fn solve(&mut self, b: impl Arg<ViewMut<f64>>, x: impl Arg<ViewMut<f64>>) -> Result<()> {
        let solver = self.analysis.solver;
        simt_host::scope(|scope| {
            let mut call = Call::new(scope, "cuSOLVER's sparse solve");
            let b = call.writes(b);
            let x = call.writes(x);
            // SAFETY: these factors are the device's, and so are the vectors, which the scope holds.
            solver.queue(call, |handle, _| unsafe { self.substitute(handle, b, x) })
        })
    }
}

impl<M> Factors<'_, M> {
    /// # Safety
    ///
    /// The vectors are on the same side as the factors, and outlive the work.
    unsafe fn substitute(
        &mut self,
        handle: cusolverSpHandle_t,
        b: *mut [f64],
        x: *mut [f64],
    ) -> Result<()> {
        let n = self.analysis.a.side;
        require_length("b", b.len(), n)?;
        require_length("x", x.len(), n)?;
        let [b, x] = [b, x].map(<*mut [f64]>::cast::<f64>);
        let work = self.workspace.start();
        // SAFETY: the caller's promise, and both vectors fit the matrix.
        unsafe {
            match &self.analysis.info {
                Info::HostCholesky(info) => {
                    sys::cusolverSpDcsrcholSolveHost(handle, n, b, x, info.raw(), work)
                }
                Info::Cholesky(info) => {
                    sys::cusolverSpDcsrcholSolve(handle, n, b, x, info.raw(), work)
                }
                Info::HostQr(info) => {
                    sys::cusolverSpDcsrqrSolveHost(handle, n, n, b, x, info.raw(), work)
                }
                Info::Qr(info) => sys::cusolverSpDcsrqrSolve(handle, n, n, b, x, info.raw(), work),
            }
        }
    }
}

impl Memory {
    fn start(&mut self) -> *mut c_void {
        match self {
            Self::Host(elements) => elements.as_mut_ptr().cast(),
            Self::Device(workspace) => workspace.start(),
        }
    }
}
