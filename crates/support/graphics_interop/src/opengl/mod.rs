//! Buffers and textures of OpenGL 3.3 and OpenGL ES 3.0, or later.
//!
//! An object belongs to OpenGL, except while it is mapped. A mapping is a kernel's argument as a
//! `DeviceBuffer` is.
//!
//! ```
//! use cust::prelude::*;
//! use graphics_interop::opengl::Interop;
//! use simt::prelude::*;
//! use simt_host::{Gpu, GpuCode, Target};
//!
//! #[kernel]
//! fn raise(heights: ViewMut<f32>) {
//!     heights.set(thread::index_1d(), heights.get(thread::index_1d()) + 1.0);
//! }
//!
//! let gpu = Gpu::open(Target::cpu())?;
//! let raise = gpu.module(GpuCode::CPU_ONLY)?.kernel(raise)?;
//! let stream = Stream::new(StreamFlags::DEFAULT, None)?;
//! // With a context, this is `Interop::new(&gpu, gl)`.
//! let mut heights = Interop::without_graphics().buffer(&[1.0f32, 2.0])?;
//!
//! let mut mapped = heights.map()?;
//! raise.run(LaunchConfig::new(1, 2), &stream, (&mut mapped,))?;
//! mapped.unmap()?;
//! assert_eq!(heights.read()?, [2.0, 3.0]);
//! # Ok::<(), simt_host::Error>(())
//! ```
//!
//! A mapping cannot end while queued work uses it:
//!
//! ```compile_fail,E0505
//! # use graphics_interop::opengl::Buffer;
//! fn clear(buffer: &mut Buffer<f32>, stream: &cust::stream::Stream) -> simt_host::Result<()> {
//!     let mut mapped = buffer.map()?;
//!     simt_host::scope(|scope| {
//!         scope.set_zero(&mut mapped, stream)?;
//!         mapped.unmap()
//!     })
//! }
//! ```

mod buffer;
mod texture;

use std::rc::Rc;

pub use buffer::{Buffer, MappedBuffer};
use cuda_loader::calls;
use cuda_loader::layouts::graphics::ALL_GL_DEVICES;
pub use glow;
use glow::HasContext;
use simt::Element;
use simt::texture::Texel;
use simt_host::{Error, ErrorKind, Gpu, Result};
pub use texture::{MappedTexture, TexelFormat, Texture};

use crate::{Obstacle, Route};

/// A device and an OpenGL context. It makes the objects that both use.
///
/// The device is the current one whenever those are made or mapped.
#[derive(Clone, Debug)]
pub struct Interop {
    gl: Option<Rc<glow::Context>>,
    route: Route,
}

impl Interop {
    /// Pairs `gpu`, which is current, with a context, and finds out whether they can share memory.
    ///
    /// # Safety
    ///
    /// The context is current on this thread whenever the result, or an object made by it, is used or
    /// dropped. Other OpenGL calls neither delete those objects nor give them new storage, and leave
    /// the pixel store's row lengths and skips at 0.
    pub unsafe fn new(gpu: &Gpu, gl: Rc<glow::Context>) -> Self {
        let route = if gpu.is_cpu() {
            Route::Copied(Obstacle::CpuDevice)
        } else if draws_on(gpu) {
            Route::Shared
        } else {
            Route::Copied(Obstacle::OtherDevice)
        };
        Self { gl: Some(gl), route }
    }

    /// For a machine with no graphics driver. Its objects are plain device memory.
    pub fn without_graphics() -> Self {
        Self { gl: None, route: Route::DeviceOnly }
    }

    /// How results reach OpenGL.
    pub fn route(&self) -> Route {
        self.route
    }

    /// Makes a buffer of these elements, and registers it with `cuGraphicsGLRegisterBuffer`.
    pub fn buffer<T: Element>(&self, elements: &[T]) -> Result<Buffer<T>> {
        Buffer::new(self, elements)
    }

    /// Makes a texture of this width and height, and registers it with `cuGraphicsGLRegisterImage`.
    pub fn texture<T: Texel>(&self, size: [usize; 2], texels: &[T]) -> Result<Texture<T>> {
        Texture::new(self, size, texels)
    }
}

/// Whether the current OpenGL context is one of `gpu`'s.
fn draws_on(gpu: &Gpu) -> bool {
    const ROOM: u32 = 16;
    let mut devices = [0; ROOM as usize];
    let mut count = 0;
    // SAFETY: it writes one count, and no more devices than there is room for.
    let status =
        unsafe { calls::cuGLGetDevices_v2(&mut count, devices.as_mut_ptr(), ROOM, ALL_GL_DEVICES) };
    // It fails for another maker's context.
    let own = gpu.device().as_raw();
    status.result().is_ok() && devices.iter().take(count as usize).any(|&device| device == own)
}

/// Fails if an OpenGL call has, since the last time that this was asked.
fn check(gl: &glow::Context, action: &str) -> Result<()> {
    // SAFETY: every caller has the context from an `Interop`, whose maker keeps it current.
    match unsafe { gl.get_error() } {
        glow::NO_ERROR => Ok(()),
        glow::OUT_OF_MEMORY => {
            Err(Error::new(ErrorKind::OutOfMemory, format!("OpenGL has no memory for {action}")))
        }
        code => Err(Error::other(format!("OpenGL gave error {code:#06x} for {action}"))),
    }
}
