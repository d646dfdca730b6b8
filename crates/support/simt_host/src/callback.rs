//! Stream callbacks that are always called.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use cuda_loader::calls::{self, Handle};
use cuda_loader::{Code, DriverError};
use cust::stream::Stream;

use crate::error::Result;

/// Has the driver call `callback`, on a thread of its own, when the stream's work so far has ended.
///
/// This is `cuStreamAddCallback`. Unlike cust's `add_callback` it is called after a failure too, with
/// the error, so nobody waits for it in vain. A panic in it goes no further than the panic hook.
///
/// The stream stands still until the callback returns, and the callback must make no CUDA call.
/// Dropping a buffer is one. Send a message to another thread, and do the work there.
pub fn on_completion<F>(stream: &Stream, callback: F) -> Result<()>
where
    F: FnOnce(Result<(), DriverError>) + Send + 'static,
{
    unsafe extern "C" fn call<F: FnOnce(Result<(), DriverError>)>(
        _: Handle,
        status: u32,
        data: *mut c_void,
    ) {
        // SAFETY: `data` is the box made below, and the driver calls this once.
        let callback = unsafe { Box::from_raw(data.cast::<F>()) };
        let failure = DriverError { call: "cuStreamAddCallback", refusal: Code(status).into() };
        // Unwinding into the driver would abort. The panic hook has seen the panic.
        let _ = catch_unwind(AssertUnwindSafe(|| {
            callback(if status == 0 { Ok(()) } else { Err(failure) })
        }));
    }

    let data = Box::into_raw(Box::new(callback));
    // SAFETY: `call::<F>` expects exactly this box, which owns all that it needs.
    let status = unsafe {
        calls::cuStreamAddCallback(stream.as_inner().cast(), Some(call::<F>), data.cast(), 0)
    };
    // SAFETY: the driver refused the callback, so the box is still ours.
    Ok(status.result().inspect_err(|_| drop(unsafe { Box::from_raw(data) }))?)
}
