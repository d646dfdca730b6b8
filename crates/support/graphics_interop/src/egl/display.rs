//! A GPU as EGL knows it.

#[cfg(unix)]
use std::os::fd::{AsRawFd, BorrowedFd};
use std::{fmt, ptr};

use khronos_egl::{ATTRIB_NONE, EGLDisplay, EXTENSIONS, Enum, Int, NONE, TRUE};
use simt_host::{Error, ErrorKind, Gpu, Result};

use super::EglStream;
use super::library::{Egl, RawDevice, unsupported};

const PLATFORM_DEVICE: Enum = 0x313F;
const CUDA_DEVICE: Int = 0x323A;
const FIFO_LENGTH: Int = 0x31FC;
/// While this is on, a consumer keeps its last frame, and may be given it again.
const SUPPORT_REUSE: Int = 0x3335;

/// An `EGLDisplay` on one GPU. It needs no monitor and no display server.
///
/// EGL gives all of a process the same one, so it is never terminated.
#[derive(Clone, Copy)]
pub struct Display {
    pub(super) egl: &'static Egl,
    pub(super) raw: EGLDisplay,
}

impl Display {
    /// Loads EGL, and finds `gpu` among its devices.
    pub fn open(gpu: &Gpu) -> Result<Self> {
        if gpu.is_cpu() {
            let problem = "an EGLStream runs only on a GPU, with NVIDIA's EGL";
            return Err(Error::new(ErrorKind::Unsupported, problem));
        }
        let egl = Egl::get()?;
        let device = find_device(egl, gpu)?;
        // SAFETY: EGL has listed the device.
        let found =
            unsafe { egl.core.get_platform_display(PLATFORM_DEVICE, device, &[ATTRIB_NONE]) };
        let does_not_start = |error| unsupported(format!("EGL does not start on {gpu}: {error}"));
        let display = found.map_err(does_not_start)?;
        egl.core.initialize(display).map_err(does_not_start)?;

        let extensions = egl.core.query_string(Some(display), EXTENSIONS).map_err(Error::other)?;
        let extensions = extensions.to_string_lossy();
        if !extensions.split_whitespace().any(|name| name == "EGL_KHR_stream_fifo") {
            return Err(unsupported(format!("EGL has no streams on {gpu}")));
        }
        Ok(Self { egl, raw: display.as_ptr() })
    }

    /// Makes a stream in which up to `frames` can wait. They arrive in order, and none is dropped
    /// while both sides are connected.
    pub fn stream(self, frames: u8) -> Result<EglStream> {
        if frames == 0 {
            return Err(Error::invalid_argument(
                "a stream has room for no frame",
                "give 1 or more",
            ));
        }
        let attributes = [FIFO_LENGTH, frames.into(), SUPPORT_REUSE, 0, NONE];
        // SAFETY: the list of attributes has its end.
        let raw = unsafe { (self.egl.create_stream)(self.raw, attributes.as_ptr()) };
        EglStream::new(self, raw, "making a stream")
    }

    /// Joins another process's stream, by its [`descriptor`](EglStream::descriptor).
    #[cfg(unix)]
    pub fn import(self, descriptor: BorrowedFd<'_>) -> Result<EglStream> {
        // SAFETY: the descriptor is open, and EGL neither keeps nor closes it.
        let raw = unsafe { (self.egl.import_stream)(self.raw, descriptor.as_raw_fd()) };
        EglStream::new(self, raw, "joining another process's stream")
    }
}

impl fmt::Debug for Display {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Display").field(&self.raw).finish()
    }
}

fn find_device(egl: &Egl, gpu: &Gpu) -> Result<RawDevice> {
    const ROOM: Int = 64;
    let mut devices = [ptr::null_mut(); ROOM as usize];
    let mut count = 0;
    // SAFETY: it writes one count, and no more devices than there is room for.
    unsafe { (egl.query_devices)(ROOM, devices.as_mut_ptr(), &mut count) };

    let is_the_gpu = |&device: &RawDevice| {
        let mut number = 0;
        // SAFETY: it writes one attribute. It fails for another maker's device.
        let has_number = unsafe { (egl.query_device)(device, CUDA_DEVICE, &mut number) } == TRUE;
        has_number && number as i32 == gpu.device().as_raw()
    };
    let found = devices.into_iter().take(count as usize).find(is_the_gpu);
    found.ok_or_else(|| unsupported(format!("EGL does not list {gpu}")))
}
