//! nvJPEG's functions and types, as its header has them.

use std::ffi::c_void;

use crate::ffi::{cudaStream_t, enums, functions, newtypes, structs};

newtypes! {
    nvjpegHandle_t(*mut c_void);
    nvjpegJpegState_t(*mut c_void);
    nvjpegJpegDecoder_t(*mut c_void);
    nvjpegJpegStream_t(*mut c_void);
    nvjpegDecodeParams_t(*mut c_void);
    nvjpegBufferPinned_t(*mut c_void);
    nvjpegBufferDevice_t(*mut c_void);
    nvjpegEncoderState_t(*mut c_void);
    nvjpegEncoderParams_t(*mut c_void);
    nvjpegChromaSubsampling_t(i32);
}

pub(super) type Allocate =
    unsafe extern "C" fn(*mut c_void, *mut *mut c_void, usize, cudaStream_t) -> i32;
pub(super) type Free = unsafe extern "C" fn(*mut c_void, *mut c_void, usize, cudaStream_t) -> i32;

#[cfg(test)]
impl crate::ffi::header::InC for Allocate {
    fn spelling(_: &mut crate::ffi::header::Claims) -> String {
        "int (*)(void *, void **, size_t, cudaStream_t)".into()
    }
}

#[cfg(test)]
impl crate::ffi::header::InC for Free {
    fn spelling(_: &mut crate::ffi::header::Claims) -> String {
        "int (*)(void *, void *, size_t, cudaStream_t)".into()
    }
}

structs! {
    struct nvjpegImage_t { channel: [*mut u8; 4], pitch: [usize; 4] }
    struct nvjpegDevAllocatorV2_t { dev_malloc: Allocate, dev_free: Free, dev_ctx: *mut c_void }
    struct nvjpegPinnedAllocatorV2_t { pinned_malloc: Allocate, pinned_free: Free, pinned_ctx: *mut c_void }
}

enums! {
    /// How decoded pixels are stored. A plane has one byte for each sample of one channel.
    pub enum Format = nvjpegOutputFormat_t {
        /// A plane for each of the file's components, whatever they mean.
        Unchanged = NVJPEG_OUTPUT_UNCHANGED = 0,
        /// Planes of luma (Y) and chroma (Cb and Cr), subsampled as in the file. A grey file has only luma.
        Yuv = NVJPEG_OUTPUT_YUV = 1,
        /// A plane of luma.
        Y = NVJPEG_OUTPUT_Y = 2,
        /// Planes of red, green and blue.
        Rgb = NVJPEG_OUTPUT_RGB = 3,
        /// Planes of blue, green and red.
        Bgr = NVJPEG_OUTPUT_BGR = 4,
        /// Red, green and blue of each pixel side by side.
        RgbInterleaved = NVJPEG_OUTPUT_RGBI = 5,
        /// Blue, green and red of each pixel side by side.
        BgrInterleaved = NVJPEG_OUTPUT_BGRI = 6,
    }

    /// Chroma subsampling: how many pixels share one sample of colour.
    pub enum Subsampling = nvjpegChromaSubsampling_t {
        /// 4:4:4, where none do.
        S444 = NVJPEG_CSS_444 = 0,
        /// 4:2:2, two across.
        S422 = NVJPEG_CSS_422 = 1,
        /// 4:2:0, two across by two down.
        S420 = NVJPEG_CSS_420 = 2,
        /// 4:4:0, two down.
        S440 = NVJPEG_CSS_440 = 3,
        /// 4:1:1, four across.
        S411 = NVJPEG_CSS_411 = 4,
        /// 4:1:0, four across by two down.
        S410 = NVJPEG_CSS_410 = 5,
        /// 4:0:0, with no colour at all.
        Grey = NVJPEG_CSS_GRAY = 6,
    }

    pub(crate) enum InputFormat = nvjpegInputFormat_t {
        Rgb = NVJPEG_INPUT_RGB = 3,
        Bgr = NVJPEG_INPUT_BGR = 4,
        RgbInterleaved = NVJPEG_INPUT_RGBI = 5,
        BgrInterleaved = NVJPEG_INPUT_BGRI = 6,
    }

    pub(crate) enum Backend = nvjpegBackend_t { Default = NVJPEG_BACKEND_DEFAULT = 0 }
}

