//! Every driver call that cust or this project makes, declared once.
//!
//! Enums are plain integers here, since a newer driver has values that cust's bindings lack.

mod declare;
pub(crate) mod installed;

use std::ffi::{c_char, c_void};

use declare::driver_calls;

use crate::layouts::{
    AccessWindow, AllocationNode, ArrayShape, ConditionalNode, Copy3d, EglFrame, ExternalMipmap,
    ExternalSemaphore, FillNode, HostNode, IpcHandle, KernelNode, Location, MemoryAccess,
    PhysicalProperties, PoolProperties, Resource, SemaphoreValue, TextureSampling,
};
pub use crate::pointers::{Handle, HostFunction, StreamCallback};

/// The first CUDA release whose driver has every call here. A later one that lacks a call is not too old.
pub const NEWEST_CALL: (i32, i32) = (12, 3);

/// An implementation of the CUDA driver API. A call that it leaves out is reported as missing.
pub trait Driver: Devices + Kernels + Memory + Textures + Streams + Graphs + Sync {}

impl<T: Devices + Kernels + Memory + Textures + Streams + Graphs + Sync> Driver for T {}

driver_calls! {
    /// The driver, its devices and their contexts.
    trait Devices;

    fn cuGetErrorString(code: u32, text: *mut *const c_char);
    fn cuInit(flags: u32);
    fn cuDriverGetVersion(version: *mut i32);
    fn cuDeviceGet(device: *mut i32, ordinal: i32);
    fn cuDeviceGetCount(count: *mut i32);
    fn cuDeviceGetName(name: *mut c_char, len: i32, device: i32);
    fn cuDeviceGetUuid(uuid: *mut [u8; 16], device: i32);
    fn cuDeviceTotalMem_v2(bytes: *mut usize, device: i32);
    fn cuDeviceGetAttribute(value: *mut i32, attribute: u32, device: i32);
    fn cuDeviceGetPCIBusId(text: *mut c_char, len: i32, device: i32);
    fn cuDeviceCanAccessPeer(answer: *mut i32, device: i32, peer: i32);
    fn cuDeviceGetP2PAttribute(value: *mut i32, attribute: u32, from: i32, to: i32);

    fn cuDevicePrimaryCtxRetain(context: *mut Handle, device: i32);
    fn cuDevicePrimaryCtxRelease_v2(device: i32);
    fn cuDevicePrimaryCtxSetFlags_v2(device: i32, flags: u32);
    fn cuDevicePrimaryCtxReset_v2(device: i32);
    fn cuCtxCreate_v2(context: *mut Handle, flags: u32, device: i32);
    fn cuCtxDestroy_v2(context: Handle);
    fn cuCtxPushCurrent_v2(context: Handle);
    fn cuCtxPopCurrent_v2(context: *mut Handle);
    fn cuCtxSetCurrent(context: Handle);
    fn cuCtxGetCurrent(context: *mut Handle);
    fn cuCtxGetDevice(device: *mut i32);
    fn cuCtxGetFlags(flags: *mut u32);
    fn cuCtxSynchronize();
    fn cuCtxSetLimit(limit: u32, value: usize);
    fn cuCtxGetLimit(value: *mut usize, limit: u32);
    fn cuCtxGetCacheConfig(config: *mut u32);
    fn cuCtxSetCacheConfig(config: u32);
    fn cuCtxGetSharedMemConfig(config: *mut u32);
    fn cuCtxSetSharedMemConfig(config: u32);
    fn cuCtxGetApiVersion(context: Handle, version: *mut u32);
    fn cuCtxGetStreamPriorityRange(least: *mut i32, greatest: *mut i32);
    fn cuCtxEnablePeerAccess(peer: Handle, flags: u32);
    fn cuCtxDisablePeerAccess(peer: Handle);
    fn cuCtxResetPersistingL2Cache();
}

