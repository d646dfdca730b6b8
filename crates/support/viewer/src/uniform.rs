//! The values that a shader's uniforms can have.

use glow::HasContext;

/// The value of a `uniform`. A matrix is an array of its columns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Uniform {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `vec2`.
    Vec2([f32; 2]),
    /// A `vec3`.
    Vec3([f32; 3]),
    /// A `vec4`.
    Vec4([f32; 4]),
    /// A `mat3`.
    Mat3([[f32; 3]; 3]),
    /// A `mat4`.
    Mat4([[f32; 4]; 4]),
}

macro_rules! conversions {
    ($($variant:ident($type:ty),)*) => {$(
        impl From<$type> for Uniform {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

conversions! {
    Bool(bool),
    Int(i32),
    Float(f32),
    Vec2([f32; 2]),
    Vec3([f32; 3]),
    Vec4([f32; 4]),
    Mat3([[f32; 3]; 3]),
    Mat4([[f32; 4]; 4]),
}

impl Uniform {
    /// OpenGL's code for its type in GLSL.
    pub(crate) fn glsl_type(&self) -> u32 {
        match self {
            Self::Bool(_) => glow::BOOL,
            Self::Int(_) => glow::INT,
            Self::Float(_) => glow::FLOAT,
            Self::Vec2(_) => glow::FLOAT_VEC2,
            Self::Vec3(_) => glow::FLOAT_VEC3,
            Self::Vec4(_) => glow::FLOAT_VEC4,
            Self::Mat3(_) => glow::FLOAT_MAT3,
            Self::Mat4(_) => glow::FLOAT_MAT4,
        }
    }

    /// Gives it to the program that is in use.
    pub(crate) fn set(&self, gl: &glow::Context, place: &glow::UniformLocation) {
        let place = Some(place);
        // SAFETY: the context is current, and each call reads one whole value.
        unsafe {
            match self {
                Self::Bool(value) => gl.uniform_1_i32(place, i32::from(*value)),
                Self::Int(value) => gl.uniform_1_i32(place, *value),
                Self::Float(value) => gl.uniform_1_f32(place, *value),
                Self::Vec2(value) => gl.uniform_2_f32_slice(place, value),
                Self::Vec3(value) => gl.uniform_3_f32_slice(place, value),
                Self::Vec4(value) => gl.uniform_4_f32_slice(place, value),
                Self::Mat3(it) => gl.uniform_matrix_3_f32_slice(place, false, it.as_flattened()),
                Self::Mat4(it) => gl.uniform_matrix_4_f32_slice(place, false, it.as_flattened()),
            }
        }
    }
}