functions! {
    library Nvjpeg;
    headers "nvjpeg.h";
    status nvjpegStatus_t {
        NVJPEG_STATUS_NOT_INITIALIZED = 1,
        NVJPEG_STATUS_INVALID_PARAMETER = 2,
        NVJPEG_STATUS_BAD_JPEG = 3,
        NVJPEG_STATUS_JPEG_NOT_SUPPORTED = 4,
        NVJPEG_STATUS_ALLOCATOR_FAILURE = 5,
        NVJPEG_STATUS_EXECUTION_FAILED = 6,
        NVJPEG_STATUS_ARCH_MISMATCH = 7,
        NVJPEG_STATUS_INTERNAL_ERROR = 8,
        NVJPEG_STATUS_IMPLEMENTATION_NOT_SUPPORTED = 9,
        NVJPEG_STATUS_INCOMPLETE_BITSTREAM = 10,
    }
    constants { NVJPEG_FLAGS_UPSAMPLING_WITH_INTERPOLATION: u32 = 32 }

    fn nvjpegCreateExV2(
        backend: Backend, on_device: *mut nvjpegDevAllocatorV2_t, pinned: *mut nvjpegPinnedAllocatorV2_t,
        flags: u32, handle: *mut nvjpegHandle_t,
    );
    fn nvjpegDestroy(handle: nvjpegHandle_t);
    fn nvjpegGetImageInfo(
        handle: nvjpegHandle_t, bytes: *const u8, len: usize, components: *mut i32,
        subsampling: *mut nvjpegChromaSubsampling_t, widths: *mut i32, heights: *mut i32,
    );

    fn nvjpegJpegStateCreate(handle: nvjpegHandle_t, state: *mut nvjpegJpegState_t);
    fn nvjpegJpegStateDestroy(state: nvjpegJpegState_t);
    fn nvjpegDecode(
        handle: nvjpegHandle_t, state: nvjpegJpegState_t, bytes: *const u8, len: usize,
        format: Format, target: *mut nvjpegImage_t, stream: cudaStream_t,
    );
    fn nvjpegDecodeBatchedInitialize(
        handle: nvjpegHandle_t, state: nvjpegJpegState_t, count: i32, threads: i32, format: Format,
    );
    fn nvjpegDecodeBatched(
        handle: nvjpegHandle_t, state: nvjpegJpegState_t, bytes: *const *const u8, lens: *const usize,
        targets: *mut nvjpegImage_t, stream: cudaStream_t,
    );

    fn nvjpegDecoderCreate(handle: nvjpegHandle_t, backend: Backend, decoder: *mut nvjpegJpegDecoder_t);
    fn nvjpegDecoderDestroy(decoder: nvjpegJpegDecoder_t);
    fn nvjpegDecoderStateCreate(
        handle: nvjpegHandle_t, decoder: nvjpegJpegDecoder_t, state: *mut nvjpegJpegState_t,
    );
    fn nvjpegDecodeParamsCreate(handle: nvjpegHandle_t, parameters: *mut nvjpegDecodeParams_t);
    fn nvjpegDecodeParamsDestroy(parameters: nvjpegDecodeParams_t);
    fn nvjpegDecodeParamsSetOutputFormat(parameters: nvjpegDecodeParams_t, format: Format);
    fn nvjpegBufferPinnedCreateV2(
        handle: nvjpegHandle_t, allocator: *mut nvjpegPinnedAllocatorV2_t, buffer: *mut nvjpegBufferPinned_t,
    );
    fn nvjpegBufferPinnedDestroy(buffer: nvjpegBufferPinned_t);
    fn nvjpegBufferDeviceCreateV2(
        handle: nvjpegHandle_t, allocator: *mut nvjpegDevAllocatorV2_t, buffer: *mut nvjpegBufferDevice_t,
    );
    fn nvjpegBufferDeviceDestroy(buffer: nvjpegBufferDevice_t);
    fn nvjpegStateAttachPinnedBuffer(state: nvjpegJpegState_t, buffer: nvjpegBufferPinned_t);
    fn nvjpegStateAttachDeviceBuffer(state: nvjpegJpegState_t, buffer: nvjpegBufferDevice_t);
    fn nvjpegJpegStreamCreate(handle: nvjpegHandle_t, parsed: *mut nvjpegJpegStream_t);
    fn nvjpegJpegStreamDestroy(parsed: nvjpegJpegStream_t);
    fn nvjpegJpegStreamParse(
        handle: nvjpegHandle_t, bytes: *const u8, len: usize, keeps_metadata: i32, keeps_bytes: i32,
        parsed: nvjpegJpegStream_t,
    );
    fn nvjpegDecodeJpegHost(
        handle: nvjpegHandle_t, decoder: nvjpegJpegDecoder_t, state: nvjpegJpegState_t,
        parameters: nvjpegDecodeParams_t, parsed: nvjpegJpegStream_t,
    );
    fn nvjpegDecodeJpegTransferToDevice(
        handle: nvjpegHandle_t, decoder: nvjpegJpegDecoder_t, state: nvjpegJpegState_t,
        parsed: nvjpegJpegStream_t, stream: cudaStream_t,
    );
    fn nvjpegDecodeJpegDevice(
        handle: nvjpegHandle_t, decoder: nvjpegJpegDecoder_t, state: nvjpegJpegState_t,
        target: *mut nvjpegImage_t, stream: cudaStream_t,
    );

    fn nvjpegEncoderStateCreate(handle: nvjpegHandle_t, state: *mut nvjpegEncoderState_t, stream: cudaStream_t);
    fn nvjpegEncoderStateDestroy(state: nvjpegEncoderState_t);
    fn nvjpegEncoderParamsCreate(
        handle: nvjpegHandle_t, parameters: *mut nvjpegEncoderParams_t, stream: cudaStream_t,
    );
    fn nvjpegEncoderParamsDestroy(parameters: nvjpegEncoderParams_t);
    fn nvjpegEncoderParamsSetQuality(parameters: nvjpegEncoderParams_t, quality: i32, stream: cudaStream_t);
    fn nvjpegEncoderParamsSetOptimizedHuffman(
        parameters: nvjpegEncoderParams_t, is_optimized: i32, stream: cudaStream_t,
    );
    fn nvjpegEncoderParamsSetSamplingFactors(
        parameters: nvjpegEncoderParams_t, subsampling: Subsampling, stream: cudaStream_t,
    );
    fn nvjpegEncodeYUV(
        handle: nvjpegHandle_t, state: nvjpegEncoderState_t, parameters: nvjpegEncoderParams_t,
        source: *const nvjpegImage_t, subsampling: Subsampling, width: i32, height: i32, stream: cudaStream_t,
    );
    fn nvjpegEncodeImage(
        handle: nvjpegHandle_t, state: nvjpegEncoderState_t, parameters: nvjpegEncoderParams_t,
        source: *const nvjpegImage_t, format: InputFormat, width: i32, height: i32, stream: cudaStream_t,
    );
    fn nvjpegEncodeRetrieveBitstream(
        handle: nvjpegHandle_t, state: nvjpegEncoderState_t, bytes: *mut u8, len: *mut usize,
        stream: cudaStream_t,
    );
}
