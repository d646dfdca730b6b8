//! cuSOLVER as its headers declare it.

use std::ffi::c_void;

use crate::cublas::sys::{Operation, Side, Triangle};
use crate::cusparse::sys::cusparseMatDescr_t;
use crate::ffi::{cudaStream_t, enums, functions, newtypes};

newtypes! {
    cusolverDnHandle_t(*mut c_void);
    cusolverSpHandle_t(*mut c_void);
    cusolverRfHandle_t(*mut c_void);
    csrcholInfoHost_t(*mut c_void);
    csrcholInfo_t(*mut c_void);
    csrqrInfoHost_t(*mut c_void);
    csrqrInfo_t(*mut c_void);
    csrluInfoHost_t(*mut c_void);
}

enums! {
    pub(crate) enum Format = cusolverRfMatrixFormat_t {
        Csr = CUSOLVERRF_MATRIX_FORMAT_CSR = 0,
    }

    pub(crate) enum UnitDiagonal = cusolverRfUnitDiagonal_t {
        AssumedInL = CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L = 2,
    }

    pub(crate) enum FastReset = cusolverRfResetValuesFastMode_t {
        On = CUSOLVERRF_RESET_VALUES_FAST_MODE_ON = 1,
    }
}

functions! {
    library Cusolver;
    headers "cusolverDn.h", "cusolverSp.h", "cusolverSp_LOWLEVEL_PREVIEW.h", "cusolverRf.h";
    status cusolverStatus_t {
        CUSOLVER_STATUS_NOT_INITIALIZED = 1,
        CUSOLVER_STATUS_ALLOC_FAILED = 2,
        CUSOLVER_STATUS_INVALID_VALUE = 3,
        CUSOLVER_STATUS_ARCH_MISMATCH = 4,
        CUSOLVER_STATUS_EXECUTION_FAILED = 6,
        CUSOLVER_STATUS_INTERNAL_ERROR = 7,
        CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED = 8,
        CUSOLVER_STATUS_NOT_SUPPORTED = 9,
        CUSOLVER_STATUS_ZERO_PIVOT = 10,
    }

    fn cusolverDnCreate(handle: *mut cusolverDnHandle_t);
    fn cusolverDnDestroy(handle: cusolverDnHandle_t);
    fn cusolverDnSetStream(handle: cusolverDnHandle_t, stream: cudaStream_t);
    fn cusolverDnDpotrf_bufferSize(
        handle: cusolverDnHandle_t, triangle: Triangle, n: i32, a: *mut f64, lda: i32,
        len: *mut i32,
    );
    fn cusolverDnDpotrf(
        handle: cusolverDnHandle_t, triangle: Triangle, n: i32, a: *mut f64, lda: i32,
        workspace: *mut f64, len: i32, info: *mut i32,
    );
    fn cusolverDnDpotrs(
        handle: cusolverDnHandle_t, triangle: Triangle, n: i32, count: i32, a: *const f64, lda: i32,
        b: *mut f64, ldb: i32, info: *mut i32,
    );
    fn cusolverDnDgetrf_bufferSize(
        handle: cusolverDnHandle_t, m: i32, n: i32, a: *mut f64, lda: i32, len: *mut i32,
    );
    fn cusolverDnDgetrf(
        handle: cusolverDnHandle_t, m: i32, n: i32, a: *mut f64, lda: i32, workspace: *mut f64,
        pivots: *mut i32, info: *mut i32,
    );
    fn cusolverDnDgetrs(
        handle: cusolverDnHandle_t, op: Operation, n: i32, count: i32, a: *const f64, lda: i32,
        pivots: *const i32, b: *mut f64, ldb: i32, info: *mut i32,
    );
    fn cusolverDnDgeqrf_bufferSize(
        handle: cusolverDnHandle_t, m: i32, n: i32, a: *mut f64, lda: i32, len: *mut i32,
    );
    fn cusolverDnDgeqrf(
        handle: cusolverDnHandle_t, m: i32, n: i32, a: *mut f64, lda: i32, tau: *mut f64,
        workspace: *mut f64, len: i32, info: *mut i32,
    );
    fn cusolverDnDormqr_bufferSize(
        handle: cusolverDnHandle_t, side: Side, op: Operation, m: i32, n: i32, k: i32,
        a: *const f64, lda: i32, tau: *const f64, c: *const f64, ldc: i32, len: *mut i32,
    );
    fn cusolverDnDormqr(
        handle: cusolverDnHandle_t, side: Side, op: Operation, m: i32, n: i32, k: i32,
        a: *const f64, lda: i32, tau: *const f64, c: *mut f64, ldc: i32, workspace: *mut f64,
        len: i32, info: *mut i32,
    );

    fn cusolverSpCreate(handle: *mut cusolverSpHandle_t);
    fn cusolverSpDestroy(handle: cusolverSpHandle_t);
    fn cusolverSpSetStream(handle: cusolverSpHandle_t, stream: cudaStream_t);
    fn cusolverSpXcsrsymrcmHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        starts: *const i32, columns: *const i32, order: *mut i32,
    );
    fn cusolverSpXcsrsymamdHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        starts: *const i32, columns: *const i32, order: *mut i32,
    );
    fn cusolverSpXcsrmetisndHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        starts: *const i32, columns: *const i32, options: *const i64, order: *mut i32,
    );
    fn cusolverSpDcsrlsvcholHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, b: *const f64, tolerance: f64,
        reorder: i32, x: *mut f64, singularity: *mut i32,
    );
    fn cusolverSpDcsrlsvchol(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, b: *const f64, tolerance: f64,
        reorder: i32, x: *mut f64, singularity: *mut i32,
    );
    fn cusolverSpDcsrlsvqrHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, b: *const f64, tolerance: f64,
        reorder: i32, x: *mut f64, singularity: *mut i32,
    );
    fn cusolverSpDcsrlsvqr(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, b: *const f64, tolerance: f64,
        reorder: i32, x: *mut f64, singularity: *mut i32,
    );
    fn cusolverSpDcsrlsvluHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, b: *const f64, tolerance: f64,
        reorder: i32, x: *mut f64, singularity: *mut i32,
    );

    fn cusolverSpCreateCsrcholInfoHost(info: *mut csrcholInfoHost_t);
    fn cusolverSpDestroyCsrcholInfoHost(info: csrcholInfoHost_t);
    fn cusolverSpXcsrcholAnalysisHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        starts: *const i32, columns: *const i32, info: csrcholInfoHost_t,
    );
    fn cusolverSpDcsrcholBufferInfoHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, info: csrcholInfoHost_t,
        factor_bytes: *mut usize, workspace_bytes: *mut usize,
    );
    fn cusolverSpDcsrcholFactorHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, info: csrcholInfoHost_t,
        workspace: *mut c_void,
    );
    fn cusolverSpDcsrcholZeroPivotHost(
        handle: cusolverSpHandle_t, info: csrcholInfoHost_t, tolerance: f64, position: *mut i32,
    );
    fn cusolverSpDcsrcholSolveHost(
        handle: cusolverSpHandle_t, n: i32, b: *const f64, x: *mut f64, info: csrcholInfoHost_t,
        workspace: *mut c_void,
    );

    fn cusolverSpCreateCsrcholInfo(info: *mut csrcholInfo_t);
    fn cusolverSpDestroyCsrcholInfo(info: csrcholInfo_t);
    fn cusolverSpXcsrcholAnalysis(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        starts: *const i32, columns: *const i32, info: csrcholInfo_t,
    );
    fn cusolverSpDcsrcholBufferInfo(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, info: csrcholInfo_t,
        factor_bytes: *mut usize, workspace_bytes: *mut usize,
    );
    fn cusolverSpDcsrcholFactor(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, info: csrcholInfo_t,
        workspace: *mut c_void,
    );
    fn cusolverSpDcsrcholZeroPivot(
        handle: cusolverSpHandle_t, info: csrcholInfo_t, tolerance: f64, position: *mut i32,
    );
    fn cusolverSpDcsrcholSolve(
        handle: cusolverSpHandle_t, n: i32, b: *const f64, x: *mut f64, info: csrcholInfo_t,
        workspace: *mut c_void,
    );

    fn cusolverSpCreateCsrqrInfoHost(info: *mut csrqrInfoHost_t);
    fn cusolverSpDestroyCsrqrInfoHost(info: csrqrInfoHost_t);
    fn cusolverSpXcsrqrAnalysisHost(
        handle: cusolverSpHandle_t, m: i32, n: i32, entries: i32, kind: cusparseMatDescr_t,
        starts: *const i32, columns: *const i32, info: csrqrInfoHost_t,
    );
    fn cusolverSpDcsrqrBufferInfoHost(
        handle: cusolverSpHandle_t, m: i32, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, info: csrqrInfoHost_t,
        factor_bytes: *mut usize, workspace_bytes: *mut usize,
    );
    fn cusolverSpDcsrqrSetupHost(
        handle: cusolverSpHandle_t, m: i32, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, shift: f64,
        info: csrqrInfoHost_t,
    );
    fn cusolverSpDcsrqrFactorHost(
        handle: cusolverSpHandle_t, m: i32, n: i32, entries: i32, b: *mut f64, x: *mut f64,
        info: csrqrInfoHost_t, workspace: *mut c_void,
    );
    fn cusolverSpDcsrqrZeroPivotHost(
        handle: cusolverSpHandle_t, info: csrqrInfoHost_t, tolerance: f64, position: *mut i32,
    );
    fn cusolverSpDcsrqrSolveHost(
        handle: cusolverSpHandle_t, m: i32, n: i32, b: *mut f64, x: *mut f64, info: csrqrInfoHost_t,
        workspace: *mut c_void,
    );

    fn cusolverSpCreateCsrqrInfo(info: *mut csrqrInfo_t);
    fn cusolverSpDestroyCsrqrInfo(info: csrqrInfo_t);
    fn cusolverSpXcsrqrAnalysis(
        handle: cusolverSpHandle_t, m: i32, n: i32, entries: i32, kind: cusparseMatDescr_t,
        starts: *const i32, columns: *const i32, info: csrqrInfo_t,
    );
    fn cusolverSpDcsrqrBufferInfo(
        handle: cusolverSpHandle_t, m: i32, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, info: csrqrInfo_t,
        factor_bytes: *mut usize, workspace_bytes: *mut usize,
    );
    fn cusolverSpDcsrqrSetup(
        handle: cusolverSpHandle_t, m: i32, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, shift: f64, info: csrqrInfo_t,
    );
    fn cusolverSpDcsrqrFactor(
        handle: cusolverSpHandle_t, m: i32, n: i32, entries: i32, b: *mut f64, x: *mut f64,
        info: csrqrInfo_t, workspace: *mut c_void,
    );
    fn cusolverSpDcsrqrZeroPivot(
        handle: cusolverSpHandle_t, info: csrqrInfo_t, tolerance: f64, position: *mut i32,
    );
    fn cusolverSpDcsrqrSolve(
        handle: cusolverSpHandle_t, m: i32, n: i32, b: *mut f64, x: *mut f64, info: csrqrInfo_t,
        workspace: *mut c_void,
    );

    fn cusolverSpCreateCsrluInfoHost(info: *mut csrluInfoHost_t);
    fn cusolverSpDestroyCsrluInfoHost(info: csrluInfoHost_t);
    fn cusolverSpXcsrluAnalysisHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        starts: *const i32, columns: *const i32, info: csrluInfoHost_t,
    );
    fn cusolverSpDcsrluBufferInfoHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, info: csrluInfoHost_t,
        factor_bytes: *mut usize, workspace_bytes: *mut usize,
    );
    fn cusolverSpDcsrluFactorHost(
        handle: cusolverSpHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, info: csrluInfoHost_t,
        pivot_threshold: f64, workspace: *mut c_void,
    );
    fn cusolverSpDcsrluZeroPivotHost(
        handle: cusolverSpHandle_t, info: csrluInfoHost_t, tolerance: f64, position: *mut i32,
    );
    fn cusolverSpXcsrluNnzHost(
        handle: cusolverSpHandle_t, in_l: *mut i32, in_u: *mut i32, info: csrluInfoHost_t,
    );
    fn cusolverSpDcsrluExtractHost(
        handle: cusolverSpHandle_t, p: *mut i32, q: *mut i32, l_kind: cusparseMatDescr_t,
        l_values: *mut f64, l_starts: *mut i32, l_columns: *mut i32, u_kind: cusparseMatDescr_t,
        u_values: *mut f64, u_starts: *mut i32, u_columns: *mut i32, info: csrluInfoHost_t,
        workspace: *mut c_void,
    );

    fn cusolverRfCreate(handle: *mut cusolverRfHandle_t);
    fn cusolverRfDestroy(handle: cusolverRfHandle_t);
    fn cusolverRfSetMatrixFormat(
        handle: cusolverRfHandle_t, format: Format, diagonal: UnitDiagonal,
    );
    fn cusolverRfSetResetValuesFastMode(handle: cusolverRfHandle_t, mode: FastReset);
    fn cusolverRfSetupHost(
        n: i32, in_a: i32, a_starts: *mut i32, a_columns: *mut i32, a_values: *mut f64, in_l: i32,
        l_starts: *mut i32, l_columns: *mut i32, l_values: *mut f64, in_u: i32, u_starts: *mut i32,
        u_columns: *mut i32, u_values: *mut f64, p: *mut i32, q: *mut i32,
        handle: cusolverRfHandle_t,
    );
    fn cusolverRfAnalyze(handle: cusolverRfHandle_t);
    fn cusolverRfResetValues(
        n: i32, entries: i32, starts: *mut i32, columns: *mut i32, values: *mut f64, p: *mut i32,
        q: *mut i32, handle: cusolverRfHandle_t,
    );
    fn cusolverRfRefactor(handle: cusolverRfHandle_t);
    fn cusolverRfSolve(
        handle: cusolverRfHandle_t, p: *mut i32, q: *mut i32, count: i32, workspace: *mut f64,
        ldt: i32, b: *mut f64, ldb: i32,
    );
}
