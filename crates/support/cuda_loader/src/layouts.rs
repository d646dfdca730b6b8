//! The structs that driver calls take, laid out as in `cuda.h`. Addresses and handles are integers.
#![allow(missing_docs, reason = "NVIDIA documents the fields")]

use std::ffi::c_void;

use crate::pointers::{Handle, HostFunction};

/// `CUipcMemHandle`, `CUipcEventHandle` and `CUmemPoolPtrExportData`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct IpcHandle(pub [u8; 64]);

/// `CUmemLocation`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Location {
    pub kind: u32,
    pub device: i32,
}

impl Location {
    pub const DEVICE: u32 = 1;

    /// The device of this number.
    pub fn device(device: i32) -> Self {
        Self { kind: Self::DEVICE, device }
    }
}

/// `CUmemAllocationProp`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PhysicalProperties {
    /// [`PINNED`](Self::PINNED).
    pub allocation_type: u32,
    /// Any of [`handle_type`].
    pub handle_types: u32,
    pub location: Location,
    pub windows_metadata: usize,
    /// 0 or [`COMPRESSIBLE`](Self::COMPRESSIBLE).
    pub compression: u8,
    pub reserved: [u8; 7],
}

impl PhysicalProperties {
    pub const PINNED: u32 = 1;
    pub const COMPRESSIBLE: u8 = 1;
}

/// `CUmemPoolProps`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PoolProperties {
    /// [`PhysicalProperties::PINNED`].
    pub allocation_type: u32,
    /// Any of [`handle_type`].
    pub handle_types: u32,
    pub location: Location,
    /// Windows' security attributes, and a limit on the size, neither of which is used.
    pub reserved: [u64; 9],
}

/// `CUmemAccessDesc`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct MemoryAccess {
    pub location: Location,
    /// [`NONE`](Self::NONE) or [`READ_WRITE`](Self::READ_WRITE).
    pub flags: u32,
}

impl MemoryAccess {
    pub const NONE: u32 = 0;
    pub const READ_WRITE: u32 = 3;
}

/// The values of `CUmemAllocationHandleType`.
pub mod handle_type {
    pub const NONE: u32 = 0;
    pub const FILE_DESCRIPTOR: u32 = 1;
}

/// The keys in `cuLaunchKernel`'s list `extra`. Each but the last is followed by its value.
pub mod launch_extra {
    /// The address of a buffer that holds all the arguments.
    pub const BUFFER: usize = 1;
    /// The address of a `usize` that holds that buffer's size.
    pub const BUFFER_BYTES: usize = 2;
    pub const END: usize = 0;
}

/// `CUDA_MEMCPY3D`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Copy3d {
    pub from: CopyEnd,
    pub to: CopyEnd,
    pub row_bytes: usize,
    pub height: usize,
    pub depth: usize,
}

/// The source or the destination of a [`Copy3d`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CopyEnd {
    /// The first byte, row, slice and level of detail.
    pub origin: [usize; 4],
    /// [`HOST`](Self::HOST), [`DEVICE`](Self::DEVICE) or [`ARRAY`](Self::ARRAY): which field counts.
    pub kind: u32,
    pub host: usize,
    pub device: u64,
    pub array: usize,
    pub reserved: usize,
    pub pitch: usize,
    pub height: usize,
}

impl CopyEnd {
    pub const HOST: u32 = 1;
    pub const DEVICE: u32 = 2;
    pub const ARRAY: u32 = 3;

    /// Host memory, whose rows are `pitch` bytes apart and whose slices have `height` of them.
    pub fn host<T>(start: *const T, pitch: usize, height: usize) -> Self {
        Self { kind: Self::HOST, host: start.expose_provenance(), pitch, height, ..Self::default() }
    }

    /// Device memory of that shape.
    pub fn device(device: u64, pitch: usize, height: usize) -> Self {
        Self { kind: Self::DEVICE, device, pitch, height, ..Self::default() }
    }

    /// An array, which knows its own shape.
    pub fn array(array: Handle) -> Self {
        Self { kind: Self::ARRAY, array: array.expose_provenance(), ..Self::default() }
    }
}

/// `CUDA_ARRAY3D_DESCRIPTOR`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct ArrayShape {
    /// The width, the height, and the depth or layers, which is 0 for a flat array.
    pub size: [usize; 3],
    pub format: u32,
    pub channels: u32,
    pub flags: u32,
}

impl ArrayShape {
    pub const FORMAT_U8: u32 = 1;
    pub const FORMAT_F32: u32 = 0x20;
    pub const LAYERED: u32 = 1;
    pub const SURFACE: u32 = 2;
    pub const CUBEMAP: u32 = 4;
}

/// `CUDA_RESOURCE_DESC`, with the fields of a pitched resource in the place of its union.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Resource {
    /// [`ARRAY`](Self::ARRAY) or [`MIPMAPPED`](Self::MIPMAPPED), which use only `start`, or
    /// [`PITCHED`](Self::PITCHED).
    pub kind: u32,
    pub start: usize,
    pub format: u32,
    pub channels: u32,
    pub width: usize,
    pub height: usize,
    pub pitch: usize,
    pub reserved: [u64; 12],
}

impl Resource {
    pub const ARRAY: u32 = 0;
    pub const MIPMAPPED: u32 = 1;
    pub const PITCHED: u32 = 3;
}

/// `CUDA_TEXTURE_DESC`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TextureSampling {
    pub address_modes: [u32; 3],
    pub filter: u32,
    pub flags: u32,
    /// Anisotropy, the border's colour, and what [`with_levels`](Self::with_levels) sets.
    pub reserved: [u32; 21],
}

