//! What OpenGL draws in: a texture for the colours, and a depth buffer.

use std::rc::Rc;

use anyhow::{Error, Result, ensure};
use glow::{HasContext, PixelPackData};
use picture::ColourPicture;

use crate::Draw;
use crate::painter::Painter;

#[derive(Debug)]
pub(crate) struct Framebuffer {
    painter: Rc<Painter>,
    name: glow::Framebuffer,
    depth: glow::Renderbuffer,
    size: [usize; 2],
}

impl Framebuffer {
    /// One that draws in `colour`, a texture of this size. It begins as transparent black.
    pub(crate) fn new(
        painter: &Rc<Painter>,
        colour: glow::Texture,
        size: [usize; 2],
    ) -> Result<Self> {
        const BOTH: u32 = glow::FRAMEBUFFER;
        const DEPTH: u32 = glow::RENDERBUFFER;
        let gl = &painter.gl;
        // SAFETY: the context is current.
        let name = unsafe { gl.create_framebuffer() }.map_err(Error::msg)?;
        // SAFETY: this too only makes an object.
        let depth = unsafe { gl.create_renderbuffer() }.map_err(Error::msg)?;
        let framebuffer = Self { painter: Rc::clone(painter), name, depth, size };
        let [width, height] = size.map(|side| side as i32);
        framebuffer.bind();
        // SAFETY: OpenGL checks the names and the size.
        let status = unsafe {
            gl.bind_renderbuffer(DEPTH, Some(depth));
            gl.renderbuffer_storage(DEPTH, glow::DEPTH_COMPONENT24, width, height);
            gl.framebuffer_renderbuffer(BOTH, glow::DEPTH_ATTACHMENT, DEPTH, Some(depth));
            let colour = Some(colour);
            gl.framebuffer_texture_2d(BOTH, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, colour, 0);
            gl.check_framebuffer_status(BOTH)
        };
        painter.check(&format!("making a framebuffer of {width} × {height}"))?;
        ensure!(status == glow::FRAMEBUFFER_COMPLETE, "OpenGL cannot draw in such texels");
        framebuffer.clear([0.0; 4]);
        Ok(framebuffer)
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Makes it what is drawn in and read from.
    fn bind(&self) -> &glow::Context {
        let gl = &self.painter.gl;
        let [width, height] = self.size.map(|side| side as i32);
        // SAFETY: the framebuffer is this context's.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.name));
            gl.viewport(0, 0, width, height);
        }
        gl
    }

    pub(crate) fn clear(&self, [red, green, blue, alpha]: [f32; 4]) {
        let gl = self.bind();
        // SAFETY: the context is current, and no call takes memory.
        unsafe {
            gl.depth_mask(true);
            gl.clear_color(red, green, blue, alpha);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    pub(crate) fn draw(&self, draw: Draw<'_>) -> Result<()> {
        self.bind();
        self.painter.draw(draw, self.size)
    }

    /// Stretches it over a window of this size.
    pub(crate) fn copy_to_window(&self, size: [usize; 2]) -> Result<()> {
        let gl = self.bind();
        let [width, height] = self.size.map(|side| side as i32);
        let [right, top] = size.map(|side| side as i32);
        let colour = glow::COLOR_BUFFER_BIT;
        // SAFETY: with no name it is the window's framebuffer, and OpenGL clips both rectangles.
        unsafe {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, None);
            gl.blit_framebuffer(0, 0, width, height, 0, 0, right, top, colour, glow::NEAREST);
        }
        self.painter.check("copying a frame")
    }

    pub(crate) fn read(&self) -> Result<ColourPicture> {
        let [width, height] = self.size;
        let mut pixels = vec![[0; 4]; width * height];
        let data = PixelPackData::Slice(Some(pixels.as_flattened_mut()));
        let [right, top] = self.size.map(|side| side as i32);
        // SAFETY: there is room for each pixel, and rows of four-byte pixels are not padded.
        unsafe { self.bind().read_pixels(0, 0, right, top, glow::RGBA, glow::UNSIGNED_BYTE, data) };
        self.painter.check("reading a frame")?;
        // OpenGL's rows run upwards.
        let downwards = pixels.chunks(width).rev().flatten();
        let opaque = downwards.map(|&[red, green, blue, _]| [red, green, blue, u8::MAX]);
        ColourPicture::new(self.size, opaque.collect())
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        // SAFETY: the context is current, and both are its own.
        unsafe {
            self.painter.gl.delete_framebuffer(self.name);
            self.painter.gl.delete_renderbuffer(self.depth);
        }
    }
}
