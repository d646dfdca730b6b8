//! The driver, its devices and their contexts.

use std::ffi::c_char;
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use cuda_loader::calls::{Devices, Handle};
use cuda_loader::{Code, Outcome, Refusal};

use super::put;
use crate::device::GREATEST_PRIORITY;
use crate::{CpuDriver, context};

const STACK_LIMIT: u32 = 0;
const PRINT_BUFFER_LIMIT: u32 = 1;
const HEAP_LIMIT: u32 = 2;
const PENDING_LAUNCH_LIMIT: u32 = 4;
const PERSISTING_CACHE_LIMIT: u32 = 6;

/// Stores as much of `text` as fits in `len` bytes with a NUL after it.
fn put_text(out: *mut c_char, len: i32, text: &str) -> Outcome {
    let room =
        usize::try_from(len).ok().and_then(|len| len.checked_sub(1)).ok_or(Code::INVALID_VALUE)?;
    let bytes = text.bytes().take(room).chain([0]);
    bytes.enumerate().try_for_each(|(at, byte)| put(out.wrapping_add(at), byte as c_char))
}

impl Devices for CpuDriver {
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
        self.device(device).and_then(|_| put_text(name, len, "CPU device"))
    }

    /// All zeros, but for the device's number.
    unsafe fn cuDeviceGetUuid(&self, uuid: *mut [u8; 16], device: i32) -> Outcome {
        put(uuid, (self.device(device)?.number as u128).to_be_bytes())
    }

    /// It is on no bus.
    unsafe fn cuDeviceGetPCIBusId(&self, text: *mut c_char, len: i32, device: i32) -> Outcome {
        self.device(device).and_then(|_| put_text(text, len, "0000:00:00.0"))
    }

    unsafe fn cuDeviceTotalMem_v2(&self, bytes: *mut usize, device: i32) -> Outcome {
        put(bytes, self.device(device)?.machine.memory.capacity())
    }

    unsafe fn cuDeviceGetAttribute(&self, value: *mut i32, attribute: u32, device: i32) -> Outcome {
        self.device(device)?;
        put(value, self.config.profile.attribute(attribute).ok_or(Refusal::Missing)? as i32)
    }

    unsafe fn cuDevicePrimaryCtxRetain(&self, context: *mut Handle, device: i32) -> Outcome {
        put(context, self.contexts.of(self.device(device)?.number))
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
        if !context.is_null() {
            self.device_of(context)?;
        }
        context::set(context);
        Ok(())
    }

    unsafe fn cuCtxPushCurrent_v2(&self, context: Handle) -> Outcome {
        if context.is_null() {
            return Err(Code::INVALID_VALUE.into());
        }
        self.device_of(context).map(|_| context::push(context))
    }

    unsafe fn cuCtxPopCurrent_v2(&self, context: *mut Handle) -> Outcome {
        self.context()?;
        let popped = context::pop();
        if context.is_null() { Ok(()) } else { put(context, popped) }
    }

    unsafe fn cuCtxGetCurrent(&self, context: *mut Handle) -> Outcome {
        let is_own = self.device_of(context::current()).is_ok();
        put(context, if is_own { context::current() } else { ptr::null_mut() })
    }

    unsafe fn cuCtxGetDevice(&self, device: *mut i32) -> Outcome {
        put(device, self.context()?.number as i32)
    }

    unsafe fn cuCtxGetFlags(&self, flags: *mut u32) -> Outcome {
        put(flags, self.context()?.context_flags.load(Relaxed))
    }

    unsafe fn cuCtxSynchronize(&self) -> Outcome {
        self.outside_capture()?;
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
            HEAP_LIMIT if device.machine.memory.has_used_heap() => {
                let problem = format_args!("the device heap is resized after a kernel has used it");
                return Err(self.misuse(problem, "set the limit before the first such launch"));
            }
            // Every thread here has more stack than a GPU can give one, and prints at once.
            STACK_LIMIT | PRINT_BUFFER_LIMIT => {}
            PERSISTING_CACHE_LIMIT => device.persisting_bytes.store(value, Relaxed),
            HEAP_LIMIT => settings.heap_bytes = value,
            PENDING_LAUNCH_LIMIT => settings.pending_launches = value,
            _ => return Err(Refusal::Missing),
        }
        Ok(())
    }

    unsafe fn cuCtxGetLimit(&self, value: *mut usize, limit: u32) -> Outcome {
        let settings = *self.current()?.machine.settings.lock();
        match limit {
            PERSISTING_CACHE_LIMIT => put(value, self.current()?.persisting_bytes.load(Relaxed)),
            HEAP_LIMIT => put(value, settings.heap_bytes),
            PENDING_LAUNCH_LIMIT => put(value, settings.pending_launches),
            _ => Err(Refusal::Missing),
        }
    }

    /// A stream keeps its priority, which changes nothing here.
    unsafe fn cuCtxGetStreamPriorityRange(&self, least: *mut i32, greatest: *mut i32) -> Outcome {
        put(least, 0).and(put(greatest, GREATEST_PRIORITY))
    }

    /// All devices are in one memory, so each can reach every other.
    unsafe fn cuDeviceCanAccessPeer(&self, answer: *mut i32, device: i32, peer: i32) -> Outcome {
        put(answer, (self.device(device)?.number != self.device(peer)?.number).into())
    }

    unsafe fn cuDeviceGetP2PAttribute(
        &self,
        value: *mut i32,
        attribute: u32,
        from: i32,
        to: i32,
    ) -> Outcome {
        if self.device(from)?.number == self.device(to)?.number {
            return Err(Code::INVALID_DEVICE.into());
        }
        match attribute {
            // The link's rank, and whether it carries arrays.
            1 | 4 => put(value, 0),
            // Whether it carries accesses, and atomics.
            2 | 3 => put(value, 1),
            _ => Err(Code::INVALID_VALUE.into()),
        }
    }

    unsafe fn cuCtxEnablePeerAccess(&self, peer: Handle, _: u32) -> Outcome {
        let device = self.current()?;
        let peer = self.device_of(peer)?;
        if device.number == peer.number {
            return Err(Code::PEER_ACCESS_UNSUPPORTED.into());
        }
        let is_new = device.machine.memory.set_peer(&peer.machine.memory, true);
        if is_new { Ok(()) } else { Err(Code::PEER_ACCESS_ALREADY_ENABLED.into()) }
    }

    unsafe fn cuCtxDisablePeerAccess(&self, peer: Handle) -> Outcome {
        let device = self.current()?;
        let peer = self.device_of(peer)?;
        device.synchronize()?;
        let was_on = device.machine.memory.set_peer(&peer.machine.memory, false);
        if was_on { Ok(()) } else { Err(Code::PEER_ACCESS_NOT_ENABLED.into()) }
    }

    unsafe fn cuCtxResetPersistingL2Cache(&self) -> Outcome {
        self.current().map(drop)
    }
}
