//! Turns a [`Draw`] into OpenGL's calls.

use std::ops::Range;
use std::rc::Rc;

use anyhow::{Context, Error, Result, ensure};
use glow::HasContext;

use crate::draw::Shape;
use crate::program::Linked;
use crate::{Blend, Draw, Sampling, Uniform};

const OTHER_INTEROP: &str = "what is drawn must come from the viewer's own `interop()`";

/// Its context is a [`Screen`](crate::screen::Screen)'s, and so is always current.
#[derive(Debug)]
pub(crate) struct Painter {
    pub(crate) gl: Rc<glow::Context>,
    /// Whether the driver keeps a vertex fetch inside its buffer, whatever the index.
    is_robust: bool,
    nearest: glow::Sampler,
    linear: glow::Sampler,
    tiled: glow::Sampler,
}

impl Painter {
    pub(crate) fn new(gl: Rc<glow::Context>) -> Result<Self> {
        // SAFETY: the context is current, and these only make an object and set its state.
        unsafe {
            gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(Error::msg)?));
            gl.depth_func(glow::LEQUAL);
            if !gl.version().is_embedded {
                gl.enable(glow::PROGRAM_POINT_SIZE);
            }
        }
        Ok(Self {
            is_robust: is_robust(&gl),
            nearest: sampler(&gl, glow::NEAREST, glow::CLAMP_TO_EDGE)?,
            linear: sampler(&gl, glow::LINEAR, glow::CLAMP_TO_EDGE)?,
            tiled: sampler(&gl, glow::LINEAR, glow::REPEAT)?,
            gl,
        })
    }

    /// Draws in the framebuffer that is bound, which has this size.
    pub(crate) fn draw(&self, draw: Draw<'_>, size: [usize; 2]) -> Result<()> {
        let range = draw.checked_range()?;
        let program = draw.program.0.as_ref().context("the program is of another viewer")?;
        let draw = draw.uniform("viewport", size.map(|side| side as f32));
        self.check_indices(&draw, &range)?;
        self.set_blend(draw.blend);
        self.set_uniforms(&draw, program)?;
        let drawn = self.feed(&draw, program, &range).and_then(|()| self.submit(&draw, &range));
        for &(_, location) in &program.attributes {
            // SAFETY: it only stops the next draw from reading this one's buffers.
            unsafe { self.gl.disable_vertex_attrib_array(location) };
        }
        drawn?;
        self.check("drawing")
    }

    fn check_indices(&self, draw: &Draw<'_>, range: &Range<usize>) -> Result<()> {
        if let (false, Some(indices), Some(count)) =
            (self.is_robust, draw.indices, draw.vertex_count())
            && indices.largest_index()? as usize >= count
            && let Some(&index) = indices.read()?[range.clone()].iter().max()
        {
            ensure!((index as usize) < count, "the index {index} is past the {count} vertices");
        }
        Ok(())
    }

    fn set_blend(&self, blend: Blend) {
        let factors = match blend {
            Blend::Nearest | Blend::Replace => None,
            Blend::Add => Some([glow::ONE, glow::ONE]),
            Blend::Over => Some([glow::ONE, glow::ONE_MINUS_SRC_ALPHA]),
            Blend::Under => Some([glow::ONE_MINUS_DST_ALPHA, glow::ONE]),
            Blend::Screen => Some([glow::ONE, glow::ONE_MINUS_SRC_COLOR]),
        };
        let gl = &self.gl;
        // SAFETY: these only set the context's state.
        unsafe {
            match factors {
                Some([new, old]) => {
                    gl.enable(glow::BLEND);
                    gl.blend_func(new, old);
                }
                None => gl.disable(glow::BLEND),
            }
            match blend {
                Blend::Replace => gl.disable(glow::DEPTH_TEST),
                _ => gl.enable(glow::DEPTH_TEST),
            }
            gl.depth_mask(blend == Blend::Nearest);
        }
    }

    fn set_uniforms(&self, draw: &Draw<'_>, program: &Linked) -> Result<()> {
        let gl = &self.gl;
        // SAFETY: the program is linked, and of this context.
        unsafe { gl.use_program(Some(program.name)) };
        let mut unit = 0;
        for slot in &program.uniforms {
            let name = &slot.name;
            if slot.glsl_type == glow::SAMPLER_2D {
                let sampled = given(&draw.textures, "texture", name)?;
                self.bind_texture(unit, sampled.texture.context(OTHER_INTEROP)?, sampled.sampling);
                Uniform::Int(unit as i32).set(gl, &slot.place);
                unit += 1;
            } else {
                let value = given(&draw.uniforms, "uniform", name)?;
                let has_type = value.glsl_type() == slot.glsl_type;
                ensure!(has_type, "the uniform `{name}` has another type than {value:?}");
                value.set(gl, &slot.place);
            }
        }
        Ok(())
    }

    fn bind_texture(&self, unit: u32, texture: glow::Texture, sampling: Sampling) {
        let sampler = match sampling {
            Sampling::Nearest => self.nearest,
            Sampling::Linear => self.linear,
            Sampling::Tiled => self.tiled,
        };
        // SAFETY: OpenGL checks the unit and both names.
        unsafe {
            self.gl.active_texture(glow::TEXTURE0 + unit);
            self.gl.bind_texture(glow::TEXTURE_2D, Some(texture));
            self.gl.bind_sampler(unit, Some(sampler));
        }
    }

    /// Points each of the vertex shader's inputs at its buffer.
    fn feed(&self, draw: &Draw<'_>, program: &Linked, range: &Range<usize>) -> Result<()> {
        // A quad is an instance, and OpenGL ES cannot begin at any instance but the first.
        let is_instanced = draw.shape == Shape::Quads;
        let skipped = if is_instanced { range.start as i32 } else { 0 };
        for &(ref name, location) in &program.attributes {
            let stream = given(&draw.attributes, "attribute", name)?;
            let buffer = stream.buffer.context(OTHER_INTEROP)?;
            // SAFETY: a buffer is bound, so the last argument is an offset, and the range is inside it.
            unsafe {
                self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                self.gl.enable_vertex_attrib_array(location);
                self.gl.vertex_attrib_divisor(location, u32::from(is_instanced));
                self.gl.vertex_attrib_pointer_f32(
                    location,
                    stream.components,
                    stream.component_type,
                    stream.component_type == glow::UNSIGNED_BYTE,
                    stream.stride,
                    skipped * stream.stride,
                );
            }
        }
        Ok(())
    }

    fn submit(&self, draw: &Draw<'_>, range: &Range<usize>) -> Result<()> {
        let gl = &self.gl;
        let first = range.start as i32;
        let count = range.len() as i32;
        let mode = match draw.shape {
            Shape::Points => glow::POINTS,
            Shape::Lines => glow::LINES,
            Shape::Triangles => glow::TRIANGLES,
            Shape::Quads => glow::TRIANGLE_STRIP,
        };
        match (draw.shape, draw.indices) {
            // SAFETY: each attribute has `count` elements after those that were skipped.
            (Shape::Quads, _) => unsafe { gl.draw_arrays_instanced(mode, 0, 4, count) },
            // SAFETY: the range is within each attribute.
            (_, None) => unsafe { gl.draw_arrays(mode, first, count) },
            // SAFETY: the range is within the indices, and they are checked or the context is robust.
            (_, Some(indices)) => unsafe {
                let buffer = indices.name().context(OTHER_INTEROP)?;
                gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffer));
                gl.draw_elements(mode, count, glow::UNSIGNED_INT, first * size_of::<u32>() as i32);
            },
        }
        Ok(())
    }

    /// The API's version, and what draws.
    pub(crate) fn driver(&self) -> String {
        let glow::Version { major, minor, is_embedded, .. } = self.gl.version();
        let api = if *is_embedded { "OpenGL ES" } else { "OpenGL" };
        // SAFETY: this parameter is a string.
        let renderer = unsafe { self.gl.get_parameter_string(glow::RENDERER) };
        format!("{api} {major}.{minor} on {renderer}")
    }

    pub(crate) fn check(&self, action: &str) -> Result<()> {
        // SAFETY: the context is current.
        let code = unsafe { self.gl.get_error() };
        ensure!(code == glow::NO_ERROR, "OpenGL gave error {code:#06x} for {action}");
        Ok(())
    }
}

