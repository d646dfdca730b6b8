//! The thread's OpenGL context, with a window or without.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Robustness, Version};
use glutin::display::GlDisplay;
use graphics_interop::opengl::Interop;
use picture::ColourPicture;
use simt_host::Gpu;
use winit::raw_window_handle::RawWindowHandle;

use crate::canvas::Canvas;
use crate::desktop::Desktop;
use crate::reel::{self, Graphics};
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
        assert!(
            flags.no_graphics || !HAS_CONTEXT.replace(true),
            "a thread can open only one viewer"
        );
        let window = || Ok(Self::Window(Box::leak(Box::new(Window::open(flags, title, size)?))));
        let offscreen = || {
            offscreen::open(gpu, flags).map(Self::Offscreen).map_err(|error| {
                anyhow!(
                    "no EGL driver works: {error}\n  fix: install one, such as Debian's libegl1 and libgl1-mesa-dri"
                )
            })
        };
        reel::open_either(flags, window, offscreen)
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
}

/// A context, and what every frame is drawn in.
pub(crate) struct OpenGl {
    pub(crate) screen: Screen,
    pub(crate) canvas: Canvas,
}

impl Graphics for OpenGl {
    fn driver(&self) -> String {
        self.canvas.painter.driver()
    }

    fn desktop(&mut self) -> Option<&mut Desktop> {
        match &mut self.screen {
            Screen::Window(window) => Some(&mut window.desktop),
            Screen::Offscreen(_) => None,
        }
    }

    fn resize(&mut self, size: [usize; 2]) -> Result<()> {
        self.canvas.resize(size)
    }

    fn present(&mut self) -> Result<()> {
        match &self.screen {
            Screen::Window(window) => window.present(&self.canvas.framebuffer),
            Screen::Offscreen(_) => Ok(()),
        }
    }

    fn read(&self) -> Result<ColourPicture> {
        self.canvas.framebuffer.read()
    }
}

/// Makes a context, with robust buffer access if the driver has that. glutin can ask for it only in
/// desktop OpenGL.
///
/// # Safety
///
/// The window, if there is one, outlives the context.
pub(crate) unsafe fn create_context<D: GlDisplay>(
    display: &D,
    config: &D::Config,
    flags: &Flags,
    window: Option<RawWindowHandle>,
) -> Result<D::NotCurrentContext> {
    let create = |robustness| {
        let attributes = context_attributes(flags).with_robustness(robustness).build(window);
        // SAFETY: the caller's promise.
        unsafe { display.create_context(config, &attributes) }
    };
    Ok(create(Robustness::RobustNoResetNotification).or_else(|_| create(Robustness::NotRobust))?)
}

/// OpenGL 3.3 or OpenGL ES 3.0. A driver may give a later version.
fn context_attributes(flags: &Flags) -> ContextAttributesBuilder {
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
