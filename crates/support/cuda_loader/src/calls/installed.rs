//! Which driver the exported functions go to.

use std::cell::Cell;
use std::ffi::c_char;
use std::sync::OnceLock;

use super::{Devices, Driver, Graphs, Kernels, Memory, Streams, Textures};
use crate::library::Library;
use crate::{Code, Outcome};

static PROCESS_DRIVER: OnceLock<&'static dyn Driver> = OnceLock::new();

thread_local! {
    static THREAD_DRIVER: Cell<Option<&'static dyn Driver>> = const { Cell::new(None) };
}

/// Sends the calls of all threads to `driver`. Returns false if a call has already gone to another.
#[must_use]
pub fn install(driver: &'static dyn Driver) -> bool {
    PROCESS_DRIVER.set(driver).is_ok()
}

/// Sends this thread's calls to `driver`, whatever is [`install`]ed. `None` undoes that.
pub fn bind_thread(driver: Option<&'static dyn Driver>) {
    THREAD_DRIVER.set(driver);
}

pub(super) fn driver() -> &'static dyn Driver {
    THREAD_DRIVER.get().unwrap_or_else(|| *PROCESS_DRIVER.get_or_init(system_driver))
}

/// NVIDIA's driver, or one with no GPU if that is missing. Calls go to it by default.
pub fn system_driver() -> &'static dyn Driver {
    match Library::get() {
        Ok(Some(library)) => library,
        _ => &Absent,
    }
}

/// Just enough of a driver for cust to say that there is no GPU.
struct Absent;

impl Kernels for Absent {}
impl Memory for Absent {}
impl Textures for Absent {}
impl Streams for Absent {}
impl Graphs for Absent {}
impl Devices for Absent {
    unsafe fn cuInit(&self, _: u32) -> Outcome {
        Err(Code::NO_DEVICE.into())
    }

    unsafe fn cuGetErrorString(&self, code: u32, text: *mut *const c_char) -> Outcome {
        // SAFETY: the caller gives somewhere to write.
        unsafe { text.write(Code(code).text().as_ptr()) };
        Ok(())
    }
}