driver_calls! {
    /// Modules, functions and launches.
    trait Kernels;

    fn cuModuleLoad(module: *mut Handle, path: *const c_char);
    fn cuModuleLoadData(module: *mut Handle, image: *const c_void);
    fn cuModuleLoadDataEx(
        module: *mut Handle, image: *const c_void, count: u32, options: *mut u32,
        values: *mut *mut c_void,
    );
    fn cuModuleUnload(module: Handle);
    fn cuModuleGetFunction(function: *mut Handle, module: Handle, name: *const c_char);
    fn cuModuleGetGlobal_v2(
        address: *mut u64, bytes: *mut usize, module: Handle, name: *const c_char,
    );
    fn cuLinkCreate_v2(count: u32, options: *mut u32, values: *mut *mut c_void, state: *mut Handle);
    fn cuLinkAddData_v2(
        state: Handle, kind: u32, data: *mut c_void, size: usize, name: *const c_char, count: u32,
        options: *mut u32, values: *mut *mut c_void,
    );
    fn cuLinkComplete(state: Handle, cubin: *mut *mut c_void, size: *mut usize);
    fn cuLinkDestroy(state: Handle);

    fn cuFuncGetAttribute(value: *mut i32, attribute: u32, function: Handle);
    fn cuFuncSetAttribute(function: Handle, attribute: u32, value: i32);
    fn cuFuncSetCacheConfig(function: Handle, config: u32);
    fn cuFuncSetSharedMemConfig(function: Handle, config: u32);
    fn cuLaunchKernel(
        function: Handle, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32,
        block_z: u32, shared_bytes: u32, stream: Handle, parameters: *mut *mut c_void,
        extra: *mut *mut c_void,
    );
    fn cuLaunchCooperativeKernel(
        function: Handle, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32,
        block_z: u32, shared_bytes: u32, stream: Handle, parameters: *mut *mut c_void,
    );
    fn cuLaunchHostFunc(stream: Handle, function: Option<HostFunction>, data: *mut c_void);
    fn cuOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks: *mut i32, function: Handle, threads: i32, shared_bytes: usize,
    );
    fn cuOccupancyMaxPotentialBlockSize(
        blocks: *mut i32, threads: *mut i32, function: Handle, shared_for: *const c_void,
        shared_bytes: usize, limit: i32,
    );
    fn cuOccupancyAvailableDynamicSMemPerBlock(
        shared_bytes: *mut usize, function: Handle, blocks: i32, threads: i32,
    );
}

