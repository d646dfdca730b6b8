//! The structs of `layouts.rs`, and their constants.

use std::mem::offset_of;

use super::compiler::{Claim, Header};
use super::{assert_none, header_tests};
use crate::layouts::{
    AccessWindow, AllocationNode, ArrayShape, ConditionalNode, Copy3d, CopyEnd, EglFrame,
    ExternalBuffer, ExternalMemory, ExternalMipmap, ExternalSemaphore, FillNode, HostNode,
    IpcHandle, KernelNode, Location, MemoryAccess, PhysicalProperties, PoolProperties, Resource,
    SemaphoreValue, TextureSampling, graphics, handle_type, launch_extra, node_type,
};

const SOURCE: &str = include_str!("../layouts.rs");

/// One of our structs, and the header's type that it stands for.
struct Layout {
    ours: &'static str,
    theirs: &'static str,
    size: usize,
    alignment: usize,
    fields: Vec<Field>,
}

struct Field {
    ours: String,
    /// The header's members that it covers, in order and with no gaps.
    theirs: Vec<String>,
    offset: usize,
    size: usize,
}

fn size_of_field<S, F>(_: fn(&S) -> &F) -> usize {
    size_of::<F>()
}

/// Pairs each field with the header's members. Those after the `;` are padding, or are paired elsewhere.
macro_rules! layout {
    ($ours:ident = $theirs:literal { $($field:tt: $members:expr),* $(; $($rest:ident),*)? }) => {{
        // This does not compile if a field is left out.
        let _ = |$ours { $($field: _,)* $($($rest: _,)*)? }: $ours| ();
        Layout {
            ours: stringify!($ours),
            theirs: $theirs,
            size: size_of::<$ours>(),
            alignment: align_of::<$ours>(),
            fields: vec![$(Field {
                ours: stringify!($field).into(),
                theirs: $members.split(' ').map(String::from).collect(),
                offset: offset_of!($ours, $field),
                size: size_of_field(|value: &$ours| &value.$field),
            }),*],
        }
    }};
}

fn layouts() -> Vec<Layout> {
    vec![
        layout!(IpcHandle = "CUipcMemHandle" { 0: "reserved" }),
        layout!(IpcHandle = "CUipcEventHandle" { 0: "reserved" }),
        layout!(IpcHandle = "CUmemPoolPtrExportData" { 0: "reserved" }),
        layout!(Location = "CUmemLocation" { kind: "type", device: "id" }),
        layout!(PhysicalProperties = "CUmemAllocationProp" {
            allocation_type: "type",
            handle_types: "requestedHandleTypes",
            location: "location",
            windows_metadata: "win32HandleMetaData",
            compression: "allocFlags.compressionType";
            reserved
        }),
        layout!(PoolProperties = "CUmemPoolProps" {
            allocation_type: "allocType",
            handle_types: "handleTypes",
            location: "location";
            reserved
        }),
        layout!(MemoryAccess = "CUmemAccessDesc" { location: "location", flags: "flags" }),
        copy_3d(),
        layout!(ArrayShape = "CUDA_ARRAY3D_DESCRIPTOR" {
            size: "Width Height Depth",
            format: "Format",
            channels: "NumChannels",
            flags: "Flags"
        }),
        layout!(Resource = "CUDA_RESOURCE_DESC" {
            kind: "resType",
            start: "res.pitch2D.devPtr",
            format: "res.pitch2D.format",
            channels: "res.pitch2D.numChannels",
            width: "res.pitch2D.width",
            height: "res.pitch2D.height",
            pitch: "res.pitch2D.pitchInBytes";
            reserved
        }),
        layout!(Resource = "CUDA_RESOURCE_DESC" {
            start: "res.array.hArray";
            kind, format, channels, width, height, pitch, reserved
        }),
        layout!(TextureSampling = "CUDA_TEXTURE_DESC" {
            address_modes: "addressMode",
            filter: "filterMode",
            flags: "flags";
            reserved
        }),
        layout!(ExternalMemory = "CUDA_EXTERNAL_MEMORY_HANDLE_DESC" {
            kind: "type",
            descriptor: "handle.fd",
            bytes: "size",
            flags: "flags";
            before_handle, rest_of_handle, reserved
        }),
        layout!(ExternalBuffer = "CUDA_EXTERNAL_MEMORY_BUFFER_DESC" {
            offset: "offset",
            bytes: "size";
            reserved
        }),
        layout!(ExternalMipmap = "CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC" {
            offset: "offset",
            shape: "arrayDesc",
            levels: "numLevels";
            reserved
        }),
        layout!(ExternalSemaphore = "CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC" {
            kind: "type",
            descriptor: "handle.fd";
            before_handle, rest_of_handle, reserved
        }),
        layout!(SemaphoreValue = "CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS" {
            value: "params.fence.value";
            reserved
        }),
        layout!(SemaphoreValue = "CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS" {
            value: "params.fence.value";
            reserved
        }),
        layout!(EglFrame = "CUeglFrame" {
            planes: "frame",
            size: "width height depth",
            pitch: "pitch",
            plane_count: "planeCount",
            channels: "numChannels",
            kind: "frameType",
            colour_format: "eglColorFormat",
            format: "cuFormat"
        }),
        layout!(AccessWindow = "CUstreamAttrValue" {
            start: "accessPolicyWindow.base_ptr",
            bytes: "accessPolicyWindow.num_bytes",
            hit_ratio: "accessPolicyWindow.hitRatio",
            on_hit: "accessPolicyWindow.hitProp",
            on_miss: "accessPolicyWindow.missProp";
            reserved
        }),
        layout!(KernelNode = "CUDA_KERNEL_NODE_PARAMS_v1" {
            function: "func",
            grid: "gridDimX gridDimY gridDimZ",
            block: "blockDimX blockDimY blockDimZ",
            shared_bytes: "sharedMemBytes",
            parameters: "kernelParams",
            extra: "extra"
        }),
        layout!(FillNode = "CUDA_MEMSET_NODE_PARAMS" {
            to: "dst",
            pitch: "pitch",
            value: "value",
            element_bytes: "elementSize",
            width: "width",
            height: "height"
        }),
        layout!(HostNode = "CUDA_HOST_NODE_PARAMS" { function: "fn", data: "userData" }),
        layout!(AllocationNode = "CUDA_MEM_ALLOC_NODE_PARAMS" {
            allocation_type: "poolProps.allocType",
            handle_types: "poolProps.handleTypes",
            location_type: "poolProps.location.type",
            device: "poolProps.location.id",
            bytes: "bytesize",
            address: "dptr";
            reserved
        }),
        layout!(ConditionalNode = "CUgraphNodeParams" {
            kind: "type",
            condition: "conditional.handle",
            repeats: "conditional.type",
            body_count: "conditional.size",
            bodies: "conditional.phGraph_out",
            context: "conditional.ctx";
            reserved_before, reserved_after
        }),
    ]
}