impl TextureSampling {
    pub const NORMALIZED_COORDINATES: u32 = 2;
    /// Without it, a level of detail near a whole number may be taken for that number.
    pub const EXACT_LEVELS: u32 = 0x20;

    /// The same for a mipmapped array of this many levels, with its own filter between them.
    #[must_use]
    pub fn with_levels(mut self, count: usize) -> Self {
        let [_anisotropy, level_filter, _bias, _first_level, last_level, ..] = &mut self.reserved;
        *level_filter = self.filter;
        *last_level = (count as f32 - 1.0).to_bits();
        self.flags |= Self::EXACT_LEVELS;
        self
    }
}

/// `CUDA_EXTERNAL_MEMORY_HANDLE_DESC`, with a file descriptor in the place of its union.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct ExternalMemory {
    /// [`FILE_DESCRIPTOR`](Self::FILE_DESCRIPTOR).
    pub kind: u32,
    pub before_handle: u32,
    pub descriptor: i32,
    pub rest_of_handle: [u32; 3],
    pub bytes: u64,
    /// 0 or [`DEDICATED`](Self::DEDICATED).
    pub flags: u32,
    pub reserved: [u32; 16],
}

impl ExternalMemory {
    pub const FILE_DESCRIPTOR: u32 = 1;
    pub const DEDICATED: u32 = 1;
}

/// `CUDA_EXTERNAL_MEMORY_BUFFER_DESC`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct ExternalBuffer {
    pub offset: u64,
    pub bytes: u64,
    pub reserved: [u32; 17],
}

/// `CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct ExternalMipmap {
    pub offset: u64,
    pub shape: ArrayShape,
    pub levels: u32,
    pub reserved: [u32; 16],
}

/// `CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC`, with a file descriptor in the place of its union.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub struct ExternalSemaphore {
    /// [`BINARY`](Self::BINARY) or [`TIMELINE`](Self::TIMELINE).
    pub kind: u32,
    pub before_handle: u32,
    pub descriptor: i32,
    pub rest_of_handle: [u32; 3],
    pub reserved: [u32; 17],
}

impl ExternalSemaphore {
    pub const BINARY: u32 = 1;
    pub const TIMELINE: u32 = 9;
}

/// `CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS` and `CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct SemaphoreValue {
    /// A timeline semaphore's count. A binary one ignores it.
    pub value: u64,
    pub reserved: [u64; 17],
}

/// `CUeglFrame`. Its size, pitch and channels are those of the first plane.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct EglFrame {
    /// The handles of arrays, or the addresses of pitched memory.
    pub planes: [usize; 3],
    /// The width, the height and the depth.
    pub size: [u32; 3],
    pub pitch: u32,
    pub plane_count: u32,
    pub channels: u32,
    /// [`ARRAYS`](Self::ARRAYS) or [`PITCHED`](Self::PITCHED).
    pub kind: u32,
    pub colour_format: u32,
    /// That of a channel, as in [`ArrayShape`].
    pub format: u32,
}

impl EglFrame {
    pub const ARRAYS: u32 = 0;
    pub const PITCHED: u32 = 1;
    pub const YUV420_PLANAR: u32 = 0;
    pub const ARGB: u32 = 6;
}

/// `CUaccessPolicyWindow`, padded to the size of a stream attribute's value.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AccessWindow {
    pub start: u64,
    pub bytes: usize,
    pub hit_ratio: f32,
    pub on_hit: u32,
    pub on_miss: u32,
    pub reserved: [u32; 9],
}

/// `CUDA_KERNEL_NODE_PARAMS_v1`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct KernelNode {
    pub function: Handle,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    pub parameters: *mut *mut c_void,
    pub extra: *mut *mut c_void,
}

/// `CUDA_MEMSET_NODE_PARAMS`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct FillNode {
    pub to: u64,
    pub pitch: usize,
    pub value: u32,
    pub element_bytes: u32,
    pub width: usize,
    pub height: usize,
}

/// `CUDA_HOST_NODE_PARAMS`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct HostNode {
    pub function: Option<HostFunction>,
    pub data: *mut c_void,
}

/// `CUDA_MEM_ALLOC_NODE_PARAMS`. The driver fills in `address`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AllocationNode {
    pub allocation_type: u32,
    pub handle_types: u32,
    pub location_type: u32,
    pub device: i32,
    /// The rest of the pool's properties, and the list of peers.
    pub reserved: [u64; 11],
    pub bytes: usize,
    pub address: u64,
}

/// `CUgraphNodeParams`, with the fields of a conditional node in the place of its union. The driver
/// fills in `bodies`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct ConditionalNode {
    pub kind: u32,
    pub reserved_before: [u32; 3],
    pub condition: u64,
    /// 0 for an `if` and 1 for a `while`.
    pub repeats: u32,
    pub body_count: u32,
    pub bodies: usize,
    pub context: usize,
    pub reserved_after: [u64; 26],
}

/// The values of `CUgraphNodeType`.
pub mod node_type {
    pub const KERNEL: u32 = 0;
    pub const COPY: u32 = 1;
    pub const FILL: u32 = 2;
    pub const HOST: u32 = 3;
    pub const ALLOCATION: u32 = 10;
    pub const FREE: u32 = 11;
    pub const CONDITIONAL: u32 = 13;
}

/// The constants of the calls that share memory with a graphics API.
pub mod graphics {
    /// `CU_GL_DEVICE_LIST_ALL`.
    pub const ALL_GL_DEVICES: u32 = 1;
    /// `CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST`.
    pub const REGISTER_FOR_SURFACES: u32 = 4;
}
