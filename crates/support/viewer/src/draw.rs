//! A draw call, as a value.

use std::ops::Range;

use anyhow::{Result, ensure};
use simt::texture::Texel;

use crate::attribute::{Attribute, Stream};
use crate::{Buffer, Camera, Program, Texture, Uniform};

/// What happens where a fragment falls on a pixel.
///
/// Only `Nearest` records its depth. All but `Replace` are hidden by what it has drawn in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// The nearer one hides the other.
    Nearest,
    /// The new one takes the pixel, whatever its depth.
    Replace,
    /// Their light adds up.
    Add,
    /// The new one goes in front. Its colour is premultiplied by its alpha.
    Over,
    /// The new one goes behind, likewise premultiplied. It needs a [`Layer`](crate::Layer) that was
    /// cleared to an alpha of 0.
    Under,
    /// Like `Over`, with each channel as its own alpha. It adds up a coloured opacity.
    Screen,
}

/// How a shader reads a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// The nearest texel. The edge's texels go on beyond it.
    Nearest,
    /// A blend of the four nearest, with the same edge.
    Linear,
    /// Like `Linear`, and the texture repeats.
    Tiled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Points,
    Lines,
    Triangles,
    Quads,
}

/// A texture, as a shader's `sampler2D`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sampled {
    pub(crate) texture: Option<glow::Texture>,
    pub(crate) sampling: Sampling,
}

/// What to draw, for [`Frame::draw`](crate::Frame::draw) or [`Layer::draw`](crate::Layer::draw).
///
/// Attributes, uniforms and textures go by their names in the shaders. Each one that the shaders use
/// must be given, and any other is ignored. It borrows its buffers and textures, so none is mapped.
///
/// ```no_run
/// # use viewer::*;
/// # fn draw(frame: &Frame, program: &Program, positions: &Buffer<[f32; 4]>, camera: Camera) -> anyhow::Result<()> {
/// frame.draw(
///     Draw::triangles(program)
///         .attribute("position", positions)
///         .range(0..300)
///         .camera(camera)
///         .uniform("light", [0.0, 1.0, 0.0]),
/// )
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use = "pass it to a frame's or a layer's `draw`"]
pub struct Draw<'a> {
    pub(crate) program: &'a Program,
    pub(crate) shape: Shape,
    pub(crate) attributes: Vec<(&'a str, Stream)>,
    pub(crate) indices: Option<&'a Buffer<u32>>,
    range: Option<Range<usize>>,
    pub(crate) blend: Blend,
    pub(crate) uniforms: Vec<(&'a str, Uniform)>,
    pub(crate) textures: Vec<(&'a str, Sampled)>,
}

impl<'a> Draw<'a> {
    /// A square of `gl_PointSize` pixels for each vertex.
    pub fn points(program: &'a Program) -> Self {
        Self::new(program, Shape::Points)
    }

    /// A line for each two vertices.
    pub fn lines(program: &'a Program) -> Self {
        Self::new(program, Shape::Lines)
    }

    /// A triangle for each three vertices. Both of its sides are drawn.
    pub fn triangles(program: &'a Program) -> Self {
        Self::new(program, Shape::Triangles)
    }

    /// Four corners for each vertex, for a sprite of any size and shape. It takes no indices.
    ///
    /// The vertex shader runs for each corner, which is `vec2(gl_VertexID % 2, gl_VertexID / 2)`.
    pub fn quads(program: &'a Program) -> Self {
        Self::new(program, Shape::Quads)
    }

    /// Every pixel, with a [`cover_program`](crate::Viewer::cover_program) and [`Blend::Replace`].
    pub fn cover(program: &'a Program) -> Self {
        Self::triangles(program).range(0..3).blend(Blend::Replace)
    }

    fn new(program: &'a Program, shape: Shape) -> Self {
        Self {
            program,
            shape,
            attributes: Vec::new(),
            indices: None,
            range: None,
            blend: Blend::Nearest,
            uniforms: Vec::new(),
            textures: Vec::new(),
        }
    }

    /// Feeds the vertex shader's `in` of this name, with an element for each vertex.
    pub fn attribute<T: Attribute>(mut self, name: &'a str, buffer: &'a Buffer<T>) -> Self {
        self.attributes.push((name, Stream::of(buffer)));
        self
    }

    /// Takes the vertices in the order of this buffer.
    ///
    /// A kernel may have written it, so the host does not know the indices. One that is past an
    /// attribute's end is harmless, since the context has *robust buffer access*: the vertex gets
    /// wrong values, and no other memory is read. A context without that, such as any of OpenGL ES,
    /// reads the indices back after each mapping, and such an index is an error.
    pub fn indices(self, indices: &'a Buffer<u32>) -> Self {
        Self { indices: Some(indices), ..self }
    }

    /// Draws only these vertices or, with indices, these of the indices. Past the end is an error.
    ///
    /// Without it, all are drawn that every attribute has.
    pub fn range(self, range: Range<usize>) -> Self {
        Self { range: Some(range), ..self }
    }

    /// How it covers what is there. Without it, that is [`Blend::Nearest`].
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Where the shaders' `project` sees from.
    pub fn camera(self, camera: Camera) -> Self {
        self.uniform("camera", [camera.yaw, camera.pitch, camera.distance])
    }

    /// Sets the shaders' `uniform` of this name.
    pub fn uniform(mut self, name: &'a str, value: impl Into<Uniform>) -> Self {
        self.uniforms.push((name, value.into()));
        self
    }

    /// Sets the shaders' `sampler2D` of this name. Its first row is at a coordinate of 0.
    pub fn texture<T: Texel>(
        mut self,
        name: &'a str,
        texture: &'a Texture<T>,
        sampling: Sampling,
    ) -> Self {
        self.textures.push((name, Sampled { texture: texture.name(), sampling }));
        self
    }

    /// How many vertices every attribute has. With no attribute there is no limit.
    pub(crate) fn vertex_count(&self) -> Option<usize> {
        self.attributes.iter().map(|(_, stream)| stream.len).min()
    }

    /// The vertices or the indices to draw. They lie within their buffers, and fit an `i32`.
    pub(crate) fn checked_range(&self) -> Result<Range<usize>> {
        ensure!(self.shape != Shape::Quads || self.indices.is_none(), "quads take no indices");
        let (count, things) = match self.indices {
            Some(indices) => (Some(indices.len()), "indices"),
            None => (self.vertex_count(), "vertices"),
        };
        ensure!(count.is_some() || self.range.is_some(), "a draw needs an attribute or a range");
        let count = count.unwrap_or(i32::MAX as usize);
        let range = self.range.clone().unwrap_or(0..count);
        ensure!(
            range.start <= range.end && range.end <= count,
            "the range {range:?} is not within the {count} {things}"
        );
        Ok(range)
    }
}
