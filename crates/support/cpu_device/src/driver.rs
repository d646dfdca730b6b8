//! The driver's entry points. Each unpacks its arguments and calls the module that does the work.
//!
//! A call that is not here is reported as missing, which waives the sample by the call's name.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use cuda_loader::calls::{Handle, HostFunction, StreamCallback};
use cuda_loader::{Code, Driver, Outcome, Refusal};
use simt_executor::{Geometry, Origin};

use crate::CpuDriver;
use crate::device::Device;
use crate::event::Event;
use crate::pool::RELEASE_THRESHOLD;
use crate::system::CURRENT;
use crate::transfer::When;

const GREATEST_PRIORITY: i32 = -5;
const STACK_LIMIT: u32 = 0;
const HEAP_LIMIT: u32 = 2;
const PENDING_LAUNCH_LIMIT: u32 = 4;

/// Stores a call's result where its caller asked. Only entry points use it, on pointers that their
/// contract makes null or valid.
fn put<T>(out: *mut T, value: T) -> Outcome {
    let out = ptr::NonNull::new(out).ok_or(Code::INVALID_VALUE)?;
    // SAFETY: the entry point's caller gives a valid place for the result.
    unsafe { out.write(value) };
    Ok(())
}

/// A context's handle is its device's number, plus one so that it is not null.
fn context_handle(device: usize) -> Handle {
    ptr::without_provenance_mut(device + 1)
}

/// A pool's handle is its device's number too, in a range that no context's is in.
const FIRST_POOL: usize = 1 << 30;

impl CpuDriver {
    fn pool_owner(&self, pool: Handle) -> Result<&Device, Refusal> {
        let device = self.devices.get(pool.addr().wrapping_sub(FIRST_POOL));
        Ok(device.ok_or(Code::INVALID_VALUE)?)
    }
}

impl Driver for CpuDriver {
    unsafe fn cuGetErrorString(&self, code: u32, text: *mut *const c_char) -> Outcome {
        put(text, Code(code).text().as_ptr())
    }

    unsafe fn cuInit(&self, flags: u32) -> Outcome {
        if flags == 0 { Ok(()) } else { Err(Code::INVALID_VALUE.into()) }
    }

    unsafe fn cuDriverGetVersion(&self, version: *mut i32) -> Outcome {
        put(version, self.config.version)
    }

    unsafe fn cuDeviceGet(&self, device: *mut i32, ordinal: i32) -> Outcome {
        put(device, self.device(ordinal)?.number as i32)
    }

    unsafe fn cuDeviceGetCount(&self, count: *mut i32) -> Outcome {
        put(count, self.devices.len() as i32)
    }

    unsafe fn cuDeviceGetName(&self, name: *mut c_char, len: i32, device: i32) -> Outcome {
        self.device(device)?;
        let room = usize::try_from(len)
            .ok()
            .and_then(|len| len.checked_sub(1))
            .ok_or(Code::INVALID_VALUE)?;
        let bytes = "CPU device".bytes().take(room).chain([0]);
        bytes.enumerate().try_for_each(|(at, byte)| put(name.wrapping_add(at), byte as c_char))
    }

    unsafe fn cuDeviceTotalMem_v2(&self, bytes: *mut usize, device: i32) -> Outcome {
        put(bytes, self.device(device)?.machine.memory.capacity())
    }

    unsafe fn cuDeviceGetAttribute(&self, value: *mut i32, attribute: u32, device: i32) -> Outcome {
        self.device(device)?;
        put(value, self.config.profile.attribute(attribute).ok_or(Refusal::Missing)? as i32)
    }

    unsafe fn cuDevicePrimaryCtxRetain(&self, context: *mut Handle, device: i32) -> Outcome {
        put(context, context_handle(self.device(device)?.number))
    }

    /// The context lives as long as the process.
    unsafe fn cuDevicePrimaryCtxRelease_v2(&self, device: i32) -> Outcome {
        self.device(device).map(drop)
    }

