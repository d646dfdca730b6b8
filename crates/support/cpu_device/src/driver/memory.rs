//! Allocating, copying and sharing memory.

use std::ffi::c_void;

use cuda_loader::calls::{Handle, Memory};
use cuda_loader::layouts::{Copy3d, IpcHandle};
use cuda_loader::{Code, Outcome, Refusal};
use simt_executor::Origin;

use super::{get, put};
use crate::CpuDriver;
use crate::device::Device;
use crate::pool::RELEASE_THRESHOLD;
use crate::transfer::When;

/// What a GPU rounds a row up to.
const PITCH: usize = 512;

impl CpuDriver {
    fn pool_owner(&self, pool: Handle) -> Result<&Device, Refusal> {
        Ok(&self.devices[self.pools.device(pool).ok_or(Code::INVALID_VALUE)?])
    }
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
        put(address, self.allocate_in_stream(bytes, stream)? as u64)
    }

    unsafe fn cuMemFreeAsync(&self, address: u64, stream: Handle) -> Outcome {
        self.free_in_stream(address as usize, stream)
    }

    unsafe fn cuDeviceGetDefaultMemPool(&self, pool: *mut Handle, device: i32) -> Outcome {
        put(pool, self.pools.of(self.device(device)?.number))
    }

    unsafe fn cuMemPoolGetAttribute(
        &self,
        pool: Handle,
        attribute: u32,
        value: *mut c_void,
    ) -> Outcome {
        put(value.cast(), self.pool_owner(pool)?.pool.attribute(attribute)?)
    }

    unsafe fn cuMemPoolSetAttribute(
        &self,
        pool: Handle,
        attribute: u32,
        value: *mut c_void,
    ) -> Outcome {
        let pool = &self.pool_owner(pool)?.pool;
        if attribute != RELEASE_THRESHOLD {
            return Err(Refusal::Missing);
        }
        // SAFETY: the caller gives a value of the attribute's type, which for this one is `u64`.
        pool.set_threshold(*unsafe { value.cast::<u64>().as_ref() }.ok_or(Code::INVALID_VALUE)?);
        Ok(())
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
