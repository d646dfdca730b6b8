//! Shows a sample's frames in a window, or draws them off screen, or does without drawing.
//!
//! A sample has one loop for all three:
//!
//! ```no_run
//! # use harness::{Gpu, Report, Result};
//! use viewer::{Setup, Viewer};
//!
//! fn run(flags: viewer::Flags, gpu: &Gpu, report: &mut Report) -> Result<()> {
//!     let setup = Setup { title: "Grey", keys: "", size: [640, 480], frames: 10 };
//!     let mut viewer = Viewer::open(gpu, flags, setup)?;
//!     let picture = viewer.interop().texture([1, 1], &[[128, 128, 128, 255]])?;
//!     while let Some(frame) = viewer.next_frame()? {
//!         // Map the picture here, and have a kernel write it.
//!         frame.show(&picture)?;
//!     }
//!     viewer.finish(report)
//! }
//! ```

mod animation;
mod camera;
mod canvas;
mod flags;
mod frame;
mod input;
mod offscreen;
mod screen;
mod window;

use std::time::Instant;

use animation::Animation;
use anyhow::{Context, Result, ensure};
pub use camera::Camera;
use canvas::Canvas;
pub use flags::Flags;
pub use frame::{Blend, Frame, Points, Program};
pub use graphics_interop::opengl::{Buffer, Interop, Texture};
use harness::{Report, Unit};
pub use input::{Button, Input};
use picture::ColourPicture;
use screen::Screen;
use simt_host::Gpu;

/// What a sample is shown with, unless the [`Flags`] say otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// The window's title.
    pub title: &'static str,
    /// What the keys and the mouse do. It is printed when a window opens.
    pub keys: &'static str,
    /// The width and height in pixels.
    pub size: [usize; 2],
    /// How many frames are drawn off screen.
    pub frames: usize,
}

/// Where a sample's frames go. A thread opens one in its life.
pub struct Viewer {
    /// Or why nothing can be drawn.
    graphics: Result<(Screen, Canvas), String>,
    interop: Interop,
    flags: Flags,
    size: [usize; 2],
    /// With none, it goes on until the window is closed.
    last_frame: Option<usize>,
    frames: usize,
    animation: Option<Animation>,
    started: Option<Instant>,
}

impl Viewer {
    /// Opens a window if someone is there to see it, and else a context with none.
    ///
    /// That no graphics driver works is an error only if the flags ask for a window or a picture.
    pub fn open(gpu: &Gpu, flags: Flags, setup: Setup) -> Result<Self> {
        let size = flags.size(setup.size);
        let graphics = match Screen::open(gpu, &flags, setup.title, size) {
            Ok(screen) => {
                let canvas = Canvas::new(screen.gl(), size)?;
                Ok((screen, canvas))
            }
            Err(error) if flags.need_graphics() => return Err(error),
            Err(error) => Err(error.to_string().lines().next().unwrap_or_default().to_owned()),
        };
        let screen = graphics.as_ref().ok().map(|(screen, _)| screen);
        let interop = screen.map_or_else(Interop::without_graphics, |screen| screen.interop(gpu));

        let has_window = screen.is_some_and(Screen::is_window);
        if has_window {
            eprintln!("{}\nEsc or q closes the window.", setup.keys);
        }
        let last_frame = flags.frames.or((!has_window).then_some(setup.frames));
        let animation = flags.wants_animation().then(|| Animation::new(size, last_frame));
        let animation = animation.transpose()?;
        Ok(Self { graphics, interop, flags, size, last_frame, frames: 0, animation, started: None })
    }

    /// What makes the buffers and textures that kernels write and frames draw.
    pub fn interop(&self) -> Interop {
        self.interop.clone()
    }

    /// The frames' width and height now.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Compiles two shaders in the GLSL that OpenGL 3.3 and OpenGL ES 3.0 have in common.
    ///
    /// They have no `#version`. The vertex shader can call `project(vec3)`, which applies the
    /// [`Camera`], and read `viewport`, the frame's size.
    pub fn program(&self, vertex: &str, fragment: &str) -> Result<Program> {
        let linked = self.canvas().map(|canvas| canvas.link(vertex, fragment)).transpose()?;
        Ok(Program(linked))
    }

    /// Shows the frame before, and begins the next. There is none after the last, or once the window
    /// has been closed. There is always a first.
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>> {
        self.started.get_or_insert_with(Instant::now);
        let mut inputs = Vec::new();
        if let (Ok((screen, canvas)), 1..) = (&mut self.graphics, self.frames) {
            if let Some(animation) = &mut self.animation {
                animation.add(&canvas.read()?)?;
            }
            if let Screen::Window(window) = screen {
                window.present(canvas)?;
                let Some(events) = window.poll() else { return Ok(None) };
                inputs = events;
            }
        }
        if self.last_frame == Some(self.frames) {
            return Ok(None);
        }
        // An animation keeps its size, and the window stretches it.
        if let (Ok((Screen::Window(window), canvas)), None) = (&mut self.graphics, &self.animation)
        {
            self.size = window.size();
            canvas.resize(self.size)?;
        }
        self.frames += 1;
        Ok(Some(Frame { canvas: self.canvas(), size: self.size, number: self.frames - 1, inputs }))
    }

    /// The latest frame, read back through OpenGL. With no graphics there is none.
    pub fn picture(&self) -> Result<Option<ColourPicture>> {
        self.canvas().map(Canvas::read).transpose()
    }

    /// Reports how the frames were drawn, and writes `--output`.
    pub fn finish(mut self, report: &mut Report) -> Result<()> {
        ensure!(self.frames > 0, "no frame was drawn");
        let picture = self.picture()?;
        let elapsed = self.started.map(|start| start.elapsed()).unwrap_or_default();

        let [width, height] = self.size;
        let (drawn, driver) = match &self.graphics {
            Ok((screen, canvas)) => {
                let place = if screen.is_window() { "in a window" } else { "off screen" };
                (format!("{place}, {width} × {height}"), canvas.driver())
            }
            Err(reason) => ("nothing".to_owned(), reason.clone()),
        };
        let route = self.interop.route().to_string();
        report.facts("graphics", [("drawn", drawn), ("driver", driver), ("interop", route)]);
        report.measure("frames", self.frames as f64, Unit::Count);
        report.time("a frame, by the host's clock", elapsed.div_f64(self.frames as f64));

        let Some(path) = &self.flags.output else { return Ok(()) };
        match self.animation.take() {
            Some(animation) => harness::write_file("--output", path, animation.finish()?)?,
            None => picture.context("nothing was drawn")?.save("--output", path)?,
        }
        report.show(format!("wrote {}", path.display()));
        Ok(())
    }

    fn canvas(&self) -> Option<&Canvas> {
        self.graphics.as_ref().ok().map(|(_, canvas)| canvas)
    }
}
