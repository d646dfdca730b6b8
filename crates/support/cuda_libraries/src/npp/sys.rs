//! NPP's functions and types, as its headers have them.

use std::ffi::c_void;

use crate::ffi::{cudaStream_t, enums, functions, structs};

structs! {
    struct NppiSize { width: i32, height: i32 }
    struct NppiPoint { x: i32, y: i32 }
    struct NppiImageDescriptor { pData: *mut c_void, nStep: i32, oSize: NppiSize }
    struct NppiBufferDescriptor { pData: *mut c_void, nBufferSize: i32 }
    struct NppStreamContext {
        hStream: cudaStream_t,
        nCudaDeviceId: i32,
        nMultiProcessorCount: i32,
        nMaxThreadsPerMultiProcessor: i32,
        nMaxThreadsPerBlock: i32,
        nSharedMemPerBlock: usize,
        nCudaDevAttrComputeCapabilityMajor: i32,
        nCudaDevAttrComputeCapabilityMinor: i32,
        nStreamFlags: u32,
        nReserved0: i32,
    }
}

enums! {
    /// Which pixels count as touching.
    pub enum Connectivity = NppiNorm {
        /// Those that share a side.
        Four = nppiNormL1 = 1,
        /// Those that share a side or a corner.
        Eight = nppiNormInf = 0,
    }

    /// How a pixel is held against a constant.
    pub enum Comparison = NppCmpOp {
        /// It is below the constant.
        Less = NPP_CMP_LESS = 0,
        /// It is not above it.
        LessOrEqual = NPP_CMP_LESS_EQ = 1,
        /// It is the constant.
        Equal = NPP_CMP_EQ = 2,
        /// It is not below it.
        GreaterOrEqual = NPP_CMP_GREATER_EQ = 3,
        /// It is above it.
        Greater = NPP_CMP_GREATER = 4,
    }

    /// How a watershed draws the boundaries between its segments.
    pub enum Boundaries = NppiWatershedSegmentBoundaryType {
        /// Not at all.
        None = NPP_WATERSHED_SEGMENT_BOUNDARIES_NONE = 0,
        /// In black, over the segments.
        Black = NPP_WATERSHED_SEGMENT_BOUNDARIES_BLACK = 1,
        /// In white, over the segments.
        White = NPP_WATERSHED_SEGMENT_BOUNDARIES_WHITE = 2,
        /// In a level that stands out from the segment's.
        Contrasting = NPP_WATERSHED_SEGMENT_BOUNDARIES_CONTRAST = 3,
        /// With no segments behind them.
        Only = NPP_WATERSHED_SEGMENT_BOUNDARIES_ONLY = 4,
    }

    pub(crate) enum Norm = NppiNorm { Euclidean = nppiNormL2 = 2 }
    pub(crate) enum Border = NppiBorderType { Replicate = NPP_BORDER_REPLICATE = 2 }
    pub(crate) enum MaskSize = NppiMaskSize { Three = NPP_MASK_SIZE_3_X_3 = 200 }
    pub(crate) enum Differential = NppiDifferentialKernel { Sobel = NPP_FILTER_SOBEL = 0 }
}

