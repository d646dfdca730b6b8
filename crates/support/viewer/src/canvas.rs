//! What every frame is drawn in, with or without a window.

use std::rc::Rc;

use anyhow::{Context, Error, Result, ensure};
use glow::{HasContext, PixelUnpackData};
use graphics_interop::opengl::TexelFormat;
use simt::texture::Texel;

use crate::draw::Sampled;
use crate::framebuffer::Framebuffer;
use crate::painter::Painter;
use crate::program::{COVER, Linked};
use crate::{Buffer, Draw, Program, Sampling};

pub(crate) struct Canvas {
    pub(crate) painter: Rc<Painter>,
    pub(crate) framebuffer: Framebuffer,
    colour: glow::Texture,
    /// Takes a pixel buffer on its way to the frame.
    staging: glow::Texture,
    /// Stretches a texture over the frame.
    stretch: Program,
}

/// Where a picture's first row goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FirstRow {
    Top,
    Bottom,
}

impl Canvas {
    pub(crate) fn new(gl: Rc<glow::Context>, size: [usize; 2]) -> Result<Self> {
        let stretch = Program(Some(Linked::new(&gl, COVER, include_str!("picture.frag"))?));
        // SAFETY: the context is current.
        let new_texture = || unsafe { gl.create_texture() }.map_err(Error::msg);
        let colour = new_texture()?;
        let staging = new_texture()?;
        let painter = Rc::new(Painter::new(gl)?);
        fill::<[u8; 4]>(&painter, colour, size, None)?;
        let framebuffer = Framebuffer::new(&painter, colour, size)?;
        Ok(Self { painter, framebuffer, colour, staging, stretch })
    }

    pub(crate) fn resize(&mut self, size: [usize; 2]) -> Result<()> {
        if size != self.framebuffer.size() {
            fill::<[u8; 4]>(&self.painter, self.colour, size, None)?;
            self.framebuffer = Framebuffer::new(&self.painter, self.colour, size)?;
        }
        Ok(())
    }

    /// Replaces the frame with a texture of `T`.
    pub(crate) fn show<T: Texel>(
        &self,
        texture: Option<glow::Texture>,
        first_row: FirstRow,
    ) -> Result<()> {
        let mut draw = Draw::cover(&self.stretch)
            .uniform("is_grey", T::CHANNELS == 1)
            .uniform("is_top_first", first_row == FirstRow::Top);
        draw.textures.push(("picture", Sampled { texture, sampling: Sampling::Nearest }));
        self.framebuffer.clear([0.0; 4]);
        self.framebuffer.draw(draw)
    }

    pub(crate) fn show_pixels<T: Texel>(&self, pixels: &Buffer<T>, size: [usize; 2]) -> Result<()> {
        let buffer = pixels.name().context("the pixels are not from the viewer's `interop()`")?;
        fill::<T>(&self.painter, self.staging, size, Some(buffer))?;
        self.show::<T>(Some(self.staging), FirstRow::Top)
    }
}

/// Gives a texture this size, and the pixels of a buffer if there is one.
fn fill<T: Texel>(
    painter: &Painter,
    texture: glow::Texture,
    size: [usize; 2],
    pixels: Option<glow::Buffer>,
) -> Result<()> {
    const TARGET: u32 = glow::TEXTURE_2D;
    let gl = &painter.gl;
    let TexelFormat { internal_format, format, data_type, .. } = TexelFormat::of::<T>();
    let [width, height] = size.map(|side| side as i32);
    // SAFETY: the context is current, and this parameter is one number.
    let most = unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) };
    ensure!(
        width.max(height) <= most,
        "this driver cannot draw a picture of {width} × {height}\n  fix: give one with no side over {most}"
    );
    let internal_format = internal_format as i32;
    let start = PixelUnpackData::BufferOffset(0);
    // SAFETY: OpenGL checks that the buffer is long enough. With none, a null pointer reads nothing.
    unsafe {
        gl.bind_texture(TARGET, Some(texture));
        gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, pixels);
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
        gl.tex_image_2d(TARGET, 0, internal_format, width, height, 0, format, data_type, start);
        gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
    }
    painter.check(&format!("a picture of {width} × {height}"))
}
