//! The system's EGL, and the functions of its extensions for devices and streams.

use std::ffi::c_void;
use std::sync::OnceLock;

use khronos_egl::{Attrib, Boolean, DynamicInstance, EGL1_5, EGLDisplay, Enum, Int};
use simt_host::{Error, ErrorKind, Result};

pub(super) type RawDevice = *mut c_void;
pub(super) type RawStream = *mut c_void;

/// Declares each function once, as a field and as the name to look up.
macro_rules! functions {
    ($($field:ident = $name:ident($($parameter:ty),*) -> $result:ty;)*) => {
        /// It is never unloaded, since drivers leave handlers behind that run when the process ends.
        #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has file descriptors"))]
        pub(super) struct Egl {
            pub(super) core: DynamicInstance<EGL1_5>,
            $(pub(super) $field: unsafe extern "system" fn($($parameter),*) -> $result,)*
        }

        impl Egl {
            fn find_functions(core: DynamicInstance<EGL1_5>) -> Result<Self, String> {
                $(
                    let name = stringify!($name);
                    let found = core.get_proc_address(name);
                    let found = found.ok_or_else(|| format!("no EGL driver here has {name}"))?;
                    // SAFETY: this is the function's type in Khronos's `eglext.h`.
                    let $field = unsafe {
                        std::mem::transmute::<
                            extern "system" fn(),
                            unsafe extern "system" fn($($parameter),*) -> $result,
                        >(found)
                    };
                )*
                Ok(Self { core, $($field),* })
            }
        }
    };
}

functions! {
    // `khronos_egl`'s own form panics at the error codes of streams.
    get_error = eglGetError() -> Int;
    query_devices = eglQueryDevicesEXT(Int, *mut RawDevice, *mut Int) -> Boolean;
    query_device = eglQueryDeviceAttribEXT(RawDevice, Int, *mut Attrib) -> Boolean;
    create_stream = eglCreateStreamKHR(EGLDisplay, *const Int) -> RawStream;
    destroy_stream = eglDestroyStreamKHR(EGLDisplay, RawStream) -> Boolean;
    query_stream = eglQueryStreamKHR(EGLDisplay, RawStream, Enum, *mut Int) -> Boolean;
    export_stream = eglGetStreamFileDescriptorKHR(EGLDisplay, RawStream) -> Int;
    import_stream = eglCreateStreamFromFileDescriptorKHR(EGLDisplay, Int) -> RawStream;
}

impl Egl {
    pub(super) fn get() -> Result<&'static Self> {
        static EGL: OnceLock<Result<Egl, String>> = OnceLock::new();
        EGL.get_or_init(Self::load).as_ref().map_err(|problem| unsupported(problem.clone()))
    }

    fn load() -> Result<Self, String> {
        // SAFETY: the library of that name is the system's EGL.
        let core = unsafe { DynamicInstance::<EGL1_5>::load_required() };
        Self::find_functions(core.map_err(|error| format!("EGL 1.5 does not load: {error}"))?)
    }

    /// The error of the call that has just failed on this thread.
    pub(super) fn error(&self, action: &str) -> Error {
        // SAFETY: it takes no argument.
        let code = unsafe { (self.get_error)() };
        Error::other(format!("EGL gave error {code:#06x} for {action}"))
    }
}

/// The error for a machine that lacks NVIDIA's EGL.
pub(super) fn unsupported(problem: String) -> Error {
    Error::new(ErrorKind::Unsupported, problem).with_fix(
        "install libegl1 and NVIDIA's EGL driver, which a container gets with \
         NVIDIA_DRIVER_CAPABILITIES=all",
    )
}
