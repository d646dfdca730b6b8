//! What a scene is made of.

use std::any::Any;

use anyhow::{Result, ensure};
use graphics_interop::vulkan::ash::vk;
use simt::Element;

use super::{Buffer, Image, Interop};

/// A `float`, `vec2`, `vec3`, `vec4` or `uint` of a vertex shader.
pub trait Attribute: Element + sealed::Format {}

mod sealed {
    pub trait Format {
        const FORMAT: super::vk::Format;
    }
}

macro_rules! attributes {
    ($($type:ty => $format:ident,)*) => {$(
        impl Attribute for $type {}
        impl sealed::Format for $type {
            const FORMAT: vk::Format = vk::Format::$format;
        }
    )*};
}

attributes! {
    f32 => R32_SFLOAT,
    [f32; 2] => R32G32_SFLOAT,
    [f32; 3] => R32G32B32_SFLOAT,
    [f32; 4] => R32G32B32A32_SFLOAT,
    u32 => R32_UINT,
}

/// The shapes of a [`Scene`](super::Scene), and the shared objects that its shaders read.
pub struct Layout {
    pub(super) topology: vk::PrimitiveTopology,
    pub(super) vertices: usize,
    pub(super) indices: Option<Vec<u32>>,
    pub(super) attributes: Vec<Stream>,
    pub(super) image: Option<Image<[u8; 4]>>,
}

/// What Vulkan needs to know of a buffer of attributes.
pub(super) struct Stream {
    pub(super) handle: Option<vk::Buffer>,
    pub(super) format: vk::Format,
    pub(super) stride: u32,
    len: usize,
    maker: Interop,
    _buffer: Box<dyn Any>,
}

impl Layout {
    /// A point for each of this many vertices. Later ones cover earlier ones at the same depth.
    pub fn points(vertices: usize) -> Self {
        let topology = vk::PrimitiveTopology::POINT_LIST;
        Self { topology, vertices, indices: None, attributes: Vec::new(), image: None }
    }

    /// A triangle for every three of these numbers of vertices.
    pub fn triangles(indices: Vec<u32>) -> Self {
        let vertices = indices.iter().max().map_or(0, |&last| last as usize + 1);
        let topology = vk::PrimitiveTopology::TRIANGLE_LIST;
        Self { topology, indices: Some(indices), ..Self::points(vertices) }
    }

    /// Feeds the vertex shader's next location, from 0 on, with an element for each vertex.
    #[must_use]
    pub fn attribute<T: Attribute>(mut self, buffer: &Buffer<T>) -> Self {
        self.attributes.push(Stream {
            handle: buffer.handle(),
            format: T::FORMAT,
            stride: size_of::<T>() as u32,
            len: buffer.len(),
            maker: buffer.interop().clone(),
            _buffer: Box::new(buffer.clone()),
        });
        self
    }

    /// Gives the fragment shader a `texture2D` at binding 0, and a `sampler` that blends at binding 1.
    #[must_use]
    pub fn image(self, image: &Image<[u8; 4]>) -> Self {
        Self { image: Some(image.clone()), ..self }
    }

    pub(super) fn validate(&self, interop: &Interop) -> Result<()> {
        let Self { vertices, ref attributes, ref indices, ref image, .. } = *self;
        let makers = attributes.iter().map(|stream| &stream.maker);
        ensure!(
            makers.chain(image.iter().map(Image::interop)).all(|maker| maker == interop),
            "the scene has an object that this viewer's `interop` did not make"
        );
        let count = indices.as_ref().map_or(vertices, Vec::len);
        ensure!((1..1 << 32).contains(&(count as u64)), "a scene cannot have {count} vertices");
        for (location, Stream { len, .. }) in attributes.iter().enumerate() {
            ensure!(
                *len >= vertices,
                "attribute {location} has {len} elements for {vertices} vertices"
            );
        }
        Ok(())
    }
}
