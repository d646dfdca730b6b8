//! Modules, functions and launches.

use std::ffi::{CStr, c_char, c_void};

use cuda_loader::calls::{Handle, HostFunction, Kernels};
use cuda_loader::layouts::launch_extra;
use cuda_loader::{Code, Outcome, Refusal};

use super::{geometry, get, put};
use crate::CpuDriver;

impl CpuDriver {
    /// A pointer to each of a kernel's parameters, in the one buffer that the list `extra` names.
    fn unpack(
        &self,
        function: Handle,
        extra: *mut *mut c_void,
    ) -> Result<Vec<*mut c_void>, Refusal> {
        let mut buffer = std::ptr::null_mut();
        let mut bytes = 0;
        for at in (0..).step_by(2) {
            let value = || get(extra.wrapping_add(at + 1));
            match get(extra.wrapping_add(at))?.addr() {
                launch_extra::END => break,
                launch_extra::BUFFER => buffer = value()?,
                launch_extra::BUFFER_BYTES => bytes = get(value()?.cast::<usize>())?,
                _ => return Err(Code::INVALID_VALUE.into()),
            }
        }
        let layout = (self.functions.get(function)?.kernel.layout)();
        let needed = layout.last().map_or(0, |last| last.end);
        if bytes != needed || buffer.is_null() && needed > 0 {
            let problem =
                format_args!("a kernel that takes {needed} bytes is given a buffer of {bytes}");
            let refusal =
                self.misuse(problem, "give its address, and the end of the last parameter");
            return Err(if bytes > needed {
                Code::LAUNCH_OUT_OF_RESOURCES.into()
            } else {
                refusal
            });
        }
        Ok(layout.iter().map(|part| buffer.wrapping_byte_add(part.start)).collect())
    }
}

impl Kernels for CpuDriver {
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

    unsafe fn cuLaunchHostFunc(
        &self,
        stream: Handle,
        function: Option<HostFunction>,
        data: *mut c_void,
    ) -> Outcome {
        // SAFETY: the caller gives this function for this data.
        let call = unsafe { self.host_call(function, data) }?;
        self.stream(stream)?.enqueue(call, false)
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
        let mut unpacked;
        let parameters = match (parameters.is_null(), extra.is_null()) {
            (_, true) => parameters,
            (true, false) => {
                unpacked = self.unpack(function, extra)?;
                unpacked.as_mut_ptr()
            }
            (false, false) => return Err(Code::INVALID_VALUE.into()),
        };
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
