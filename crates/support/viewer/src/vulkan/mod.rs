//! The same viewer, drawing with Vulkan.
//!
//! ```no_run
//! # use harness::{Gpu, Report, Result};
//! use viewer::vulkan::{Flags, Layout, Look, Semaphores, Viewer};
//!
//! fn run(flags: Flags, gpu: &Gpu, report: &mut Report) -> Result<()> {
//!     let setup = viewer::Setup { title: "A dot", keys: "", size: [640, 480], frames: 10 };
//!     let mut viewer = Viewer::open(gpu, flags, setup, Semaphores::Timeline)?;
//!     let places = viewer.interop().buffer(&[[0.0f32; 4]])?;
//!     let scene = viewer.scene(
//!         "layout(location = 0) in vec4 place;
//!          void main() { gl_Position = project(place.xyz); gl_PointSize = 9.0; }",
//!         "layout(location = 0) out vec4 pixel; void main() { pixel = vec4(1.0); }",
//!         Layout::points(1).attribute(&places),
//!     )?;
//!     while let Some(frame) = viewer.next_frame()? {
//!         // Give CUDA its turn here, and have a kernel write the places.
//!         frame.draw(&scene, Look::default())?;
//!     }
//!     viewer.finish(report)
//! }
//! ```

mod canvas;
mod device;
mod layout;
mod scene;
mod shader;
mod swapchain;

use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use canvas::Canvas;
use device::{Instance, Surface};
use graphics_interop::vulkan::__private::queue_of;
pub use graphics_interop::vulkan::{Buffer, Download, Image, Interop, Semaphores, level_sizes};
use harness::Report;
pub use layout::{Attribute, Layout};
use picture::ColourPicture;
use scene::Pipeline;
pub use scene::{Look, Scene};
use simt_host::Gpu;
use swapchain::Window;

use crate::desktop::Desktop;
use crate::reel::{self, Graphics, Reel};
use crate::{Input, Setup};

// The flags of every sample that draws, less `--gles`. A doc comment here would replace a sample's help.
#[expect(missing_docs)]
#[derive(clap::Args, Clone, Debug, Default)]
#[group(id = "vulkan")]
#[command(mut_arg("gles", |flag| flag.hide(true)))]
pub struct Flags {
    #[command(flatten)]
    common: crate::Flags,
}

/// Where a sample's frames go.
pub struct Viewer {
    reel: Reel<Vulkan>,
    interop: Interop,
}

impl Viewer {
    /// Opens a window if someone is there to see it, and else a device with none.
    ///
    /// That no graphics driver works is an error only if the flags ask for a window or a picture.
    pub fn open(gpu: &Gpu, flags: Flags, setup: Setup, semaphores: Semaphores) -> Result<Self> {
        let flags = flags.common;
        ensure!(!flags.gles, "this sample draws with Vulkan\n  fix: leave out --gles");
        let size = setup.checked_size(&flags)?;
        let in_window = || {
            let surface = Surface::open(&flags, setup.title, size)?;
            let device = device::open(gpu, &surface.instance, Some(&surface))?;
            Ok((device, Some(surface)))
        };
        let offscreen = || {
            let device = Instance::new(&[]).and_then(|instance| device::open(gpu, &instance, None));
            device.map(|device| (device, None)).map_err(|error| {
                anyhow!(
                    "no Vulkan driver works: {error}\n  fix: install one, such as Debian's libvulkan1 and mesa-vulkan-drivers"
                )
            })
        };
        let graphics = match reel::open_either(&flags, in_window, offscreen) {
            Ok((handles, surface)) => {
                // SAFETY: the handles are as they should be, and this crate submits only through the
                // result's own queue. It draws with the shared objects only in Vulkan's turn.
                let interop = unsafe { Interop::new(gpu, handles, semaphores) }?;
                Ok(Vulkan::new(interop, surface, size)?)
            }
            Err(error) => Err(error),
        };
        let reel = Reel::new(graphics, flags, setup)?;
        let interop = match reel.graphics() {
            Some(graphics) => graphics.interop.clone(),
            None => Interop::without_graphics()?,
        };
        Ok(Self { reel, interop })
    }

