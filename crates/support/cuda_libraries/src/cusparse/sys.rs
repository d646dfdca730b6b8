//! cuSPARSE as its header declares it.

use std::ffi::c_void;

use crate::ffi::{cudaStream_t, enums, functions, newtypes};

newtypes! {
    cusparseHandle_t(*mut c_void);
    cusparseMatDescr_t(*mut c_void);
    cusparseSpMatDescr_t(*mut c_void);
    cusparseConstSpMatDescr_t(*mut c_void);
    cusparseDnVecDescr_t(*mut c_void);
    cusparseConstDnVecDescr_t(*mut c_void);
    cusparseSpSVDescr_t(*mut c_void);
    csrilu02Info_t(*mut c_void);
}

enums! {
    pub(crate) enum DataType = cudaDataType {
        F32 = CUDA_R_32F = 0,
        F64 = CUDA_R_64F = 1,
    }

    pub(crate) enum IndexType = cusparseIndexType_t {
        I32 = CUSPARSE_INDEX_32I = 2,
    }

    pub(crate) enum IndexBase = cusparseIndexBase_t {
        Zero = CUSPARSE_INDEX_BASE_ZERO = 0,
    }

    pub(crate) enum Operation = cusparseOperation_t {
        AsStored = CUSPARSE_OPERATION_NON_TRANSPOSE = 0,
    }

    pub(crate) enum ProductAlgorithm = cusparseSpMVAlg_t {
        Default = CUSPARSE_SPMV_ALG_DEFAULT = 0,
    }

    pub(crate) enum SolveAlgorithm = cusparseSpSVAlg_t {
        Default = CUSPARSE_SPSV_ALG_DEFAULT = 0,
    }

    pub(crate) enum Attribute = cusparseSpMatAttribute_t {
        FillMode = CUSPARSE_SPMAT_FILL_MODE = 0,
        DiagonalType = CUSPARSE_SPMAT_DIAG_TYPE = 1,
    }

    pub(crate) enum Policy = cusparseSolvePolicy_t {
        UseLevels = CUSPARSE_SOLVE_POLICY_USE_LEVEL = 1,
    }
}

