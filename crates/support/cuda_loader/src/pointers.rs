//! The pointers that calls and their structs both hold: handles and callbacks.

use std::ffi::c_void;

/// An object of the driver's, such as a stream or a module.
pub type Handle = *mut c_void;

/// What `cuStreamAddCallback` calls, with the stream's status.
pub type StreamCallback = unsafe extern "C" fn(stream: Handle, status: u32, data: *mut c_void);

/// What `cuLaunchHostFunc` calls.
pub type HostFunction = unsafe extern "C" fn(data: *mut c_void);
