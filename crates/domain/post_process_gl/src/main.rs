//! OpenGL draws a scene, a kernel blurs it, and OpenGL shows the result. Nothing leaves the GPU.
//!
//! The scene is drawn in a texture. While that is mapped it is a CUDA array, which the kernel reads
//! through a texture object. The frame has the scene on its left, and the blur on its right.

mod reference;
mod scene;

use std::path::PathBuf;
use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{Pixel, TILE};
use picture::ColourPicture;
use scene::Scene;
use simt::ViewMut2d;
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};
use viewer::{Buffer, Button, Camera, Draw, Input, Interop, Sampling, Setup, Viewer};

#[derive(clap::Args)]
struct Args {
    /// The blur's radius in pixels
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = count(0..=WIDEST_RADIUS))]
    radius: u32,

    /// How the result goes back to OpenGL
    #[arg(long, value_enum, default_value_t = Route::Buffer)]
    route: Route,

    /// How much of the frame is left sharp, in percent
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = count(0..=100usize))]
    sharp: usize,

    /// Draw this picture in the place of the scene, and open no window
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    view: viewer::Flags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Route {
    /// The kernel writes a mapped pixel buffer
    Buffer,
    /// It writes a mapped texture, through a surface
    Texture,
}

/// What the kernel writes.
enum Output {
    Buffer(Buffer<Pixel>, [usize; 2]),
    Texture(viewer::Texture<Pixel>),
}

const KEYS: &str = "Drag to turn the scene, and scroll to zoom. a stops it turning by itself.\n\
    + and - change the radius, and space turns the blur off. A drag with the right button moves its edge.";

/// At this radius, a block's tile takes 25 KiB of shared memory.
const WIDEST_RADIUS: u32 = 32;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let photo = args.file.as_deref().map(|path| ColourPicture::open("--file", path)).transpose()?;
    let size = photo.as_ref().map_or(gpu.default_size([512, 512], [96, 96]), ColourPicture::size);
    let setup =
        Setup { title: "post_process_gl", keys: KEYS, size, frames: gpu.default_size(4, 1) };
    let mut viewer = Viewer::open(gpu, args.view.offscreen_if(photo.is_some()), setup)?;
    let size @ [width, height] = viewer.size();
    gpu.require_memory_for([("--width", width), ("--height", height)], |[w, h]| 48 * w * h)?;

    let interop = viewer.interop();
    let mut scene = Scene::new(&viewer, photo)?;
    let mut output = Output::new(&interop, args.route, size)?;
    let wipe = viewer.cover_program(include_str!("wipe.frag"))?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let mut controls = Controls::new(args.radius, args.sharp);
    while let Some(frame) = viewer.next_frame()? {
        frame.inputs().for_each(|input| controls.steer(input, frame.size()));
        if controls.is_turning {
            controls.camera.yaw += 0.01;
        }
        if frame.size() != output.size() {
            output = Output::new(&interop, args.route, frame.size())?;
        }

        // 1. OpenGL draws in a texture.
        scene.draw(frame.size(), controls.camera)?;

        // 2. CUDA borrows that texture, and blurs it.
        let mapped = scene.layer.map()?;
        blur(gpu, &stream, &mapped, controls.radius, &mut output)?;
        mapped.unmap()?;

        // 3. OpenGL shows the result, and the scene over its left part.
        match &output {
            Output::Buffer(pixels, size) => frame.show_pixels(pixels, *size)?,
            Output::Texture(texture) => frame.show(texture)?,
        }
        frame.draw(
            Draw::cover(&wipe)
                .texture("scene", scene.layer.texture(), Sampling::Nearest)
                .uniform("edge", controls.sharp_columns(frame.size()[0]) as f32),
        )?;
    }
    let last_frame = viewer.picture()?;
    viewer.finish(report)?;

    // 4. Read the scene and the result back through OpenGL, and repeat the blur on the host.
    let drawn = scene.read()?;
    let expected = reference::blur(&drawn, controls.radius);
    report.check_each("the blurred scene", &output.read()?, |i| expected.pixels()[i]);
    if let Some(frame) = last_frame {
        let sharp_columns = controls.sharp_columns(frame.size()[0]);
        reference::check_frame(report, frame.pixels(), [&drawn, &expected], sharp_columns);
    }
    Ok(())
}

fn blur(
    gpu: &Gpu,
    stream: &Stream,
    scene: &Array<Pixel>,
    radius: u32,
    output: &mut Output,
) -> Result<()> {
    let scene = Texture::new(scene, Sampler::in_texels(Filter::Nearest, Edge::Clamp))?;
    let config = LaunchConfig::covering_2d(output.size(), [TILE, TILE])
        .with_shared_bytes(kernels::shared_bytes(radius));
    match output {
        Output::Buffer(pixels, size) => {
            let mut mapped = pixels.map()?;
            let arguments = (&scene, radius, ViewMut2d::args(&mut mapped, *size));
            gpu.kernel(kernels::blur_to_buffer)?.run(config, stream, arguments)?;
            Ok(mapped.unmap()?)
        }
        Output::Texture(texture) => {
            let mapped = texture.map()?;
            let mut surface = Surface::new(&mapped)?;
            let arguments = (&scene, radius, &mut surface);
            gpu.kernel(kernels::blur_to_surface)?.run(config, stream, arguments)?;
            drop(surface);
            Ok(mapped.unmap()?)
        }
    }
}

impl Output {
    fn new(interop: &Interop, route: Route, size: [usize; 2]) -> Result<Self> {
        let blank = vec![[0; 4]; size[0] * size[1]];
        Ok(match route {
            Route::Buffer => Self::Buffer(interop.buffer(&blank)?, size),
            Route::Texture => Self::Texture(interop.texture(size, &blank)?),
        })
    }

    fn size(&self) -> [usize; 2] {
        match self {
            Self::Buffer(_, size) => *size,
            Self::Texture(texture) => texture.size(),
        }
    }

    fn read(&self) -> Result<Vec<Pixel>> {
        Ok(match self {
            Self::Buffer(pixels, _) => pixels.read()?,
            Self::Texture(texture) => texture.read()?,
        })
    }
}

/// What the keys and the mouse change.
struct Controls {
    camera: Camera,
    is_turning: bool,
    radius: u32,
    is_blurred: bool,
    /// The share of the frame's width that is left sharp.
    sharp: f32,
}

impl Controls {
    fn new(radius: u32, sharp_percent: usize) -> Self {
        let camera = Camera { yaw: 0.3, pitch: 0.2, distance: 3.3 };
        let sharp = sharp_percent as f32 / 100.0;
        Self { camera, is_turning: true, radius, is_blurred: true, sharp }
    }

    fn steer(&mut self, input: Input, [width, _]: [usize; 2]) {
        match input {
            Input::Key('a') => self.is_turning = !self.is_turning,
            Input::Key(' ') => self.is_blurred = !self.is_blurred,
            Input::Key('+' | '=') => self.radius = (self.radius + 1).min(WIDEST_RADIUS),
            Input::Key('-') => self.radius = self.radius.saturating_sub(1),
            Input::Drag { button: Button::Right, at: [x, _], .. } => self.sharp = x / width as f32,
            other => self.camera.steer(other),
        }
    }

    fn sharp_columns(&self, width: usize) -> usize {
        if self.is_blurred { (self.sharp * width as f32) as usize } else { width }
    }
}
