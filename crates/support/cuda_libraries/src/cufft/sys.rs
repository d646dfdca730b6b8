//! cuFFT as its headers declare it.

use std::ffi::c_void;

use crate::ffi::{LongLong, cudaStream_t, enums, functions, newtypes, structs};

newtypes! {
    cufftHandle(i32);
    libFormat(i32);
    Char(u8) = "char";
}

enums! {
    pub(crate) enum Kind = cufftType {
        ComplexF32 = CUFFT_C2C = 0x29,
        ComplexF64 = CUFFT_Z2Z = 0x69,
        FromRealF32 = CUFFT_R2C = 0x2a,
        FromRealF64 = CUFFT_D2Z = 0x6a,
        ToRealF32 = CUFFT_C2R = 0x2c,
        ToRealF64 = CUFFT_Z2D = 0x6c,
    }

    pub(crate) enum DataType = cudaDataType {
        ComplexF32 = CUDA_C_32F = 4,
        ComplexF64 = CUDA_C_64F = 5,
    }

    pub(crate) enum CallbackKind = cufftXtCallbackType {
        LoadF32 = CUFFT_CB_LD_COMPLEX = 0,
        LoadF64 = CUFFT_CB_LD_COMPLEX_DOUBLE = 1,
    }

    pub(crate) enum Layout = cufftXtSubFormat {
        InOrder = CUFFT_XT_FORMAT_INPLACE = 2,
    }

    pub(crate) enum Route = cufftXtCopyType {
        Upload = CUFFT_COPY_HOST_TO_DEVICE = 0,
        Download = CUFFT_COPY_DEVICE_TO_HOST = 1,
        AmongGpus = CUFFT_COPY_DEVICE_TO_DEVICE = 2,
    }
}

structs! {
    struct cudaXtDesc {
        version: i32,
        nGPUs: i32,
        GPUs: [i32; 64],
        data: [*mut c_void; 64],
        size: [usize; 64],
        cudaXtState: *mut c_void,
    }

    struct cudaLibXtDesc {
        version: i32,
        descriptor: *mut cudaXtDesc,
        library: libFormat,
        subFormat: i32,
        libDescriptor: *mut c_void,
    }
}

functions! {
    library Cufft;
    headers "cufftXt.h";
    status cufftResult {
        CUFFT_INVALID_PLAN = 1,
        CUFFT_ALLOC_FAILED = 2,
        CUFFT_INVALID_TYPE = 3,
        CUFFT_INVALID_VALUE = 4,
        CUFFT_INTERNAL_ERROR = 5,
        CUFFT_EXEC_FAILED = 6,
        CUFFT_SETUP_FAILED = 7,
        CUFFT_INVALID_SIZE = 8,
        CUFFT_UNALIGNED_DATA = 9,
        CUFFT_INVALID_DEVICE = 11,
        CUFFT_NO_WORKSPACE = 13,
        CUFFT_NOT_IMPLEMENTED = 14,
        CUFFT_NOT_SUPPORTED = 16,
    }

    fn cufftCreate(plan: *mut cufftHandle);
    fn cufftDestroy(plan: cufftHandle);
    fn cufftSetStream(plan: cufftHandle, stream: cudaStream_t);
    fn cufftSetAutoAllocation(plan: cufftHandle, allocates: i32);
    fn cufftSetWorkArea(plan: cufftHandle, area: *mut c_void);

    fn cufftMakePlan1d(plan: cufftHandle, len: i32, kind: Kind, batch: i32, bytes: *mut usize);
    fn cufftMakePlan2d(plan: cufftHandle, rows: i32, columns: i32, kind: Kind, bytes: *mut usize);
    fn cufftMakePlan3d(
        plan: cufftHandle, planes: i32, rows: i32, columns: i32, kind: Kind, bytes: *mut usize,
    );
    fn cufftXtMakePlanMany(
        plan: cufftHandle, rank: i32, shape: *mut LongLong,
        input_shape: *mut LongLong, input_stride: LongLong, input_distance: LongLong, input: DataType,
        output_shape: *mut LongLong, output_stride: LongLong, output_distance: LongLong, output: DataType,
        batch: LongLong, bytes: *mut usize, arithmetic: DataType,
    );
    fn cufftXtSetJITCallback(
        plan: cufftHandle, name: *const Char, code: *const c_void, bytes: usize, kind: CallbackKind,
        info: *mut *mut c_void,
    );
    fn cufftXtExec(plan: cufftHandle, input: *mut c_void, output: *mut c_void, direction: i32);

    fn cufftXtSetGPUs(plan: cufftHandle, count: i32, devices: *mut i32);
    fn cufftXtMalloc(plan: cufftHandle, array: *mut *mut cudaLibXtDesc, layout: Layout);
    fn cufftXtFree(array: *mut cudaLibXtDesc);
    fn cufftXtMemcpy(plan: cufftHandle, to: *mut c_void, from: *mut c_void, route: Route);
    fn cufftXtExecDescriptor(
        plan: cufftHandle, input: *mut cudaLibXtDesc, output: *mut cudaLibXtDesc, direction: i32,
    );
}
