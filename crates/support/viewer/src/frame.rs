//! One frame: what the user did before it, and what can be drawn in it.

use anyhow::{Result, ensure};
use simt::texture::Texel;

use crate::canvas::{Canvas, FirstRow};
use crate::{Buffer, Draw, Input, Layer, Texture};

/// The frame that is being drawn. With no graphics, drawing does nothing.
pub struct Frame<'a> {
    pub(crate) canvas: Option<&'a Canvas>,
    pub(crate) size: [usize; 2],
    pub(crate) number: usize,
    pub(crate) inputs: Vec<Input>,
}

impl Frame<'_> {
    /// How many came before it.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its width and height, which follow the window's.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// What the user has done since the frame before.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.inputs.iter().copied()
    }

    /// Fills it with red, green and blue, each from 0 to 1, and forgets its depths.
    pub fn clear(&self, [red, green, blue]: [f32; 3]) {
        if let Some(canvas) = self.canvas {
            canvas.framebuffer.clear([red, green, blue, 1.0]);
        }
    }

    /// Draws in it.
    pub fn draw(&self, draw: Draw<'_>) -> Result<()> {
        match self.canvas {
            Some(canvas) => canvas.framebuffer.draw(draw),
            None => draw.checked_range().map(drop),
        }
    }

    /// Stretches a picture over it, whose first row is the top one. One channel shows as grey.
    pub fn show<T: Texel>(&self, picture: &Texture<T>) -> Result<()> {
        self.canvas.map_or(Ok(()), |canvas| canvas.show::<T>(picture.name(), FirstRow::Top))
    }

    /// Like [`show`](Self::show), for a pixel buffer (PBO) with a picture of this width and height.
    pub fn show_pixels<T: Texel>(&self, pixels: &Buffer<T>, size: [usize; 2]) -> Result<()> {
        let [width, height] = size;
        ensure!(
            width.checked_mul(height) == Some(pixels.len()),
            "{} pixels are not a picture of {width} × {height}",
            pixels.len()
        );
        self.canvas.map_or(Ok(()), |canvas| canvas.show_pixels(pixels, size))
    }

    /// Like [`show`](Self::show), for what was drawn in a layer.
    pub fn show_layer<T: Texel>(&self, layer: &Layer<T>) -> Result<()> {
        let texture = layer.texture().name();
        self.canvas.map_or(Ok(()), |canvas| canvas.show::<T>(texture, FirstRow::Bottom))
    }
}
