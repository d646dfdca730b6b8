//! The types that a vertex buffer can hold.

use simt::Element;

use crate::Buffer;

/// A `float`, `vec2`, `vec3` or `vec4` of a vertex shader. A `u8` reads as 0 to 1.
pub trait Attribute: Element + sealed::Layout {}

mod sealed {
    pub trait Layout {
        const COMPONENTS: i32;
        const COMPONENT_TYPE: u32;
    }
}

macro_rules! attributes {
    ($($type:ty => $components:literal of $component_type:expr;)*) => {$(
        impl Attribute for $type {}
        impl sealed::Layout for $type {
            const COMPONENTS: i32 = $components;
            const COMPONENT_TYPE: u32 = $component_type;
        }
    )*};
}

attributes! {
    f32 => 1 of glow::FLOAT;
    [f32; 2] => 2 of glow::FLOAT;
    [f32; 3] => 3 of glow::FLOAT;
    [f32; 4] => 4 of glow::FLOAT;
    simt::Vec4<f32> => 4 of glow::FLOAT;
    [u8; 4] => 4 of glow::UNSIGNED_BYTE;
}

/// What OpenGL needs to know of a buffer of attributes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stream {
    pub(crate) buffer: Option<glow::Buffer>,
    pub(crate) len: usize,
    pub(crate) components: i32,
    pub(crate) component_type: u32,
    pub(crate) stride: i32,
}

impl Stream {
    pub(crate) fn of<T: Attribute>(buffer: &Buffer<T>) -> Self {
        Self {
            buffer: buffer.name(),
            len: buffer.len(),
            components: T::COMPONENTS,
            component_type: T::COMPONENT_TYPE,
            stride: size_of::<T>() as i32,
        }
    }
}