    unsafe fn cuDevicePrimaryCtxSetFlags_v2(&self, device: i32, flags: u32) -> Outcome {
        // At most one way of waiting may be chosen.
        if (flags & 7).count_ones() > 1 {
            return Err(Code::INVALID_VALUE.into());
        }
        self.device(device).map(|device| device.context_flags.store(flags, Relaxed))
    }

    unsafe fn cuCtxSetCurrent(&self, context: Handle) -> Outcome {
        if context.addr() > self.devices.len() {
            return Err(Code::INVALID_CONTEXT.into());
        }
        CURRENT.set(context.addr().checked_sub(1));
        Ok(())
    }

    unsafe fn cuCtxGetCurrent(&self, context: *mut Handle) -> Outcome {
        put(context, CURRENT.get().map_or(ptr::null_mut(), context_handle))
    }

    unsafe fn cuCtxGetDevice(&self, device: *mut i32) -> Outcome {
        put(device, self.context()?.number as i32)
    }

    unsafe fn cuCtxGetFlags(&self, flags: *mut u32) -> Outcome {
        put(flags, self.context()?.context_flags.load(Relaxed))
    }

    unsafe fn cuCtxSynchronize(&self) -> Outcome {
        self.context()?.synchronize()
    }

    unsafe fn cuCtxSetLimit(&self, limit: u32, value: usize) -> Outcome {
        let device = self.current()?;
        device.synchronize()?;
        let mut settings = device.machine.settings.lock();
        match limit {
            HEAP_LIMIT if value > device.machine.memory.available() => {
                return Err(Code::OUT_OF_MEMORY.into());
            }
            // Every thread here has more stack than a GPU can give one.
            STACK_LIMIT => {}
            HEAP_LIMIT => settings.heap_bytes = value,
            PENDING_LAUNCH_LIMIT => settings.pending_launches = value,
            _ => return Err(Refusal::Missing),
        }
        Ok(())
    }

    unsafe fn cuCtxGetLimit(&self, value: *mut usize, limit: u32) -> Outcome {
        let settings = *self.current()?.machine.settings.lock();
        match limit {
            HEAP_LIMIT => put(value, settings.heap_bytes),
            PENDING_LAUNCH_LIMIT => put(value, settings.pending_launches),
            _ => Err(Refusal::Missing),
        }
    }

    /// A stream keeps its priority, which changes nothing here.
    unsafe fn cuCtxGetStreamPriorityRange(&self, least: *mut i32, greatest: *mut i32) -> Outcome {
        put(least, 0).and(put(greatest, GREATEST_PRIORITY))
    }

    /// Kernels are in the binary as host code, so only the empty image loads. PTX cannot run here.
    unsafe fn cuModuleLoadDataEx(
        &self,
        module: *mut Handle,
        image: *const c_void,
        _: u32,
        _: *mut u32,
        _: *mut *mut c_void,
    ) -> Outcome {
        // SAFETY: an image is at least one byte long.
        if unsafe { image.cast::<u8>().as_ref() } != Some(&0) {
            return Err(Refusal::Missing);
        }
        put(module, self.modules.insert(self.current()?.number))
    }

    unsafe fn cuModuleUnload(&self, module: Handle) -> Outcome {
        self.modules.remove(module)
    }

    unsafe fn cuModuleGetFunction(
        &self,
        function: *mut Handle,
        module: Handle,
        name: *const c_char,
    ) -> Outcome {
        // SAFETY: the caller gives a C string.
        let name = unsafe { CStr::from_ptr(name) };
        put(function, self.find_function(module, &name.to_string_lossy())?)
    }

