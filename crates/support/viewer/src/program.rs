//! Compiles shaders, and finds out what they take.

use std::marker::PhantomData;

use anyhow::{Error, Result, ensure};
use glow::HasContext;

const PRELUDE: &str = include_str!("camera.glsl");
const DESKTOP_VERSION: &str = "330 core";
const EMBEDDED_VERSION: &str =
    "300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;";

/// The vertex shader of a program that covers every pixel.
pub(crate) const COVER: &str = include_str!("cover.vert");

/// A pair of shaders. It comes from [`Viewer::program`](crate::Viewer::program).
#[derive(Debug)]
pub struct Program(pub(crate) Option<Linked>);

/// It lasts as long as its context.
#[derive(Debug)]
pub(crate) struct Linked {
    pub(crate) name: glow::Program,
    /// The vertex shader's inputs that are used, and their locations.
    pub(crate) attributes: Vec<(String, u32)>,
    /// The uniforms and samplers that are used.
    pub(crate) uniforms: Vec<UniformSlot>,
    /// Another thread has another context.
    thread: PhantomData<*const ()>,
}

#[derive(Debug)]
pub(crate) struct UniformSlot {
    pub(crate) name: String,
    pub(crate) glsl_type: u32,
    pub(crate) place: glow::UniformLocation,
}

impl Linked {
    pub(crate) fn new(gl: &glow::Context, vertex: &str, fragment: &str) -> Result<Self> {
        let vertex = compile(gl, glow::VERTEX_SHADER, vertex)?;
        let fragment = compile(gl, glow::FRAGMENT_SHADER, fragment)?;
        // SAFETY: the context is current, and each call takes objects that have just been made.
        let name = unsafe {
            let name = gl.create_program().map_err(Error::msg)?;
            for shader in [vertex, fragment] {
                gl.attach_shader(name, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(name);
            let is_linked = gl.get_program_link_status(name);
            ensure!(is_linked, "the shaders do not link: {}", gl.get_program_info_log(name));
            name
        };
        // SAFETY: it only asks about the linked program.
        let blocks = unsafe { gl.get_program_parameter_i32(name, glow::ACTIVE_UNIFORM_BLOCKS) };
        ensure!(
            blocks == 0,
            "a draw cannot fill a uniform block\n  fix: declare each uniform by itself"
        );
        // SAFETY: the program is linked. What is built in, such as `gl_VertexID`, has no location.
        let attributes = unsafe {
            (0..gl.get_active_attributes(name))
                .filter_map(|index| gl.get_active_attribute(name, index))
                .filter_map(|it| gl.get_attrib_location(name, &it.name).map(|at| (it.name, at)))
                .collect()
        };
        // SAFETY: these only ask about the linked program.
        let uniforms = unsafe {
            (0..gl.get_active_uniforms(name))
                .filter_map(|index| gl.get_active_uniform(name, index))
                .filter_map(|uniform| {
                    let place = gl.get_uniform_location(name, &uniform.name)?;
                    Some(UniformSlot { name: uniform.name, glsl_type: uniform.utype, place })
                })
                .collect()
        };
        Ok(Self { name, attributes, uniforms, thread: PhantomData })
    }
}

fn compile(gl: &glow::Context, stage: u32, source: &str) -> Result<glow::Shader> {
    let version = if gl.version().is_embedded { EMBEDDED_VERSION } else { DESKTOP_VERSION };
    // SAFETY: the context is current, and the text goes with its length.
    unsafe {
        let shader = gl.create_shader(stage).map_err(Error::msg)?;
        gl.shader_source(shader, &format!("#version {version}\n{PRELUDE}#line 1\n{source}"));
        gl.compile_shader(shader);
        let is_compiled = gl.get_shader_compile_status(shader);
        ensure!(is_compiled, "a shader does not compile: {}", gl.get_shader_info_log(shader));
        Ok(shader)
    }
}
