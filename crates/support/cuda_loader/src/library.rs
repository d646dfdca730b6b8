//! Opens the system's driver library.

use std::error::Error;
use std::sync::OnceLock;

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
