//! A window, and its OpenGL context.

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use glutin::config::{Api, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::raw_window_handle::HasWindowHandle;

use crate::desktop::Desktop;
use crate::framebuffer::Framebuffer;
use crate::{Flags, screen};

pub(crate) struct Window {
    pub(crate) gl: Rc<glow::Context>,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub(crate) desktop: Desktop,
}

impl Window {
    /// Opens it, and makes its context current.
    pub(crate) fn open(flags: &Flags, title: &str, size: [usize; 2]) -> Result<Self> {
        let api = if flags.gles { Api::GLES3 } else { Api::OPENGL };
        let template = ConfigTemplateBuilder::new().with_api(api).with_alpha_size(0);
        let (desktop, config) = Desktop::open(flags, title, size, |events, attributes| {
            // A frame is copied into the window, which only works without multisampling.
            let (window, config) = DisplayBuilder::new()
                .with_window_attributes(Some(attributes))
                .build(events, template, |configs| {
                    configs
                        .min_by_key(GlConfig::num_samples)
                        .expect("glutin fails if there is none")
                })
                .map_err(|error| anyhow!("the display has no OpenGL ({error})"))?;
            Ok((window.context("the display made no window")?, config))
        })?;

        let window = &desktop.window;
        let display = config.display();
        let handle = window.window_handle()?.as_raw();
        // SAFETY: the window is kept with the context, and dropped after it.
        let context = unsafe { screen::create_context(&display, &config, flags, Some(handle)) }?;
        let attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window is kept with the surface, and dropped after it.
        let surface = unsafe { display.create_window_surface(&config, &attributes) }?;
        let context = context.make_current(&surface)?;
        // Where the driver cannot wait for the monitor, frames just come faster.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        // SAFETY: the context is current.
        let gl = unsafe { screen::load(&display) };
        Ok(Self { gl, surface, context, desktop })
    }

    pub(crate) fn present(&self, frame: &Framebuffer) -> Result<()> {
        self.desktop.window.resize_surface(&self.surface, &self.context);
        frame.copy_to_window(self.desktop.size())?;
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}