/// The latest value that a draw was given under this name.
fn given<'a, T>(values: &'a [(&str, T)], kind: &str, name: &str) -> Result<&'a T> {
    let found = values.iter().rfind(|(given, _)| *given == name).map(|(_, value)| value);
    found.with_context(|| format!("the shaders use the {kind} `{name}`, and the draw gives none"))
}

fn is_robust(gl: &glow::Context) -> bool {
    let version = gl.version();
    if version.is_embedded && (version.major, version.minor) < (3, 2) {
        return false;
    }
    // SAFETY: this version has the parameter, which is one number.
    let flags = unsafe { gl.get_parameter_i32(glow::CONTEXT_FLAGS) };
    flags as u32 & glow::CONTEXT_FLAG_ROBUST_ACCESS_BIT != 0
}

fn sampler(gl: &glow::Context, filter: u32, wrap: u32) -> Result<glow::Sampler> {
    // SAFETY: the context is current.
    let sampler = unsafe { gl.create_sampler() }.map_err(Error::msg)?;
    for (parameter, value) in [
        (glow::TEXTURE_MIN_FILTER, filter),
        (glow::TEXTURE_MAG_FILTER, filter),
        (glow::TEXTURE_WRAP_S, wrap),
        (glow::TEXTURE_WRAP_T, wrap),
    ] {
        // SAFETY: the sampler has just been made, and each parameter is one number.
        unsafe { gl.sampler_parameter_i32(sampler, parameter, value as i32) };
    }
    Ok(sampler)
}