functions! {
    library Npp;
    headers "npp.h";
    status NppStatus {
        NPP_NOT_SUPPORTED_MODE_ERROR = -9999,
        NPP_NOT_SUFFICIENT_COMPUTE_CAPABILITY = -1027,
        NPP_MEMSET_ERROR = -1004,
        NPP_MEMCPY_ERROR = -1003,
        NPP_ALIGNMENT_ERROR = -1002,
        NPP_CUDA_KERNEL_EXECUTION_ERROR = -1000,
        NPP_NOT_EVEN_STEP_ERROR = -108,
        NPP_HISTOGRAM_NUMBER_OF_LEVELS_ERROR = -107,
        NPP_LUT_NUMBER_OF_LEVELS_ERROR = -106,
        NPP_ANCHOR_ERROR = -34,
        NPP_MASK_SIZE_ERROR = -33,
        NPP_THRESHOLD_ERROR = -18,
        NPP_STEP_ERROR = -14,
        NPP_OUT_OFF_RANGE_ERROR = -11,
        NPP_MEMORY_ALLOCATION_ERR = -9,
        NPP_NULL_POINTER_ERROR = -8,
        NPP_RANGE_ERROR = -7,
        NPP_SIZE_ERROR = -6,
        NPP_BAD_ARGUMENT_ERROR = -5,
        NPP_NO_MEMORY_ERROR = -4,
        NPP_NOT_IMPLEMENTED_ERROR = -3,
        NPP_ERROR = -2,
    }

    fn nppiCopyReplicateBorder_8u_C1R_Ctx(
        source: *const u8, source_step: i32, source_size: NppiSize,
        target: *mut u8, target_step: i32, target_size: NppiSize,
        top: i32, left: i32, context: NppStreamContext,
    );
    fn nppiCompareC_16s_C1R_Ctx(
        source: *const i16, source_step: i32, constant: i16, target: *mut u8, target_step: i32,
        size: NppiSize, comparison: Comparison, context: NppStreamContext,
    );
    fn nppiAbsDiff_8u_C1R_Ctx(
        first: *const u8, first_step: i32, second: *const u8, second_step: i32,
        target: *mut u8, target_step: i32, size: NppiSize, context: NppStreamContext,
    );
    fn nppiLUT_Linear_8u_C1R_Ctx(
        source: *const u8, source_step: i32, target: *mut u8, target_step: i32, size: NppiSize,
        values: *const i32, levels: *const i32, level_count: i32, context: NppStreamContext,
    );

    fn nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(
        size: NppiSize, level_count: i32, bytes: *mut usize, context: NppStreamContext,
    );
    fn nppiHistogramEven_8u_C1R_Ctx(
        source: *const u8, source_step: i32, size: NppiSize, counts: *mut i32,
        level_count: i32, lowest: i32, end: i32, scratch: *mut u8, context: NppStreamContext,
    );

    fn nppiFilterBox_8u_C1R_Ctx(
        source: *const u8, source_step: i32, target: *mut u8, target_step: i32, size: NppiSize,
        mask: NppiSize, anchor: NppiPoint, context: NppStreamContext,
    );
    fn nppiFilterBoxBorder_8u_C1R_Ctx(
        source: *const u8, source_step: i32, source_size: NppiSize, source_offset: NppiPoint,
        target: *mut u8, target_step: i32, size: NppiSize,
        mask: NppiSize, anchor: NppiPoint, border: Border, context: NppStreamContext,
    );
    fn nppiGradientVectorPrewittBorder_8u16s_C1R_Ctx(
        source: *const u8, source_step: i32, source_size: NppiSize, source_offset: NppiPoint,
        x: *mut i16, x_step: i32, y: *mut i16, y_step: i32,
        magnitude: *mut i16, magnitude_step: i32, angle: *mut f32, angle_step: i32,
        size: NppiSize, mask: MaskSize, norm: Norm, border: Border, context: NppStreamContext,
    );
    fn nppiFilterCannyBorderGetBufferSize(size: NppiSize, bytes: *mut i32);
    fn nppiFilterCannyBorder_8u_C1R_Ctx(
        source: *const u8, source_step: i32, source_size: NppiSize, source_offset: NppiPoint,
        target: *mut u8, target_step: i32, size: NppiSize, filter: Differential, mask: MaskSize,
        low: i16, high: i16, norm: Norm, border: Border, scratch: *mut u8, context: NppStreamContext,
    );

    fn nppiLabelMarkersUFGetBufferSize_32u_C1R(size: NppiSize, bytes: *mut i32);
    fn nppiLabelMarkersUF_8u32u_C1R_Ctx(
        source: *mut u8, source_step: i32, labels: *mut u32, labels_step: i32, size: NppiSize,
        connectivity: Connectivity, scratch: *mut u8, context: NppStreamContext,
    );
    fn nppiLabelMarkersUFBatch_8u32u_C1R_Advanced_Ctx(
        sources: *const NppiImageDescriptor, labels: *mut NppiImageDescriptor, count: i32,
        largest: NppiSize, connectivity: Connectivity, context: NppStreamContext,
    );
    fn nppiCompressMarkerLabelsGetBufferSize_32u_C1R(pixels: i32, bytes: *mut i32);
    fn nppiCompressMarkerLabelsUF_32u_C1IR_Ctx(
        labels: *mut u32, labels_step: i32, size: NppiSize, pixels: i32, highest: *mut i32,
        scratch: *mut u8, context: NppStreamContext,
    );
    fn nppiCompressMarkerLabelsUFBatch_32u_C1IR_Advanced_Ctx(
        labels: *mut NppiImageDescriptor, scratches: *mut NppiBufferDescriptor, highest: *mut u32,
        count: i32, largest: NppiSize, largest_scratch: i32, context: NppStreamContext,
    );
    fn nppiSegmentWatershedGetBufferSize_8u_C1R(size: NppiSize, bytes: *mut usize);
    fn nppiSegmentWatershed_8u_C1IR_Ctx(
        image: *mut u8, image_step: i32, labels: *mut u32, labels_step: i32,
        connectivity: Connectivity, boundaries: Boundaries, size: NppiSize,
        scratch: *mut u8, context: NppStreamContext,
    );
}
