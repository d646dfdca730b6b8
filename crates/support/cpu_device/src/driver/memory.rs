//! Allocating, copying and sharing memory.

use std::ffi::c_void;
use std::ops::Range;

use cuda_loader::calls::{Handle, Memory};
use cuda_loader::layouts::{
    Copy3d, IpcHandle, Location, MemoryAccess, PhysicalProperties, PoolProperties,
};
use cuda_loader::{Code, Outcome, Refusal};
use simt_executor::Origin;

use super::{get, get_all, put};
use crate::CpuDriver;
use crate::physical::{self, GRANULARITY};
use crate::pool::RELEASE_THRESHOLD;
use crate::transfer::When;

/// What a GPU rounds a row up to.
const PITCH: usize = 512;

fn range(address: u64, bytes: usize) -> Range<usize> {
    address as usize..(address as usize).saturating_add(bytes)
}

impl Memory for CpuDriver {
    unsafe fn cuMemGetInfo_v2(&self, free: *mut usize, total: *mut usize) -> Outcome {
        let memory = &self.current()?.machine.memory;
        put(free, memory.available()).and(put(total, memory.capacity()))
    }

    unsafe fn cuMemAlloc_v2(&self, address: *mut u64, bytes: usize) -> Outcome {
        self.outside_capture()?;
        put(address, self.current()?.allocate(bytes, Origin::Device)? as u64)
    }

    unsafe fn cuMemFree_v2(&self, address: u64) -> Outcome {
        self.free(address as usize)
    }

    unsafe fn cuMemAllocAsync(&self, address: *mut u64, bytes: usize, stream: Handle) -> Outcome {
        put(address, self.allocate_in_stream(bytes, None, stream)? as u64)
    }

    unsafe fn cuMemFreeAsync(&self, address: u64, stream: Handle) -> Outcome {
        self.free_in_stream(address as usize, stream)
    }

    unsafe fn cuDeviceGetDefaultMemPool(&self, pool: *mut Handle, device: i32) -> Outcome {
        put(pool, self.default_pools.of(self.device(device)?.number))
    }

    unsafe fn cuMemPoolGetAttribute(
        &self,
        pool: Handle,
        attribute: u32,
        value: *mut c_void,
    ) -> Outcome {
        put(value.cast(), self.pool(pool)?.attribute(attribute)?)
    }

    unsafe fn cuMemPoolSetAttribute(
        &self,
        pool: Handle,
        attribute: u32,
        value: *mut c_void,
    ) -> Outcome {
        let pool = self.pool(pool)?;
        if attribute != RELEASE_THRESHOLD {
            return Err(Refusal::Missing);
        }
        // SAFETY: the caller gives a value of the attribute's type, which for this one is `u64`.
        pool.set_threshold(*unsafe { value.cast::<u64>().as_ref() }.ok_or(Code::INVALID_VALUE)?);
        Ok(())
    }

    unsafe fn cuMemPoolCreate(
        &self,
        pool: *mut Handle,
        properties: *const PoolProperties,
    ) -> Outcome {
        put(pool, self.create_pool(&get(properties)?)?)
    }

    /// Its allocations last until they are freed. A default pool is refused.
    unsafe fn cuMemPoolDestroy(&self, pool: Handle) -> Outcome {
        self.pools.remove(pool).or(Err(Code::INVALID_VALUE.into()))
    }

    unsafe fn cuMemPoolSetAccess(
        &self,
        pool: Handle,
        access: *const MemoryAccess,
        count: usize,
    ) -> Outcome {
        let pool = self.pool(pool)?;
        get_all(access, count)?.iter().try_for_each(|access| self.set_pool_access(&pool, access))
    }

    unsafe fn cuMemPoolGetAccess(
        &self,
        flags: *mut u32,
        pool: Handle,
        location: *mut Location,
    ) -> Outcome {
        let has_access = self.pool(pool)?.has_user(self.device_at(get(location)?)?.number);
        put(flags, if has_access { MemoryAccess::READ_WRITE } else { MemoryAccess::NONE })
    }

    unsafe fn cuMemAllocFromPoolAsync(
        &self,
        address: *mut u64,
        bytes: usize,
        pool: Handle,
        stream: Handle,
    ) -> Outcome {
        put(address, self.allocate_in_stream(bytes, Some(&*self.pool(pool)?), stream)? as u64)
    }

    unsafe fn cuMemPoolExportToShareableHandle(
        &self,
        shared: *mut c_void,
        pool: Handle,
        kind: u32,
        _: u64,
    ) -> Outcome {
        let pool = self.pool(pool)?;
        let file = pool.file.as_ref().filter(|file| !file.is_imported);
        put(shared.cast(), file.ok_or(Code::INVALID_VALUE)?.export(kind)?)
    }

    unsafe fn cuMemPoolImportFromShareableHandle(
        &self,
        pool: *mut Handle,
        shared: *mut c_void,
        kind: u32,
        _: u64,
    ) -> Outcome {
        put(pool, self.import_pool(shared.addr() as i32, kind)?)
    }