functions! {
    library Cusparse;
    headers "cusparse.h";
    status cusparseStatus_t {
        CUSPARSE_STATUS_NOT_INITIALIZED = 1,
        CUSPARSE_STATUS_ALLOC_FAILED = 2,
        CUSPARSE_STATUS_INVALID_VALUE = 3,
        CUSPARSE_STATUS_ARCH_MISMATCH = 4,
        CUSPARSE_STATUS_EXECUTION_FAILED = 6,
        CUSPARSE_STATUS_INTERNAL_ERROR = 7,
        CUSPARSE_STATUS_ZERO_PIVOT = 9,
        CUSPARSE_STATUS_NOT_SUPPORTED = 10,
        CUSPARSE_STATUS_INSUFFICIENT_RESOURCES = 11,
    }
    constants {
        CUSPARSE_FILL_MODE_LOWER: i32 = 0,
        CUSPARSE_FILL_MODE_UPPER: i32 = 1,
        CUSPARSE_DIAG_TYPE_NON_UNIT: i32 = 0,
        CUSPARSE_DIAG_TYPE_UNIT: i32 = 1,
    }

    fn cusparseCreate(handle: *mut cusparseHandle_t);
    fn cusparseDestroy(handle: cusparseHandle_t);
    fn cusparseSetStream(handle: cusparseHandle_t, stream: cudaStream_t);

    fn cusparseCreateCsr(
        matrix: *mut cusparseSpMatDescr_t, rows: i64, columns: i64, entries: i64,
        starts: *mut c_void, indices: *mut c_void, values: *mut c_void, start_type: IndexType,
        index_type: IndexType, base: IndexBase, value_type: DataType,
    );
    fn cusparseSpMatSetAttribute(
        matrix: cusparseSpMatDescr_t, attribute: Attribute, value: *mut c_void, bytes: usize,
    );
    fn cusparseDestroySpMat(matrix: cusparseConstSpMatDescr_t);
    fn cusparseCreateDnVec(
        vector: *mut cusparseDnVecDescr_t, len: i64, values: *mut c_void, value_type: DataType,
    );
    fn cusparseDnVecSetValues(vector: cusparseDnVecDescr_t, values: *mut c_void);
    fn cusparseDestroyDnVec(vector: cusparseConstDnVecDescr_t);

    fn cusparseSpMV_bufferSize(
        handle: cusparseHandle_t, op: Operation, alpha: *const c_void, a: cusparseConstSpMatDescr_t,
        x: cusparseConstDnVecDescr_t, beta: *const c_void, y: cusparseDnVecDescr_t,
        precision: DataType, algorithm: ProductAlgorithm, bytes: *mut usize,
    );
    fn cusparseSpMV_preprocess(
        handle: cusparseHandle_t, op: Operation, alpha: *const c_void, a: cusparseConstSpMatDescr_t,
        x: cusparseConstDnVecDescr_t, beta: *const c_void, y: cusparseDnVecDescr_t,
        precision: DataType, algorithm: ProductAlgorithm, workspace: *mut c_void,
    );
    fn cusparseSpMV(
        handle: cusparseHandle_t, op: Operation, alpha: *const c_void, a: cusparseConstSpMatDescr_t,
        x: cusparseConstDnVecDescr_t, beta: *const c_void, y: cusparseDnVecDescr_t,
        precision: DataType, algorithm: ProductAlgorithm, workspace: *mut c_void,
    );

    fn cusparseSpSV_createDescr(plan: *mut cusparseSpSVDescr_t);
    fn cusparseSpSV_destroyDescr(plan: cusparseSpSVDescr_t);
    fn cusparseSpSV_bufferSize(
        handle: cusparseHandle_t, op: Operation, alpha: *const c_void, a: cusparseConstSpMatDescr_t,
        b: cusparseConstDnVecDescr_t, x: cusparseDnVecDescr_t, precision: DataType,
        algorithm: SolveAlgorithm, plan: cusparseSpSVDescr_t, bytes: *mut usize,
    );
    fn cusparseSpSV_analysis(
        handle: cusparseHandle_t, op: Operation, alpha: *const c_void, a: cusparseConstSpMatDescr_t,
        b: cusparseConstDnVecDescr_t, x: cusparseDnVecDescr_t, precision: DataType,
        algorithm: SolveAlgorithm, plan: cusparseSpSVDescr_t, workspace: *mut c_void,
    );
    fn cusparseSpSV_solve(
        handle: cusparseHandle_t, op: Operation, alpha: *const c_void, a: cusparseConstSpMatDescr_t,
        b: cusparseConstDnVecDescr_t, x: cusparseDnVecDescr_t, precision: DataType,
        algorithm: SolveAlgorithm, plan: cusparseSpSVDescr_t,
    );

    fn cusparseCreateMatDescr(kind: *mut cusparseMatDescr_t);
    fn cusparseDestroyMatDescr(kind: cusparseMatDescr_t);
    fn cusparseCreateCsrilu02Info(info: *mut csrilu02Info_t);
    fn cusparseDestroyCsrilu02Info(info: csrilu02Info_t);
    fn cusparseXcsrilu02_zeroPivot(handle: cusparseHandle_t, info: csrilu02Info_t, row: *mut i32);
    fn cusparseScsrilu02_bufferSize(
        handle: cusparseHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t, values: *mut f32,
        starts: *const i32, columns: *const i32, info: csrilu02Info_t, bytes: *mut i32,
    );
    fn cusparseDcsrilu02_bufferSize(
        handle: cusparseHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t, values: *mut f64,
        starts: *const i32, columns: *const i32, info: csrilu02Info_t, bytes: *mut i32,
    );
    fn cusparseScsrilu02_analysis(
        handle: cusparseHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f32, starts: *const i32, columns: *const i32, info: csrilu02Info_t,
        policy: Policy, workspace: *mut c_void,
    );
    fn cusparseDcsrilu02_analysis(
        handle: cusparseHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t,
        values: *const f64, starts: *const i32, columns: *const i32, info: csrilu02Info_t,
        policy: Policy, workspace: *mut c_void,
    );
    fn cusparseScsrilu02(
        handle: cusparseHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t, values: *mut f32,
        starts: *const i32, columns: *const i32, info: csrilu02Info_t, policy: Policy,
        workspace: *mut c_void,
    );
    fn cusparseDcsrilu02(
        handle: cusparseHandle_t, n: i32, entries: i32, kind: cusparseMatDescr_t, values: *mut f64,
        starts: *const i32, columns: *const i32, info: csrilu02Info_t, policy: Policy,
        workspace: *mut c_void,
    );
}