/// The header has no type for a [`CopyEnd`]. It repeats the members, with `src` and with `dst`.
fn copy_3d() -> Layout {
    let mut copy = layout!(Copy3d = "CUDA_MEMCPY3D" {
        row_bytes: "WidthInBytes",
        height: "Height",
        depth: "Depth";
        from, to
    });
    let end = layout!(CopyEnd = "" {
        origin: "XInBytes Y Z LOD",
        kind: "MemoryType",
        host: "Host",
        device: "Device",
        array: "Array",
        pitch: "Pitch",
        height: "Height";
        reserved
    });
    let ends = [("from", "src", offset_of!(Copy3d, from)), ("to", "dst", offset_of!(Copy3d, to))];
    for (name, prefix, start) in ends {
        for field in &end.fields {
            copy.fields.push(Field {
                ours: format!("{name}.{}", field.ours),
                theirs: field.theirs.iter().map(|member| format!("{prefix}{member}")).collect(),
                offset: start + field.offset,
                size: field.size,
            });
        }
    }
    copy
}

impl Layout {
    fn claims(&self) -> Vec<Claim> {
        let Self { ours, theirs, size, alignment, fields } = self;
        let mut claims = vec![
            Claim::new(format!("sizeof({theirs}) == {size}"), format!("{ours} has {size} bytes")),
            Claim::new(
                format!("_Alignof({theirs}) == {alignment}"),
                format!("{ours} is aligned to {alignment}"),
            ),
        ];
        for field in fields {
            let size = field.size / field.theirs.len();
            for (index, member) in field.theirs.iter().enumerate() {
                let offset = field.offset + index * size;
                let is_placed = format!("offsetof({theirs}, {member}) == {offset}");
                let is_sized = format!("sizeof((({theirs} *)0)->{member}) == {size}");
                claims.push(Claim::new(
                    format!("{is_placed} && {is_sized}"),
                    format!("{ours}.{}: {member} is {size} bytes at {offset}", field.ours),
                ));
            }
        }
        claims
    }
}

macro_rules! constants {
    ($($ours:path = $theirs:ident,)*) => {
        vec![$(Claim::new(
            format!("{} == {}", stringify!($theirs), $ours),
            format!("{} is {}", stringify!($ours), $ours),
        )),*]
    };
}