    unsafe fn cuMemPoolExportPointer(&self, handle: *mut IpcHandle, address: u64) -> Outcome {
        put(handle, self.export_from_pool(address as usize)?)
    }

    unsafe fn cuMemPoolImportPointer(
        &self,
        address: *mut u64,
        pool: Handle,
        handle: *mut IpcHandle,
    ) -> Outcome {
        put(address, self.import_into_pool(&*self.pool(pool)?, get(handle)?)? as u64)
    }

    /// The least and the recommended one are the same.
    unsafe fn cuMemGetAllocationGranularity(
        &self,
        bytes: *mut usize,
        properties: *const PhysicalProperties,
        _: u32,
    ) -> Outcome {
        self.owner_for(&get(properties)?).and_then(|_| put(bytes, GRANULARITY))
    }

    unsafe fn cuMemCreate(
        &self,
        memory: *mut u64,
        bytes: usize,
        properties: *const PhysicalProperties,
        _: u64,
    ) -> Outcome {
        put(memory, self.create_physical(bytes, &get(properties)?)?)
    }

    unsafe fn cuMemRelease(&self, memory: u64) -> Outcome {
        self.physical.remove(physical::handle(memory)).or(Err(Code::INVALID_VALUE.into()))
    }

    unsafe fn cuMemGetAllocationPropertiesFromHandle(
        &self,
        properties: *mut PhysicalProperties,
        memory: u64,
    ) -> Outcome {
        put(properties, self.physical(memory)?.properties())
    }

    unsafe fn cuMemExportToShareableHandle(
        &self,
        shared: *mut c_void,
        memory: u64,
        kind: u32,
        _: u64,
    ) -> Outcome {
        put(shared.cast(), self.physical(memory)?.file.export(kind)?)
    }

    unsafe fn cuMemImportFromShareableHandle(
        &self,
        memory: *mut u64,
        shared: *mut c_void,
        kind: u32,
    ) -> Outcome {
        put(memory, self.import_physical(shared.addr() as i32, kind)?)
    }

    /// The address that is asked for is only a hint, and is not followed.
    unsafe fn cuMemAddressReserve(
        &self,
        address: *mut u64,
        bytes: usize,
        alignment: usize,
        _: u64,
        _: u64,
    ) -> Outcome {
        put(address, self.reserve_addresses(bytes, alignment)? as u64)
    }

    unsafe fn cuMemAddressFree(&self, address: u64, bytes: usize) -> Outcome {
        self.free_addresses(range(address, bytes))
    }

    unsafe fn cuMemMap(
        &self,
        address: u64,
        bytes: usize,
        offset: usize,
        memory: u64,
        _: u64,
    ) -> Outcome {
        self.map_physical(range(address, bytes), offset, memory)
    }

    unsafe fn cuMemUnmap(&self, address: u64, bytes: usize) -> Outcome {
        self.unmap_physical(range(address, bytes))
    }

    unsafe fn cuMemSetAccess(
        &self,
        address: u64,
        bytes: usize,
        access: *const MemoryAccess,
        count: usize,
    ) -> Outcome {
        self.set_access(range(address, bytes), &get_all(access, count)?)
    }

    unsafe fn cuMemAllocManaged(&self, address: *mut u64, bytes: usize, flags: u32) -> Outcome {
        put(address, self.allocate_managed(bytes, flags)? as u64)
    }

    unsafe fn cuMemPrefetchAsync(
        &self,
        address: u64,
        bytes: usize,
        to: i32,
        stream: Handle,
    ) -> Outcome {
        self.prefetch(address as usize, bytes, to, stream)
    }

    unsafe fn cuMemAdvise(&self, address: u64, bytes: usize, advice: u32, device: i32) -> Outcome {
        self.advise(address as usize, bytes, advice, device)
    }

    unsafe fn cuMemAllocHost_v2(&self, host: *mut *mut c_void, bytes: usize) -> Outcome {
        put(host, self.allocate_host(bytes)?)
    }

    unsafe fn cuMemFreeHost(&self, host: *mut c_void) -> Outcome {
        self.free_host(host)
    }

    unsafe fn cuMemHostRegister_v2(&self, host: *mut c_void, bytes: usize, _: u32) -> Outcome {
        self.register_host(host.expose_provenance()..host.addr().saturating_add(bytes))
    }

    unsafe fn cuMemHostUnregister(&self, host: *mut c_void) -> Outcome {
        self.unregister_host(host.addr())
    }

    unsafe fn cuMemcpyHtoD_v2(&self, to: u64, from: *const c_void, bytes: usize) -> Outcome {
        // SAFETY: the caller gives that many readable bytes.
        unsafe { self.upload(to as usize, from.expose_provenance(), bytes, When::Now) }
    }

