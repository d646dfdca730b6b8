//! One frame: what the user did before it, and what can be drawn in it.

use anyhow::Result;
use glow::HasContext;

use crate::canvas::Canvas;
use crate::{Buffer, Camera, Input, Texture};

/// A pair of shaders. It comes from [`Viewer::program`](crate::Viewer::program).
#[derive(Debug)]
pub struct Program(pub(crate) Option<glow::Program>);

/// What happens where two things are drawn on one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// The nearer one hides the other.
    Nearest,
    /// Their light adds up.
    Add,
}

/// A draw call with a point for each vertex.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a> {
    /// The shaders. The vertex is the `vec4` at location 0.
    pub program: &'a Program,
    /// What a kernel wrote.
    pub vertices: &'a Buffer<[f32; 4]>,
    /// Where they are seen from.
    pub camera: Camera,
    /// How they cover each other.
    pub blend: Blend,
    /// The shaders' own `float` uniforms, by name.
    pub uniforms: &'a [(&'a str, f32)],
}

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

    /// Fills it with red, green and blue, each from 0 to 1.
    pub fn clear(&self, [red, green, blue]: [f32; 3]) {
        let Some(canvas) = self.canvas else { return };
        let gl = canvas.bind();
        // SAFETY: the context is current, and neither call takes memory.
        unsafe {
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    /// Fills it with a picture, whose first row is the top one.
    pub fn show(&self, picture: &Texture<[u8; 4]>) -> Result<()> {
        let (Some(canvas), Some(texture)) = (self.canvas, picture.name()) else { return Ok(()) };
        canvas.copy_from(texture, picture.size())
    }

    /// Draws points.
    pub fn draw(&self, points: Points<'_>) -> Result<()> {
        let Points { program, vertices, camera, blend, uniforms } = points;
        let (Some(canvas), Some(program)) = (self.canvas, program.0) else { return Ok(()) };
        let gl = canvas.bind();
        let [width, height] = self.size.map(|side| side as f32);
        let (on, off) = match blend {
            Blend::Nearest => (glow::DEPTH_TEST, glow::BLEND),
            Blend::Add => (glow::BLEND, glow::DEPTH_TEST),
        };
        // SAFETY: the program is linked, and OpenGL checks the type of each uniform.
        unsafe {
            gl.enable(on);
            gl.disable(off);
            gl.blend_func(glow::ONE, glow::ONE);
            gl.use_program(Some(program));
            let place = |name| gl.get_uniform_location(program, name);
            gl.uniform_3_f32(place("camera").as_ref(), camera.yaw, camera.pitch, camera.distance);
            gl.uniform_2_f32(place("viewport").as_ref(), width, height);
            for &(name, value) in uniforms {
                gl.uniform_1_f32(place(name).as_ref(), value);
            }
        }
        let Some(buffer) = vertices.name() else { return Ok(()) };
        // SAFETY: the buffer has four floats for each point, and is not mapped while it is borrowed.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.enable_vertex_attrib_array(0);
            gl.vertex_attrib_pointer_f32(0, 4, glow::FLOAT, false, 0, 0);
            gl.draw_arrays(glow::POINTS, 0, vertices.len() as i32);
        }
        canvas.check("drawing points")
    }
}
