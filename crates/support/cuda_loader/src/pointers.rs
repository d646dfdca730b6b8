//! The pointers that calls and their structs both hold: handles and callbacks.

use std::any::Any;
use std::ffi::c_void;

/// An object of the driver's, such as a stream or a module.
pub type Handle = *mut c_void;

/// What `cuStreamAddCallback` calls, with the stream's status.
pub type StreamCallback = unsafe extern "C" fn(stream: Handle, status: u32, data: *mut c_void);

/// What `cuLaunchHostFunc` calls.
pub type HostFunction = unsafe extern "C" fn(data: *mut c_void);

/// The top 16 bits of an emulated handle. No address has them.
const EMULATED: usize = 0x5157;

/// A handle for a driver other than NVIDIA's to give out.
///
/// NVIDIA's driver follows a handle as a pointer, so a call that would give it this one is refused.
pub const fn emulated_handle(number: usize) -> Handle {
    std::ptr::without_provenance_mut(EMULATED << 48 | number)
}

pub(crate) fn is_emulated(argument: &dyn Any) -> bool {
    argument.downcast_ref::<Handle>().is_some_and(|handle| handle.addr() >> 48 == EMULATED)
}