driver_calls! {
    /// Allocating, copying and sharing memory.
    trait Memory;

    fn cuMemGetInfo_v2(free: *mut usize, total: *mut usize);
    fn cuMemAlloc_v2(address: *mut u64, bytes: usize);
    fn cuMemFree_v2(address: u64);
    fn cuMemAllocHost_v2(host: *mut *mut c_void, bytes: usize);
    fn cuMemFreeHost(host: *mut c_void);
    fn cuMemAllocManaged(address: *mut u64, bytes: usize, flags: u32);
    fn cuMemHostRegister_v2(host: *mut c_void, bytes: usize, flags: u32);
    fn cuMemHostUnregister(host: *mut c_void);
    fn cuMemcpyHtoD_v2(to: u64, from: *const c_void, bytes: usize);
    fn cuMemcpyDtoH_v2(to: *mut c_void, from: u64, bytes: usize);
    fn cuMemcpyDtoD_v2(to: u64, from: u64, bytes: usize);
    fn cuMemcpyHtoA_v2(to: Handle, offset: usize, from: *const c_void, bytes: usize);
    fn cuMemcpyAtoH_v2(to: *mut c_void, from: Handle, offset: usize, bytes: usize);
    fn cuMemcpy2D_v2(copy: *const c_void);
    fn cuMemcpyHtoDAsync_v2(to: u64, from: *const c_void, bytes: usize, stream: Handle);
    fn cuMemcpyDtoHAsync_v2(to: *mut c_void, from: u64, bytes: usize, stream: Handle);
    fn cuMemcpyDtoDAsync_v2(to: u64, from: u64, bytes: usize, stream: Handle);
    fn cuMemsetD8_v2(to: u64, value: u8, count: usize);
    fn cuMemsetD16_v2(to: u64, value: u16, count: usize);
    fn cuMemsetD32_v2(to: u64, value: u32, count: usize);
    fn cuMemsetD8Async(to: u64, value: u8, count: usize, stream: Handle);
    fn cuMemsetD16Async(to: u64, value: u16, count: usize, stream: Handle);
    fn cuMemsetD32Async(to: u64, value: u32, count: usize, stream: Handle);
    fn cuMemFreeAsync(address: u64, stream: Handle);
    fn cuMemAllocAsync(address: *mut u64, bytes: usize, stream: Handle);
    fn cuMemPrefetchAsync(address: u64, count: usize, to: i32, stream: Handle);
    fn cuMemAdvise(address: u64, count: usize, advice: u32, device: i32);
    fn cuImportExternalMemory(memory: *mut Handle, source: *const c_void);
    fn cuExternalMemoryGetMappedBuffer(address: *mut u64, memory: Handle, range: *const c_void);
    fn cuExternalMemoryGetMappedMipmappedArray(
        mipmap: *mut Handle, memory: Handle, shape: *const ExternalMipmap,
    );
    fn cuDestroyExternalMemory(memory: Handle);
    fn cuMemHostAlloc(host: *mut *mut c_void, bytes: usize, flags: u32);
    fn cuMemHostGetDevicePointer_v2(address: *mut u64, host: *mut c_void, flags: u32);
    fn cuMemAllocPitch_v2(
        address: *mut u64, pitch: *mut usize, row_bytes: usize, height: usize, element_bytes: u32,
    );
    fn cuMemcpy3D_v2(copy: *const Copy3d);
    fn cuMemcpyPeerAsync(
        to: u64, to_context: Handle, from: u64, from_context: Handle, bytes: usize, stream: Handle,
    );
    fn cuIpcGetMemHandle(handle: *mut IpcHandle, address: u64);
    fn cuIpcOpenMemHandle_v2(address: *mut u64, handle: IpcHandle, flags: u32);
    fn cuIpcCloseMemHandle(address: u64);

    fn cuDeviceGetDefaultMemPool(pool: *mut Handle, device: i32);
    fn cuMemPoolGetAttribute(pool: Handle, attribute: u32, value: *mut c_void);
    fn cuMemPoolSetAttribute(pool: Handle, attribute: u32, value: *mut c_void);
    fn cuMemPoolCreate(pool: *mut Handle, properties: *const PoolProperties);
    fn cuMemPoolDestroy(pool: Handle);
    fn cuMemPoolSetAccess(pool: Handle, access: *const MemoryAccess, count: usize);
    fn cuMemPoolGetAccess(flags: *mut u32, pool: Handle, location: *mut Location);
    fn cuMemAllocFromPoolAsync(address: *mut u64, bytes: usize, pool: Handle, stream: Handle);
    fn cuMemPoolExportToShareableHandle(shared: *mut c_void, pool: Handle, kind: u32, flags: u64);
    fn cuMemPoolImportFromShareableHandle(
        pool: *mut Handle, shared: *mut c_void, kind: u32, flags: u64,
    );
    fn cuMemPoolExportPointer(handle: *mut IpcHandle, address: u64);
    fn cuMemPoolImportPointer(address: *mut u64, pool: Handle, handle: *mut IpcHandle);

    fn cuMemGetAllocationGranularity(
        bytes: *mut usize, properties: *const PhysicalProperties, option: u32,
    );
    fn cuMemCreate(
        memory: *mut u64, bytes: usize, properties: *const PhysicalProperties, flags: u64,
    );
    fn cuMemRelease(memory: u64);
    fn cuMemGetAllocationPropertiesFromHandle(properties: *mut PhysicalProperties, memory: u64);
    fn cuMemExportToShareableHandle(shared: *mut c_void, memory: u64, kind: u32, flags: u64);
    fn cuMemImportFromShareableHandle(memory: *mut u64, shared: *mut c_void, kind: u32);
    fn cuMemAddressReserve(
        address: *mut u64, bytes: usize, alignment: usize, hint: u64, flags: u64,
    );
    fn cuMemAddressFree(address: u64, bytes: usize);
    fn cuMemMap(address: u64, bytes: usize, offset: usize, memory: u64, flags: u64);
    fn cuMemUnmap(address: u64, bytes: usize);
    fn cuMemSetAccess(address: u64, bytes: usize, access: *const MemoryAccess, count: usize);
}

