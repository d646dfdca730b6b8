//! A window, and its OpenGL context.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use glutin::config::{Api, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Fullscreen, WindowId};

use crate::canvas::Canvas;
use crate::input::Listener;
use crate::{Flags, Input, screen};

pub(crate) struct Window {
    pub(crate) gl: Rc<glow::Context>,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    window: winit::window::Window,
    events: EventLoop<()>,
    listener: Listener,
}

impl Window {
    /// Opens it, and makes its context current.
    pub(crate) fn open(flags: &Flags, title: &str, [width, height]: [usize; 2]) -> Result<Self> {
        // winit's own message names a file of its source.
        let events = EventLoop::new().ok();
        let events = events.context("there is no display, or X11's libraries are missing")?;
        let attributes = winit::window::Window::default_attributes()
            .with_title(title)
            .with_inner_size(PhysicalSize::new(width as u32, height as u32))
            .with_fullscreen(flags.fullscreen.then_some(Fullscreen::Borderless(None)));
        let api = if flags.gles { Api::GLES3 } else { Api::OPENGL };
        let template = ConfigTemplateBuilder::new().with_api(api).with_alpha_size(0);
        // A frame is copied into the window, which only works without multisampling.
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(&events, template, |configs| {
                configs.min_by_key(GlConfig::num_samples).expect("glutin fails if there is none")
            })
            .map_err(|error| anyhow!("the display has no OpenGL ({error})"))?;
        let window = window.context("the display made no window")?;

        let display = config.display();
        let handle = window.window_handle()?.as_raw();
        let attributes = screen::context_attributes(flags).build(Some(handle));
        // SAFETY: the window is kept with the context, and dropped after it.
        let context = unsafe { display.create_context(&config, &attributes) }?;
        let attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window is kept with the surface, and dropped after it.
        let surface = unsafe { display.create_window_surface(&config, &attributes) }?;
        let context = context.make_current(&surface)?;
        // Where the driver cannot wait for the monitor, frames just come faster.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        // SAFETY: the context is current.
        let gl = unsafe { screen::load(&display) };
        Ok(Self { gl, surface, context, window, events, listener: Listener::default() })
    }

    /// Its width and height, which are 1 or more even while it is minimised.
    pub(crate) fn size(&self) -> [usize; 2] {
        let PhysicalSize { width, height } = self.window.inner_size();
        [width, height].map(|side| side.max(1) as usize)
    }

    pub(crate) fn present(&self, canvas: &Canvas) -> Result<()> {
        self.window.resize_surface(&self.surface, &self.context);
        canvas.copy_to_window(self.size())?;
        Ok(self.surface.swap_buffers(&self.context)?)
    }

    /// What the user has done since the last call, or `None` if that was to close the window.
    pub(crate) fn poll(&mut self) -> Option<Vec<Input>> {
        self.events.pump_app_events(Some(Duration::ZERO), &mut self.listener);
        if self.listener.is_closed {
            self.window.set_visible(false);
            return None;
        }
        Some(std::mem::take(&mut self.listener.inputs))
    }
}

impl ApplicationHandler for Listener {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.hear(event);
    }
}