    unsafe fn cuMemcpyHtoDAsync_v2(
        &self,
        to: u64,
        from: *const c_void,
        bytes: usize,
        stream: Handle,
    ) -> Outcome {
        // SAFETY: the caller keeps page-locked bytes readable until the stream has passed the copy.
        unsafe { self.upload(to as usize, from.expose_provenance(), bytes, When::In(stream)) }
    }

    unsafe fn cuMemcpyDtoH_v2(&self, to: *mut c_void, from: u64, bytes: usize) -> Outcome {
        // SAFETY: the caller gives that many writable bytes.
        unsafe { self.download(to.expose_provenance(), from as usize, bytes, When::Now) }
    }

    unsafe fn cuMemcpyDtoHAsync_v2(
        &self,
        to: *mut c_void,
        from: u64,
        bytes: usize,
        stream: Handle,
    ) -> Outcome {
        // SAFETY: the caller keeps the bytes writable until the stream has passed the copy.
        unsafe { self.download(to.expose_provenance(), from as usize, bytes, When::In(stream)) }
    }

    unsafe fn cuMemcpyDtoD_v2(&self, to: u64, from: u64, bytes: usize) -> Outcome {
        self.copy(to as usize, from as usize, bytes, When::Now)
    }

    unsafe fn cuMemcpyDtoDAsync_v2(
        &self,
        to: u64,
        from: u64,
        bytes: usize,
        stream: Handle,
    ) -> Outcome {
        self.copy(to as usize, from as usize, bytes, When::In(stream))
    }

    unsafe fn cuMemsetD8_v2(&self, to: u64, value: u8, count: usize) -> Outcome {
        self.fill(to as usize, value, count, When::Now)
    }

    unsafe fn cuMemsetD16_v2(&self, to: u64, value: u16, count: usize) -> Outcome {
        self.fill(to as usize, value, count, When::Now)
    }

    unsafe fn cuMemsetD32_v2(&self, to: u64, value: u32, count: usize) -> Outcome {
        self.fill(to as usize, value, count, When::Now)
    }

    unsafe fn cuMemsetD8Async(&self, to: u64, value: u8, count: usize, stream: Handle) -> Outcome {
        self.fill(to as usize, value, count, When::In(stream))
    }

    unsafe fn cuMemsetD16Async(
        &self,
        to: u64,
        value: u16,
        count: usize,
        stream: Handle,
    ) -> Outcome {
        self.fill(to as usize, value, count, When::In(stream))
    }

    unsafe fn cuMemsetD32Async(
        &self,
        to: u64,
        value: u32,
        count: usize,
        stream: Handle,
    ) -> Outcome {
        self.fill(to as usize, value, count, When::In(stream))
    }

    /// How the host caches it makes no difference here.
    unsafe fn cuMemHostAlloc(&self, host: *mut *mut c_void, bytes: usize, _: u32) -> Outcome {
        put(host, self.allocate_host(bytes)?)
    }

    unsafe fn cuMemHostGetDevicePointer_v2(
        &self,
        address: *mut u64,
        host: *mut c_void,
        _: u32,
    ) -> Outcome {
        self.pinned.end_of(host.addr()).ok_or(Code::INVALID_VALUE)?;
        put(address, host.addr() as u64)
    }

    unsafe fn cuMemAllocPitch_v2(
        &self,
        address: *mut u64,
        pitch: *mut usize,
        row_bytes: usize,
        height: usize,
        element_bytes: u32,
    ) -> Outcome {
        if ![4, 8, 16].contains(&element_bytes) {
            let problem =
                format_args!("a pitched allocation is asked for elements of {element_bytes} bytes");
            return Err(self
                .misuse(problem, "give 4, 8 or 16, which is the widest access that kernels make"));
        }
        let padded = row_bytes.checked_next_multiple_of(PITCH).ok_or(Code::INVALID_VALUE)?;
        let start = self.current()?.allocate(padded.saturating_mul(height), Origin::Device)?;
        put(address, start as u64).and(put(pitch, padded))
    }

    unsafe fn cuMemcpy3D_v2(&self, copy: *const Copy3d) -> Outcome {
        // SAFETY: the caller gives host memory of the stated shape, and the copy ends before the call.
        let operation = unsafe { self.copy_rows(get(copy)?) }?;
        self.stream_for(When::Now)?.enqueue(operation, true)
    }

    unsafe fn cuMemcpyPeerAsync(
        &self,
        to: u64,
        _: Handle,
        from: u64,
        _: Handle,
        bytes: usize,
        stream: Handle,
    ) -> Outcome {
        self.copy(to as usize, from as usize, bytes, When::In(stream))
    }

    unsafe fn cuIpcGetMemHandle(&self, handle: *mut IpcHandle, address: u64) -> Outcome {
        put(handle, self.export(address as usize)?)
    }

    unsafe fn cuIpcOpenMemHandle_v2(
        &self,
        address: *mut u64,
        handle: IpcHandle,
        _: u32,
    ) -> Outcome {
        put(address, self.import(handle)? as u64)
    }

    unsafe fn cuIpcCloseMemHandle(&self, address: u64) -> Outcome {
        self.free(address as usize)
    }
}
