//! Opens the system's driver library.

use std::error::Error;
use std::ffi::c_char;
use std::sync::OnceLock;

use crate::{Code, Driver, Outcome, calls};

/// WSL keeps the driver in a folder that is not always on the library path.
const CANDIDATES: &[&str] = if cfg!(windows) {
    &["nvcuda.dll"]
} else {
    &["libcuda.so.1", "/usr/lib/wsl/lib/libcuda.so.1"]
};

pub(crate) struct Library {
    library: libloading::Library,
    pub(crate) name: &'static str,
}

impl Library {
    /// The library, `None` if none is installed, or why the installed one does not load.
    pub(crate) fn get() -> Result<Option<&'static Self>, &'static str> {
        static LIBRARY: OnceLock<Result<Option<Library>, String>> = OnceLock::new();
        LIBRARY.get_or_init(Self::open).as_ref().map(Option::as_ref).map_err(String::as_str)
    }

    fn open() -> Result<Option<Self>, String> {
        for &name in CANDIDATES {
            // SAFETY: loading NVIDIA's driver runs only its own initialisers.
            match unsafe { libloading::Library::new(name) } {
                Ok(library) => return Ok(Some(Self { library, name })),
                Err(error) => {
                    let reason = error.source().unwrap_or(&error).to_string();
                    if !means_absent(name, &reason) {
                        return Err(reason);
                    }
                }
            }
        }
        Ok(None)
    }

    /// # Safety
    ///
    /// `F` is the type of the function.
    pub(crate) unsafe fn symbol<F: Copy>(&self, name: &str) -> Option<F> {
        // SAFETY: the caller gives the type, and the library is never unloaded.
        unsafe { self.library.get::<F>(name) }.ok().map(|symbol| *symbol)
    }
}

/// Whether the loader's complaint is about `name` not being there, as opposed to being damaged or
/// lacking something that it needs.
fn means_absent(name: &str, reason: &str) -> bool {
    match std::env::consts::OS {
        "windows" => reason.contains("os error 126"),
        "linux" => {
            reason.contains("No such file")
                && !reason.contains("needed by")
                && reason.contains(name)
        }
        _ => true,
    }
}

/// The driver that calls go to unless another is installed.
pub(crate) fn system() -> &'static dyn Driver {
    match Library::get() {
        Ok(Some(library)) => library,
        _ => &Absent,
    }
}

/// Just enough of a driver for cust to say that there is no GPU.
struct Absent;

impl calls::Kernels for Absent {}
impl calls::Memory for Absent {}
impl calls::Textures for Absent {}
impl calls::Streams for Absent {}
impl calls::Graphs for Absent {}
impl calls::Devices for Absent {
    unsafe fn cuInit(&self, _: u32) -> Outcome {
        Err(Code::NO_DEVICE.into())
    }

    unsafe fn cuGetErrorString(&self, code: u32, text: *mut *const c_char) -> Outcome {
        // SAFETY: the caller gives somewhere to write.
        unsafe { text.write(Code(code).text().as_ptr()) };
        Ok(())
    }
}
