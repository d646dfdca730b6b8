//! Which driver the exported functions go to.

use std::ffi::c_char;
use std::sync::OnceLock;

use super::{Devices, Driver, Graphs, Kernels, Memory, Streams, Textures};
use crate::library::Library;
use crate::{Code, Outcome};

static DRIVER: OnceLock<&'static dyn Driver> = OnceLock::new();

/// Sends all calls to `driver`. Returns false if a call has already gone to another.
#[must_use]
pub fn install(driver: &'static dyn Driver) -> bool {
    DRIVER.set(driver).is_ok()
}

pub(super) fn driver() -> &'static dyn Driver {
    *DRIVER.get_or_init(system)
}

/// The driver that calls go to unless another is installed.
fn system() -> &'static dyn Driver {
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
