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
mod attribute;
mod camera;
mod canvas;
mod desktop;
mod draw;
mod flags;
mod frame;
mod framebuffer;
mod grid;
mod input;
mod layer;
mod offscreen;
mod painter;
mod program;
mod reel;
mod screen;
pub mod testing;
mod uniform;
#[cfg(feature = "vulkan")]
pub mod vulkan;
mod window;

use std::rc::Rc;

use anyhow::Result;
pub use attribute::Attribute;
pub use camera::Camera;
use canvas::Canvas;
pub use draw::{Blend, Draw, Sampling};
pub use flags::Flags;
pub use frame::Frame;
pub use graphics_interop::opengl::{Buffer, Interop, Texture};
pub use grid::grid_indices;
use harness::Report;
pub use input::{Button, Input, next_choice};
pub use layer::Layer;
use picture::ColourPicture;
use program::Linked;
pub use program::Program;
use reel::Reel;
use screen::{OpenGl, Screen};
use simt::texture::Texel;
use simt_host::Gpu;
pub use uniform::Uniform;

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
    reel: Reel<OpenGl>,
    interop: Interop,
}

impl Viewer {
    /// Opens a window if someone is there to see it, and else a context with none.
    ///
    /// That no graphics driver works is an error only if the flags ask for a window or a picture.
    pub fn open(gpu: &Gpu, flags: Flags, setup: Setup) -> Result<Self> {
        let size = flags.size(setup.size);
        let graphics = match Screen::open(gpu, &flags, setup.title, size) {
            Ok(screen) => Ok(OpenGl { canvas: Canvas::new(screen.gl(), size)?, screen }),
            Err(error) => Err(error),
        };
        let reel = Reel::new(graphics, flags, setup)?;
        let screen = reel.graphics().map(|graphics| &graphics.screen);
        let interop = screen.map_or_else(Interop::without_graphics, |screen| screen.interop(gpu));
        Ok(Self { reel, interop })
    }

    /// What makes the buffers and textures that kernels write and frames draw.
    pub fn interop(&self) -> Interop {
        self.interop.clone()
    }

    /// Whether anything is drawn. It is not with `--no-graphics`, or where no driver works.
    pub fn has_graphics(&self) -> bool {
        self.reel.graphics().is_some()
    }

    /// The frames' width and height now.
    pub fn size(&self) -> [usize; 2] {
        self.reel.size()
    }

    /// Compiles two shaders in the GLSL that OpenGL 3.3 and OpenGL ES 3.0 have in common.
    ///
    /// They have no `#version`. Both can use what follows, where `camera` is the draw's [`Camera`].
    ///
    /// ```glsl
    #[doc = include_str!("camera.glsl")]
    /// ```
    pub fn program(&self, vertex: &str, fragment: &str) -> Result<Program> {
        let linked = self.canvas().map(|canvas| Linked::new(&canvas.painter.gl, vertex, fragment));
        Ok(Program(linked.transpose()?))
    }

    /// Compiles a fragment shader for [`Draw::cover`].
    ///
    /// Its `in vec2 place` runs from (0, 0) at the bottom left to (1, 1) at the top right.
    pub fn cover_program(&self, fragment: &str) -> Result<Program> {
        self.program(program::COVER, fragment)
    }

    /// Makes a texture of this width and height to draw in.
    pub fn layer<T: Texel>(&self, size: [usize; 2]) -> Result<Layer<T>> {
        let painter = self.canvas().map(|canvas| Rc::clone(&canvas.painter));
        Layer::new(painter, self.interop(), size)
    }

    /// Shows the frame before, and begins the next. There is none after the last, or once the window
    /// has been closed. There is always a first.
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>> {
        let Some((number, inputs)) = self.reel.advance()? else { return Ok(None) };
        Ok(Some(Frame { canvas: self.canvas(), size: self.size(), number, inputs }))
    }

    /// The latest frame, read back through OpenGL. With no graphics there is none.
    pub fn picture(&self) -> Result<Option<ColourPicture>> {
        self.reel.picture()
    }

    /// Reports how the frames were drawn, and writes `--output`.
    pub fn finish(self, report: &mut Report) -> Result<()> {
        self.reel.finish(report, self.interop.route(), None)
    }

    fn canvas(&self) -> Option<&Canvas> {
        self.reel.graphics().map(|graphics| &graphics.canvas)
    }
}
