//! An OpenGL context with no window and no display server, from EGL.

#[cfg(not(target_vendor = "apple"))]
pub(crate) use egl::open;

#[cfg(target_vendor = "apple")]
pub(crate) fn open(
    _: &simt_host::Gpu,
    _: &crate::Flags,
) -> anyhow::Result<std::rc::Rc<glow::Context>> {
    anyhow::bail!("macOS has no EGL")
}

#[cfg(not(target_vendor = "apple"))]
mod egl {
    use std::rc::Rc;

    use anyhow::{Context, Result, anyhow};
    use glutin::api::egl::context::PossiblyCurrentContext;
    use glutin::api::egl::device::Device;
    use glutin::api::egl::display::Display;
    use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::display::GlDisplay;
    use graphics_interop::Route;
    use graphics_interop::opengl::Interop;
    use simt_host::Gpu;

    use crate::{Flags, screen};

    /// Makes a context current for good: on `gpu` if EGL has it, and else on the first device that works.
    pub(crate) fn open(gpu: &Gpu, flags: &Flags) -> Result<Rc<glow::Context>> {
        let mut fallback = Err(anyhow!("EGL has no device"));
        for device in Device::query_devices()? {
            match context_on(&device, flags) {
                Ok((context, gl)) if gpu.is_cpu() || shares_memory(gpu, &gl) => {
                    std::mem::forget(context);
                    return Ok(gl);
                }
                opened if fallback.is_err() => fallback = opened,
                _ => {}
            }
        }
        let (context, gl) = fallback?;
        context.make_current_surfaceless()?;
        std::mem::forget(context);
        Ok(gl)
    }

    fn shares_memory(gpu: &Gpu, gl: &Rc<glow::Context>) -> bool {
        // SAFETY: the context has just been made current, and the result ends with this line.
        unsafe { Interop::new(gpu, Rc::clone(gl)) }.route() == Route::Shared
    }

    fn context_on(
        device: &Device,
        flags: &Flags,
    ) -> Result<(PossiblyCurrentContext, Rc<glow::Context>)> {
        // SAFETY: it is given no handle of a native display.
        let display = unsafe { Display::with_device(device, None) }?;
        let template = ConfigTemplateBuilder::new()
            .with_surface_type(ConfigSurfaceTypes::empty())
            .with_api(if flags.gles { Api::GLES3 } else { Api::OPENGL });
        // SAFETY: the template names no window.
        let config = unsafe { display.find_configs(template.build()) }?.next();
        let config = config.context("the device cannot draw with this API")?;
        // SAFETY: it is given no window.
        let context = unsafe { screen::create_context(&display, &config, flags, None) }?;
        let context = context.make_current_surfaceless()?;
        // SAFETY: the context is current.
        Ok((context, unsafe { screen::load(&display) }))
    }
}
