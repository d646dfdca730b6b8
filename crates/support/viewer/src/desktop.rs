//! A window and its events, whichever API draws in it.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

use crate::input::Listener;
use crate::{Flags, Input};

pub(crate) struct Desktop {
    pub(crate) window: Window,
    events: EventLoop<()>,
    listener: Listener,
}

impl Desktop {
    /// Connects to the display, and has `create` make the window, with whatever else its API needs.
    pub(crate) fn open<T>(
        flags: &Flags,
        title: &str,
        [width, height]: [usize; 2],
        create: impl FnOnce(&EventLoop<()>, WindowAttributes) -> Result<(Window, T)>,
    ) -> Result<(Self, T)> {
        // winit would panic at either.
        ensure!(std::thread::current().name() == Some("main"), "this is not the main thread");
        #[cfg(all(unix, not(target_os = "macos")))]
        xkbcommon_dl::x11::xkbcommon_x11_option().context("libxkbcommon-x11 is missing")?;
        // winit's own message names a file of its source.
        let events = EventLoop::new().ok();
        let events = events.context("there is no display, or X11's libraries are missing")?;
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(PhysicalSize::new(width as u32, height as u32))
            .with_fullscreen(flags.fullscreen.then_some(Fullscreen::Borderless(None)));
        let (window, rest) = create(&events, attributes)?;
        Ok((Self { window, events, listener: Listener::default() }, rest))
    }

    /// The window's width and height, which are 1 or more even while it is minimised.
    pub(crate) fn size(&self) -> [usize; 2] {
        let PhysicalSize { width, height } = self.window.inner_size();
        [width, height].map(|side| side.max(1) as usize)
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
