//! A texture to draw in.

use std::rc::Rc;

use anyhow::{Result, ensure};
use graphics_interop::opengl::MappedTexture;
use simt::texture::Texel;

use crate::framebuffer::Framebuffer;
use crate::painter::Painter;
use crate::{Draw, Interop, Texture};

/// The longest side that a layer can have, where the driver allows as much.
const LONGEST_SIDE: usize = 16384;

/// A texture with a depth buffer. OpenGL draws in it, and then CUDA maps it or a later draw samples it.
///
/// Its first row is the *bottom* one, as OpenGL has it. Drawing needs `&mut self`, so a draw cannot
/// sample the layer that it draws in. With no graphics, drawing does nothing and it stays all zero.
/// It comes from [`Viewer::layer`](crate::Viewer::layer).
#[derive(Debug)]
pub struct Layer<T = [u8; 4]> {
    framebuffer: Option<Framebuffer>,
    texture: Texture<T>,
    painter: Option<Rc<Painter>>,
    interop: Interop,
}

impl<T: Texel> Layer<T> {
    pub(crate) fn new(
        painter: Option<Rc<Painter>>,
        interop: Interop,
        size @ [width, height]: [usize; 2],
    ) -> Result<Self> {
        ensure!(
            size.iter().all(|side| (1..=LONGEST_SIDE).contains(side)),
            "a layer cannot be {width} × {height}\n  fix: give sides from 1 to {LONGEST_SIDE}"
        );
        let texture = interop.texture(size, &vec![T::zeroed(); width * height])?;
        let framebuffer = painter.as_ref().zip(texture.name());
        let framebuffer = framebuffer.map(|(painter, name)| Framebuffer::new(painter, name, size));
        Ok(Self { framebuffer: framebuffer.transpose()?, texture, painter, interop })
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.texture.size()
    }

    /// Begins anew at this size, unless it has that size already.
    pub fn resize(&mut self, size: [usize; 2]) -> Result<()> {
        if size != self.size() {
            *self = Self::new(self.painter.clone(), self.interop.clone(), size)?;
        }
        Ok(())
    }

    /// Fills it with red, green, blue and alpha, and forgets its depths.
    pub fn clear(&mut self, colour: [f32; 4]) {
        if let Some(framebuffer) = &self.framebuffer {
            framebuffer.clear(colour);
        }
    }

    /// Draws in it.
    pub fn draw(&mut self, draw: Draw<'_>) -> Result<()> {
        match &self.framebuffer {
            Some(framebuffer) => framebuffer.draw(draw),
            None => draw.checked_range().map(drop),
        }
    }

    /// What has been drawn, for [`Draw::texture`] or to read.
    pub fn texture(&self) -> &Texture<T> {
        &self.texture
    }

    /// Hands what has been drawn to CUDA.
    pub fn map(&mut self) -> Result<MappedTexture<'_, T>> {
        Ok(self.texture.map()?)
    }
}