fn constants() -> Vec<Claim> {
    constants! {
        Location::DEVICE = CU_MEM_LOCATION_TYPE_DEVICE,
        PhysicalProperties::PINNED = CU_MEM_ALLOCATION_TYPE_PINNED,
        PhysicalProperties::COMPRESSIBLE = CU_MEM_ALLOCATION_COMP_GENERIC,
        MemoryAccess::NONE = CU_MEM_ACCESS_FLAGS_PROT_NONE,
        MemoryAccess::READ_WRITE = CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
        handle_type::NONE = CU_MEM_HANDLE_TYPE_NONE,
        handle_type::FILE_DESCRIPTOR = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
        launch_extra::BUFFER = CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT,
        launch_extra::BUFFER_BYTES = CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT,
        launch_extra::END = CU_LAUNCH_PARAM_END_AS_INT,
        CopyEnd::HOST = CU_MEMORYTYPE_HOST,
        CopyEnd::DEVICE = CU_MEMORYTYPE_DEVICE,
        CopyEnd::ARRAY = CU_MEMORYTYPE_ARRAY,
        ArrayShape::FORMAT_U8 = CU_AD_FORMAT_UNSIGNED_INT8,
        ArrayShape::FORMAT_F32 = CU_AD_FORMAT_FLOAT,
        ArrayShape::LAYERED = CUDA_ARRAY3D_LAYERED,
        ArrayShape::SURFACE = CUDA_ARRAY3D_SURFACE_LDST,
        ArrayShape::CUBEMAP = CUDA_ARRAY3D_CUBEMAP,
        Resource::ARRAY = CU_RESOURCE_TYPE_ARRAY,
        Resource::MIPMAPPED = CU_RESOURCE_TYPE_MIPMAPPED_ARRAY,
        Resource::PITCHED = CU_RESOURCE_TYPE_PITCH2D,
        EglFrame::ARRAYS = CU_EGL_FRAME_TYPE_ARRAY,
        EglFrame::PITCHED = CU_EGL_FRAME_TYPE_PITCH,
        EglFrame::YUV420_PLANAR = CU_EGL_COLOR_FORMAT_YUV420_PLANAR,
        EglFrame::ARGB = CU_EGL_COLOR_FORMAT_ARGB,
        TextureSampling::NORMALIZED_COORDINATES = CU_TRSF_NORMALIZED_COORDINATES,
        ExternalMemory::FILE_DESCRIPTOR = CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD,
        ExternalMemory::DEDICATED = CUDA_EXTERNAL_MEMORY_DEDICATED,
        ExternalSemaphore::BINARY = CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD,
        ExternalSemaphore::TIMELINE = CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_FD,
        TextureSampling::EXACT_LEVELS = CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION,
        node_type::KERNEL = CU_GRAPH_NODE_TYPE_KERNEL,
        node_type::COPY = CU_GRAPH_NODE_TYPE_MEMCPY,
        node_type::FILL = CU_GRAPH_NODE_TYPE_MEMSET,
        node_type::HOST = CU_GRAPH_NODE_TYPE_HOST,
        node_type::ALLOCATION = CU_GRAPH_NODE_TYPE_MEM_ALLOC,
        node_type::FREE = CU_GRAPH_NODE_TYPE_MEM_FREE,
        node_type::CONDITIONAL = CU_GRAPH_NODE_TYPE_CONDITIONAL,
        graphics::ALL_GL_DEVICES = CU_GL_DEVICE_LIST_ALL,
        graphics::REGISTER_FOR_SURFACES = CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST,
    }
}

#[test]
fn no_struct_or_constant_is_left_out() {
    let mut listed: Vec<&str> = layouts().iter().map(|layout| layout.ours).collect();
    // It is checked as a part of `Copy3d`.
    listed.push("CopyEnd");
    for rest in SOURCE.split("pub struct ").skip(1) {
        let name = rest.split([' ', '(']).next().unwrap();
        assert!(listed.contains(&name), "add `{name}` to `layouts`");
    }
    let declared = SOURCE.matches("pub const ").count() - SOURCE.matches("pub const fn ").count();
    assert_eq!(constants().len(), declared, "add the new constant to `constants`");
}

header_tests! {
    fn every_struct_is_laid_out_as_in_the_header() {
        let claims: Vec<Claim> = layouts().iter().flat_map(Layout::claims).collect();
        assert_none(&Header::find().refute(&claims));
    }

    fn every_constant_has_the_headers_value() {
        assert_none(&Header::find().refute(&constants()));
    }

    fn swapped_fields_and_a_wrong_size_are_found() {
        let swapped = layout!(HostNode = "CUDA_HOST_NODE_PARAMS" { function: "userData"; data });
        assert_eq!(
            Header::find().refute(&swapped.claims()),
            ["HostNode.function: userData is 8 bytes at 0"]
        );
        let longer = layout!(HostNode = "CUDA_KERNEL_NODE_PARAMS_v1" { function: "func"; data });
        assert_eq!(Header::find().refute(&longer.claims()), ["HostNode has 16 bytes"]);
    }
}