driver_calls! {
    /// Arrays, textures, surfaces and tensor maps.
    trait Textures;

    fn cuArrayDestroy(array: Handle);
    fn cuArray3DCreate_v2(array: *mut Handle, shape: *const ArrayShape);
    fn cuArray3DGetDescriptor_v2(shape: *mut c_void, array: Handle);
    fn cuMipmappedArrayCreate(array: *mut Handle, shape: *const ArrayShape, levels: u32);
    fn cuMipmappedArrayGetLevel(level_array: *mut Handle, array: Handle, level: u32);
    fn cuMipmappedArrayDestroy(array: Handle);
    fn cuTexObjectCreate(
        texture: *mut u64, resource: *const Resource, sampling: *const TextureSampling,
        view: *const c_void,
    );
    fn cuTexObjectDestroy(texture: u64);
    fn cuTexObjectGetResourceDesc(resource: *mut c_void, texture: u64);
    fn cuSurfObjectCreate(surface: *mut u64, resource: *const Resource);
    fn cuSurfObjectDestroy(surface: u64);
    fn cuSurfObjectGetResourceDesc(resource: *mut c_void, surface: u64);

    fn cuGLGetDevices_v2(count: *mut u32, devices: *mut i32, room: u32, which: u32);
    fn cuGraphicsGLRegisterBuffer(resource: *mut Handle, buffer: u32, flags: u32);
    fn cuGraphicsGLRegisterImage(resource: *mut Handle, image: u32, target: u32, flags: u32);
    fn cuGraphicsUnregisterResource(resource: Handle);
    fn cuGraphicsMapResources(count: u32, resources: *mut Handle, stream: Handle);
    fn cuGraphicsUnmapResources(count: u32, resources: *mut Handle, stream: Handle);
    fn cuGraphicsResourceGetMappedPointer_v2(address: *mut u64, bytes: *mut usize, resource: Handle);
    fn cuGraphicsSubResourceGetMappedArray(
        array: *mut Handle, resource: Handle, layer: u32, level: u32,
    );
    fn cuEGLStreamConsumerConnect(connection: *mut Handle, egl_stream: Handle);
    fn cuEGLStreamConsumerDisconnect(connection: *mut Handle);
    fn cuEGLStreamConsumerAcquireFrame(
        connection: *mut Handle, resource: *mut Handle, stream: *mut Handle, microseconds: u32,
    );
    fn cuEGLStreamConsumerReleaseFrame(connection: *mut Handle, resource: Handle, stream: *mut Handle);
    fn cuEGLStreamProducerConnect(connection: *mut Handle, egl_stream: Handle, width: i32, height: i32);
    fn cuEGLStreamProducerDisconnect(connection: *mut Handle);
    fn cuEGLStreamProducerPresentFrame(connection: *mut Handle, frame: EglFrame, stream: *mut Handle);
    fn cuEGLStreamProducerReturnFrame(connection: *mut Handle, frame: *mut EglFrame, stream: *mut Handle);
    fn cuGraphicsResourceGetMappedEglFrame(
        frame: *mut EglFrame, resource: Handle, layer: u32, level: u32,
    );
    fn cuTensorMapEncodeTiled(
        map: *mut c_void, element: u32, rank: u32, start: u64, sizes: *const u64,
        strides: *const u64, tile: *const u32, steps: *const u32, interleave: u32, swizzle: u32,
        promotion: u32, fill: u32,
    );
}