    unsafe fn cuModuleGetGlobal_v2(
        &self,
        address: *mut u64,
        bytes: *mut usize,
        module: Handle,
        name: *const c_char,
    ) -> Outcome {
        // SAFETY: the caller gives a C string.
        let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
        let known = self.constants.lock().get_key_value(&*name).map(|(name, size)| (*name, *size));
        let (name, size) = known.ok_or(Code::NOT_FOUND)?;
        let memory = &self.devices[*self.modules.get(module)?].machine.memory;
        put(address, memory.constant(name, size).ok_or(Code::OUT_OF_MEMORY)? as u64)
            .and(put(bytes, size))
    }

    unsafe fn cuMemGetInfo_v2(&self, free: *mut usize, total: *mut usize) -> Outcome {
        let memory = &self.current()?.machine.memory;
        put(free, memory.available()).and(put(total, memory.capacity()))
    }

    unsafe fn cuMemAlloc_v2(&self, address: *mut u64, bytes: usize) -> Outcome {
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
        put(pool, ptr::without_provenance_mut(FIRST_POOL + self.device(device)?.number))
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
        self.current()?;
        self.pinned.register(host.expose_provenance()..host.addr().saturating_add(bytes))
    }

    unsafe fn cuMemHostUnregister(&self, host: *mut c_void) -> Outcome {
        self.synchronize_all()?;
        self.pinned.unregister(host.addr())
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

    unsafe fn cuStreamCreateWithPriority(
        &self,
        stream: *mut Handle,
        flags: u32,
        priority: i32,
    ) -> Outcome {
        let priority = priority.clamp(GREATEST_PRIORITY, 0);
        put(stream, self.streams.insert(self.current()?.new_stream(flags, priority)))
    }

    unsafe fn cuStreamGetPriority(&self, stream: Handle, priority: *mut i32) -> Outcome {
        put(priority, self.stream(stream)?.priority)
    }

    unsafe fn cuStreamGetFlags(&self, stream: Handle, flags: *mut u32) -> Outcome {
        put(flags, self.stream(stream)?.flags)
    }

    unsafe fn cuStreamWaitEvent(&self, stream: Handle, event: Handle, _: u32) -> Outcome {
        self.stream(stream)?.submit_after(self.event(event)?.mark(), drop);
        Ok(())
    }

    unsafe fn cuStreamAddCallback(
        &self,
        stream: Handle,
        callback: Option<StreamCallback>,
        data: *mut c_void,
        _: u32,
    ) -> Outcome {
        let (callback, handle, data) =
            (callback.ok_or(Code::INVALID_VALUE)?, stream.addr(), data.expose_provenance());
        self.stream(stream)?.submit_after(None, move |health| {
            let status = if let Err(Refusal::Failed(code)) = health { code.0 } else { 0 };
            let (handle, data) =
                (ptr::without_provenance_mut(handle), ptr::with_exposed_provenance_mut(data));
            // SAFETY: the caller gave this function for this data.
            Self::as_callback(|| unsafe { callback(handle, status, data) });
        });
        Ok(())
    }

    unsafe fn cuLaunchHostFunc(
        &self,
        stream: Handle,
        function: Option<HostFunction>,
        data: *mut c_void,
    ) -> Outcome {
        let (function, data) = (function.ok_or(Code::INVALID_VALUE)?, data.expose_provenance());
        // SAFETY: the caller gave this function for this data.
        let call = move || unsafe { function(ptr::with_exposed_provenance_mut(data)) };
        self.stream(stream)?.submit(move || Self::as_callback(call));
        Ok(())
    }

    unsafe fn cuStreamQuery(&self, stream: Handle) -> Outcome {
        self.stream(stream)?.query()
    }

    unsafe fn cuStreamSynchronize(&self, stream: Handle) -> Outcome {
        self.stream(stream)?.synchronize()
    }

    unsafe fn cuStreamDestroy_v2(&self, stream: Handle) -> Outcome {
        self.streams.remove(stream)
    }

    unsafe fn cuEventCreate(&self, event: *mut Handle, flags: u32) -> Outcome {
        self.current()?;
        put(event, self.events.insert(Event::new(flags)))
    }

    unsafe fn cuEventRecord(&self, event: Handle, stream: Handle) -> Outcome {
        self.event(event)?.record(&self.stream(stream)?);
        Ok(())
    }

    unsafe fn cuEventQuery(&self, event: Handle) -> Outcome {
        self.event(event)?.query()
    }

    unsafe fn cuEventSynchronize(&self, event: Handle) -> Outcome {
        self.event(event)?.synchronize()
    }

    unsafe fn cuEventDestroy_v2(&self, event: Handle) -> Outcome {
        self.events.remove(event)
    }

    unsafe fn cuEventElapsedTime(
        &self,
        milliseconds: *mut f32,
        start: Handle,
        end: Handle,
    ) -> Outcome {
        put(milliseconds, self.event(end)?.milliseconds_since(&*self.event(start)?)?)
    }

    unsafe fn cuFuncGetAttribute(
        &self,
        value: *mut i32,
        attribute: u32,
        function: Handle,
    ) -> Outcome {
        put(value, self.functions.get(function)?.attribute(attribute)?)
    }

    unsafe fn cuFuncSetAttribute(&self, function: Handle, attribute: u32, value: i32) -> Outcome {
        self.functions.get(function)?.set_attribute(attribute, value)
    }

    /// It is a hint, and there is no cache to divide.
    unsafe fn cuFuncSetCacheConfig(&self, function: Handle, _: u32) -> Outcome {
        self.functions.get(function).map(drop)
    }

    unsafe fn cuLaunchKernel(
        &self,
        function: Handle,
        grid_x: u32,
        grid_y: u32,
        grid_z: u32,
        block_x: u32,
        block_y: u32,
        block_z: u32,
        shared_bytes: u32,
        stream: Handle,
        parameters: *mut *mut c_void,
        extra: *mut *mut c_void,
    ) -> Outcome {
        if !extra.is_null() {
            return Err(Refusal::Missing);
        }
        let geometry =
            geometry([grid_x, grid_y, grid_z], [block_x, block_y, block_z], shared_bytes);
        // SAFETY: the caller gives the kernel's parameters.
        unsafe { self.launch(function, geometry, stream, parameters, false) }
    }

    unsafe fn cuLaunchCooperativeKernel(
        &self,
        function: Handle,
        grid_x: u32,
        grid_y: u32,
        grid_z: u32,
        block_x: u32,
        block_y: u32,
        block_z: u32,
        shared_bytes: u32,
        stream: Handle,
        parameters: *mut *mut c_void,
    ) -> Outcome {
        let geometry =
            geometry([grid_x, grid_y, grid_z], [block_x, block_y, block_z], shared_bytes);
        // SAFETY: the caller gives the kernel's parameters.
        unsafe { self.launch(function, geometry, stream, parameters, true) }
    }

    unsafe fn cuOccupancyMaxActiveBlocksPerMultiprocessor(
        &self,
        blocks: *mut i32,
        function: Handle,
        threads: i32,
        shared_bytes: usize,
    ) -> Outcome {
        let threads = u32::try_from(threads)
            .ok()
            .filter(|&threads| threads > 0)
            .ok_or(Code::INVALID_VALUE)?;
        put(blocks, self.functions.get(function)?.resident_blocks(threads, shared_bytes) as i32)
    }

    unsafe fn cuOccupancyMaxPotentialBlockSize(
        &self,
        blocks: *mut i32,
        threads: *mut i32,
        function: Handle,
        shared_for: *const c_void,
        shared_bytes: usize,
        limit: i32,
    ) -> Outcome {
        if !shared_for.is_null() {
            return Err(Refusal::Missing);
        }
        let (grid, block) = self.functions.get(function)?.best_shape(shared_bytes, limit as u32);
        put(blocks, grid as i32).and(put(threads, block as i32))
    }
}

fn geometry(grid: [u32; 3], block: [u32; 3], shared_bytes: u32) -> Geometry {
    Geometry { grid, block, shared_bytes: shared_bytes as usize }
}
