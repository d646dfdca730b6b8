//! The thread's OpenGL context, with a window or without.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::display::GlDisplay;
use graphics_interop::opengl::Interop;
use simt_host::Gpu;

use crate::window::Window;
use crate::{Flags, offscreen};

thread_local! {
    static HAS_CONTEXT: Cell<bool> = const { Cell::new(false) };
}

/// A context that stays current for the rest of its thread's life.
///
/// It is never destroyed, and the thread gets no second one. So a buffer that outlives its viewer is
/// still safe to use and to drop.
pub(crate) enum Screen {
    Window(&'static mut Window),
    Offscreen(Rc<glow::Context>),
}

impl Screen {
    pub(crate) fn open(gpu: &Gpu, flags: &Flags, title: &str, size: [usize; 2]) -> Result<Self> {
        ensure!(!flags.no_graphics, "none was asked for");
        assert!(!HAS_CONTEXT.replace(true), "a thread can open only one viewer");
        if flags.need_window() || flags.allow_window() {
            match Window::open(flags, title, size) {
                Ok(window) => return Ok(Self::Window(Box::leak(Box::new(window)))),
                Err(error) if flags.need_window() => {
                    return Err(anyhow!(
                        "no window opens: {error}\n  fix: run it on a desktop, or use --output"
                    ));
                }
                Err(_) => {}
            }
        }
        let gl = offscreen::open(gpu, flags).map_err(|error| {
            anyhow!(
                "no EGL driver works: {error}\n  fix: install one, such as Debian's libegl1 and libgl1-mesa-dri"
            )
        })?;
        Ok(Self::Offscreen(gl))
    }

    pub(crate) fn gl(&self) -> Rc<glow::Context> {
        match self {
            Self::Window(window) => Rc::clone(&window.gl),
            Self::Offscreen(gl) => Rc::clone(gl),
        }
    }

    pub(crate) fn interop(&self, gpu: &Gpu) -> Interop {
        // SAFETY: the context stays current, and this crate only draws with the objects.
        unsafe { Interop::new(gpu, self.gl()) }
    }

    pub(crate) fn is_window(&self) -> bool {
        matches!(self, Self::Window(_))
    }
}

/// OpenGL 3.3 or OpenGL ES 3.0. A driver may give a later version.
pub(crate) fn context_attributes(flags: &Flags) -> ContextAttributesBuilder {
    let attributes = ContextAttributesBuilder::new();
    if flags.gles {
        attributes.with_context_api(ContextApi::Gles(Some(Version::new(3, 0))))
    } else {
        let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
        attributes.with_context_api(api).with_profile(GlProfile::Core)
    }
}

/// Finds OpenGL's functions.
///
/// # Safety
///
/// A context of `display` is current.
pub(crate) unsafe fn load(display: &impl GlDisplay) -> Rc<glow::Context> {
    // SAFETY: the caller's promise, and the display gives each function by its name.
    Rc::new(unsafe {
        glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name))
    })
}
