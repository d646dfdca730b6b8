//! cuBLAS as its headers declare it.

use std::ffi::c_void;

use crate::ffi::{cudaStream_t, enums, functions, newtypes};

newtypes! {
    cublasHandle_t(*mut c_void);
    cublasXtHandle_t(*mut c_void);
}

enums! {
    pub(crate) enum Operation = cublasOperation_t {
        AsStored = CUBLAS_OP_N = 0,
        Transposed = CUBLAS_OP_T = 1,
    }

    pub(crate) enum PointerMode = cublasPointerMode_t {
        Host = CUBLAS_POINTER_MODE_HOST = 0,
        Device = CUBLAS_POINTER_MODE_DEVICE = 1,
    }

    pub(crate) enum Side = cublasSideMode_t {
        Left = CUBLAS_SIDE_LEFT = 0,
    }

    pub(crate) enum Diagonal = cublasDiagType_t {
        Stored = CUBLAS_DIAG_NON_UNIT = 0,
    }

    /// The half of a square matrix that is read, with the diagonal.
    pub enum Triangle = cublasFillMode_t {
        /// On and below the diagonal.
        Lower = CUBLAS_FILL_MODE_LOWER = 0,
        /// On and above it.
        Upper = CUBLAS_FILL_MODE_UPPER = 1,
    }
}

functions! {
    library Cublas;
    headers "cublas_v2.h", "cublasXt.h";
    status cublasStatus_t {
        CUBLAS_STATUS_NOT_INITIALIZED = 1,
        CUBLAS_STATUS_ALLOC_FAILED = 3,
        CUBLAS_STATUS_INVALID_VALUE = 7,
        CUBLAS_STATUS_ARCH_MISMATCH = 8,
        CUBLAS_STATUS_MAPPING_ERROR = 11,
        CUBLAS_STATUS_EXECUTION_FAILED = 13,
        CUBLAS_STATUS_INTERNAL_ERROR = 14,
        CUBLAS_STATUS_NOT_SUPPORTED = 15,
    }

    fn cublasCreate_v2(handle: *mut cublasHandle_t);
    fn cublasDestroy_v2(handle: cublasHandle_t);
    fn cublasSetStream_v2(handle: cublasHandle_t, stream: cudaStream_t);
    fn cublasSetPointerMode_v2(handle: cublasHandle_t, mode: PointerMode);

    fn cublasXtCreate(handle: *mut cublasXtHandle_t);
    fn cublasXtDestroy(handle: cublasXtHandle_t);
    fn cublasXtDeviceSelect(handle: cublasXtHandle_t, count: i32, devices: *mut i32);
    fn cublasXtSetBlockDim(handle: cublasXtHandle_t, side: i32);

    fn cublasSdot_v2(
        handle: cublasHandle_t, n: i32, x: *const f32, incx: i32, y: *const f32, incy: i32,
        result: *mut f32,
    );
    fn cublasDdot_v2(
        handle: cublasHandle_t, n: i32, x: *const f64, incx: i32, y: *const f64, incy: i32,
        result: *mut f64,
    );
    fn cublasSscal_v2(handle: cublasHandle_t, n: i32, alpha: *const f32, x: *mut f32, incx: i32);
    fn cublasDscal_v2(handle: cublasHandle_t, n: i32, alpha: *const f64, x: *mut f64, incx: i32);
    fn cublasSaxpy_v2(
        handle: cublasHandle_t, n: i32, alpha: *const f32, x: *const f32, incx: i32, y: *mut f32,
        incy: i32,
    );
    fn cublasDaxpy_v2(
        handle: cublasHandle_t, n: i32, alpha: *const f64, x: *const f64, incx: i32, y: *mut f64,
        incy: i32,
    );
    fn cublasScopy_v2(
        handle: cublasHandle_t, n: i32, x: *const f32, incx: i32, y: *mut f32, incy: i32,
    );
    fn cublasDcopy_v2(
        handle: cublasHandle_t, n: i32, x: *const f64, incx: i32, y: *mut f64, incy: i32,
    );
    fn cublasSgemv_v2(
        handle: cublasHandle_t, op: Operation, m: i32, n: i32, alpha: *const f32, a: *const f32,
        lda: i32, x: *const f32, incx: i32, beta: *const f32, y: *mut f32, incy: i32,
    );
    fn cublasDgemv_v2(
        handle: cublasHandle_t, op: Operation, m: i32, n: i32, alpha: *const f64, a: *const f64,
        lda: i32, x: *const f64, incx: i32, beta: *const f64, y: *mut f64, incy: i32,
    );
    fn cublasSgemm_v2(
        handle: cublasHandle_t, op_a: Operation, op_b: Operation, m: i32, n: i32, k: i32,
        alpha: *const f32, a: *const f32, lda: i32, b: *const f32, ldb: i32, beta: *const f32,
        c: *mut f32, ldc: i32,
    );
    fn cublasDgemm_v2(
        handle: cublasHandle_t, op_a: Operation, op_b: Operation, m: i32, n: i32, k: i32,
        alpha: *const f64, a: *const f64, lda: i32, b: *const f64, ldb: i32, beta: *const f64,
        c: *mut f64, ldc: i32,
    );
    fn cublasStrsm_v2(
        handle: cublasHandle_t, side: Side, triangle: Triangle, op: Operation, diagonal: Diagonal,
        m: i32, n: i32, alpha: *const f32, a: *const f32, lda: i32, b: *mut f32, ldb: i32,
    );
    fn cublasDtrsm_v2(
        handle: cublasHandle_t, side: Side, triangle: Triangle, op: Operation, diagonal: Diagonal,
        m: i32, n: i32, alpha: *const f64, a: *const f64, lda: i32, b: *mut f64, ldb: i32,
    );
    fn cublasSgemmBatched(
        handle: cublasHandle_t, op_a: Operation, op_b: Operation, m: i32, n: i32, k: i32,
        alpha: *const f32, a: *const *const f32, lda: i32, b: *const *const f32, ldb: i32,
        beta: *const f32, c: *const *mut f32, ldc: i32, count: i32,
    );
    fn cublasDgemmBatched(
        handle: cublasHandle_t, op_a: Operation, op_b: Operation, m: i32, n: i32, k: i32,
        alpha: *const f64, a: *const *const f64, lda: i32, b: *const *const f64, ldb: i32,
        beta: *const f64, c: *const *mut f64, ldc: i32, count: i32,
    );
    fn cublasSgetrfBatched(
        handle: cublasHandle_t, n: i32, a: *const *mut f32, lda: i32, pivots: *mut i32,
        info: *mut i32, count: i32,
    );
    fn cublasDgetrfBatched(
        handle: cublasHandle_t, n: i32, a: *const *mut f64, lda: i32, pivots: *mut i32,
        info: *mut i32, count: i32,
    );
    fn cublasXtSgemm(
        handle: cublasXtHandle_t, op_a: Operation, op_b: Operation, m: usize, n: usize, k: usize,
        alpha: *const f32, a: *const f32, lda: usize, b: *const f32, ldb: usize, beta: *const f32,
        c: *mut f32, ldc: usize,
    );
    fn cublasXtDgemm(
        handle: cublasXtHandle_t, op_a: Operation, op_b: Operation, m: usize, n: usize, k: usize,
        alpha: *const f64, a: *const f64, lda: usize, b: *const f64, ldb: usize, beta: *const f64,
        c: *mut f64, ldc: usize,
    );
}