    /// What makes the buffers and images that kernels write and frames draw, and orders their turns.
    pub fn interop(&self) -> Interop {
        self.interop.clone()
    }

    /// Compiles two shaders in Vulkan's GLSL, and binds them to what they draw.
    ///
    /// They have no `#version`. Both can use what [OpenGL's](crate::Viewer::program) can, and the
    /// `vec4 parameters` of the frame's [`Look`]. In clip space y is upwards, as in OpenGL, and z runs
    /// from 0 to w, as in Vulkan.
    pub fn scene(&self, vertex: &str, fragment: &str, layout: Layout) -> Result<Scene> {
        layout.validate(&self.interop)?;
        let canvas = self.reel.graphics().map(|graphics| &graphics.canvas);
        let pipeline = canvas.map(|canvas| Pipeline::new(canvas.pass(), vertex, fragment, layout));
        Ok(Scene(pipeline.transpose()?))
    }

    /// Shows the frame before, and begins the next. There is none after the last, or once the window
    /// has been closed. There is always a first.
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>> {
        let Some((number, inputs)) = self.reel.advance()? else { return Ok(None) };
        Ok(Some(Frame { graphics: self.reel.graphics(), number, inputs }))
    }

    /// The latest frame, read back through Vulkan. With no graphics there is none.
    pub fn picture(&self) -> Result<Option<ColourPicture>> {
        self.reel.picture()
    }

    /// Reports how the frames were drawn, and writes `--output`.
    pub fn finish(self, report: &mut Report) -> Result<()> {
        let order = match self.interop.semaphores() {
            Some(semaphores) => semaphores.to_string(),
            None => "the host, since no memory is shared".to_owned(),
        };
        self.reel.finish(report, self.interop.route(), Some(("ordered by", order)))
    }
}

/// The frame that is being drawn. With no graphics, drawing does nothing.
pub struct Frame<'a> {
    graphics: Option<&'a Vulkan>,
    number: usize,
    inputs: Vec<Input>,
}

impl Frame<'_> {
    /// How many came before it.
    pub fn number(&self) -> usize {
        self.number
    }

    /// What the user has done since the frame before.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.inputs.iter().copied()
    }

    /// Submits the drawing of the whole frame, and returns at once. It fails in CUDA's turn.
    pub fn draw(&self, scene: &Scene, look: Look) -> Result<()> {
        let (Some(graphics), Some(pipeline)) = (self.graphics, &scene.0) else { return Ok(()) };
        graphics.interop.require_vulkans_turn()?;
        graphics.canvas.draw(Some(pipeline), look)
    }
}

/// A device, and what every frame is drawn in.
struct Vulkan {
    window: Option<Window>,
    canvas: Canvas,
    interop: Interop,
}

impl Vulkan {
    fn new(interop: Interop, surface: Option<Surface>, size: [usize; 2]) -> Result<Self> {
        let queue = queue_of(&interop).expect("it was made with a queue");
        let canvas = Canvas::new(Rc::new(canvas::render_pass(queue)?), size)?;
        let window = surface.map(|surface| Window::new(queue, surface));
        Ok(Self { window, canvas, interop })
    }
}

impl Graphics for Vulkan {
    fn driver(&self) -> String {
        device::describe(&self.canvas.pass().queue().handles)
    }

    fn desktop(&mut self) -> Option<&mut Desktop> {
        self.window.as_mut().map(|window| &mut window.surface.desktop)
    }

    fn resize(&mut self, size: [usize; 2]) -> Result<()> {
        self.canvas.resize(size)
    }

    fn present(&mut self) -> Result<()> {
        self.window.as_mut().map_or(Ok(()), |window| window.present(&self.canvas))
    }

    fn read(&self) -> Result<ColourPicture> {
        self.canvas.read()
    }
}