driver_calls! {
    /// Streams and events.
    trait Streams;

    fn cuStreamCreateWithPriority(stream: *mut Handle, flags: u32, priority: i32);
    fn cuStreamGetPriority(stream: Handle, priority: *mut i32);
    fn cuStreamGetFlags(stream: Handle, flags: *mut u32);
    fn cuStreamWaitEvent(stream: Handle, event: Handle, flags: u32);
    fn cuStreamAttachMemAsync(stream: Handle, address: u64, bytes: usize, flags: u32);
    fn cuStreamAddCallback(
        stream: Handle, callback: Option<StreamCallback>, data: *mut c_void, flags: u32,
    );
    fn cuStreamQuery(stream: Handle);
    fn cuStreamSynchronize(stream: Handle);
    fn cuStreamDestroy_v2(stream: Handle);
    fn cuEventCreate(event: *mut Handle, flags: u32);
    fn cuEventRecord(event: Handle, stream: Handle);
    fn cuEventQuery(event: Handle);
    fn cuEventSynchronize(event: Handle);
    fn cuEventDestroy_v2(event: Handle);
    fn cuEventElapsedTime(milliseconds: *mut f32, start: Handle, end: Handle);
    fn cuStreamSetAttribute(stream: Handle, attribute: u32, value: *const AccessWindow);
    fn cuStreamGetAttribute(stream: Handle, attribute: u32, value: *mut AccessWindow);
    fn cuIpcGetEventHandle(handle: *mut IpcHandle, event: Handle);
    fn cuIpcOpenEventHandle(event: *mut Handle, handle: IpcHandle);

    fn cuImportExternalSemaphore(semaphore: *mut Handle, source: *const ExternalSemaphore);
    fn cuWaitExternalSemaphoresAsync(
        semaphores: *const Handle, values: *const SemaphoreValue, count: u32, stream: Handle,
    );
    fn cuSignalExternalSemaphoresAsync(
        semaphores: *const Handle, values: *const SemaphoreValue, count: u32, stream: Handle,
    );
    fn cuDestroyExternalSemaphore(semaphore: Handle);
}

driver_calls! {
    /// Graphs.
    trait Graphs;

    fn cuGraphCreate(graph: *mut Handle, flags: u32);
    fn cuGraphAddKernelNode(
        node: *mut Handle, graph: Handle, dependencies: *const Handle, count: usize,
        parameters: *const KernelNode,
    );
    fn cuGraphKernelNodeGetParams(node: Handle, parameters: *mut c_void);
    fn cuGraphNodeGetType(node: Handle, kind: *mut u32);
    fn cuGraphGetNodes(graph: Handle, nodes: *mut Handle, count: *mut usize);
    fn cuGraphGetEdges(graph: Handle, from: *mut Handle, to: *mut Handle, count: *mut usize);
    fn cuGraphDestroy(graph: Handle);
    fn cuGraphDebugDotPrint(graph: Handle, path: *const c_char, flags: u32);
    fn cuGraphAddMemcpyNode(
        node: *mut Handle, graph: Handle, dependencies: *const Handle, count: usize,
        copy: *const Copy3d, context: Handle,
    );
    fn cuGraphAddMemsetNode(
        node: *mut Handle, graph: Handle, dependencies: *const Handle, count: usize,
        fill: *const FillNode, context: Handle,
    );
    fn cuGraphAddHostNode(
        node: *mut Handle, graph: Handle, dependencies: *const Handle, count: usize,
        call: *const HostNode,
    );
    fn cuGraphAddMemAllocNode(
        node: *mut Handle, graph: Handle, dependencies: *const Handle, count: usize,
        allocation: *mut AllocationNode,
    );
    fn cuGraphAddMemFreeNode(
        node: *mut Handle, graph: Handle, dependencies: *const Handle, count: usize,
        address: u64,
    );
    fn cuGraphAddNode(
        node: *mut Handle, graph: Handle, dependencies: *const Handle, count: usize,
        parameters: *mut ConditionalNode,
    );
    fn cuGraphConditionalHandleCreate(
        condition: *mut u64, graph: Handle, context: Handle, default: u32, flags: u32,
    );
    fn cuGraphClone(clone: *mut Handle, graph: Handle);
    fn cuStreamBeginCapture_v2(stream: Handle, mode: u32);
    fn cuStreamIsCapturing(stream: Handle, status: *mut u32);
    fn cuStreamEndCapture(stream: Handle, graph: *mut Handle);
    fn cuGraphInstantiateWithFlags(executable: *mut Handle, graph: Handle, flags: u64);
    fn cuGraphUpload(executable: Handle, stream: Handle);
    fn cuGraphLaunch(executable: Handle, stream: Handle);
    fn cuGraphExecKernelNodeSetParams(executable: Handle, node: Handle, parameters: *const KernelNode);
    fn cuGraphExecUpdate(executable: Handle, graph: Handle, culprit: *mut Handle, reason: *mut u32);
    fn cuGraphExecDestroy(executable: Handle);
    fn cuDeviceGetGraphMemAttribute(device: i32, attribute: u32, value: *mut u64);
    fn cuDeviceGraphMemTrim(device: i32);
}
