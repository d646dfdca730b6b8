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

use anyhow::{Result, ensure};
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

impl Setup {
    /// The first frame's size, once the flags have had their say.
    fn checked_size(&self, flags: &Flags) -> Result<[usize; 2]> {
        let size @ [width, height] = flags.size(self.size);
        ensure!(
            size.iter().all(|&side| side > 0 && i32::try_from(side).is_ok()),
            "a frame cannot be {width} × {height}\n  fix: give the `Setup` a size that a picture can have"
        );
        ensure!(self.frames > 0, "there is no frame to draw\n  fix: give the `Setup` 1 or more");
        Ok(size)
    }
}

/// Where a sample's frames go. A thread opens one in its life, and only the main thread gets a window.
pub struct Viewer {
    reel: Reel<OpenGl>,
    interop: Interop,
}

impl Viewer {
    /// Opens a window if someone is there to see it, and else a context with none.
    ///
    /// That no graphics driver works is an error only if the flags ask for a window or a picture.
    pub fn open(gpu: &Gpu, flags: Flags, setup: Setup) -> Result<Self> {
        let size = setup.checked_size(&flags)?;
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

    /// Fails unless the frames have the size of `stored`, the picture that `--file` names.
    pub fn require_size_of(&self, stored: &ColourPicture) -> Result<()> {
        let [width, height] = stored.size();
        ensure!(
            stored.size() == self.size(),
            "--file is {width} × {height}, and the frames are not\n  fix: leave out --width and --height"
        );
        Ok(())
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

#[test]
fn a_setup_with_no_pixel_or_no_frame_is_refused() {
    let is_taken = |size, frames| {
        Setup { title: "", keys: "", size, frames }.checked_size(&Flags::default()).is_ok()
    };
    assert!(is_taken([1, 1], 1));
    assert!(!is_taken([0, 480], 1) && !is_taken([4, usize::MAX], 1) && !is_taken([4, 4], 0));
}
