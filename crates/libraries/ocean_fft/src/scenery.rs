//! Draws the sky, and copies of the patch of water as far as the haze.

use harness::Result;
use kernels::PATCH;
use viewer::{Buffer, Camera, Draw, Frame, Input, Interop, Program, Viewer};

/// How many patches lie on each side of the middle one.
const REACH: i16 = 3;

/// The buffers that the kernels write and OpenGL draws, with an element for each vertex.
pub(crate) struct Surface {
    pub(crate) heights: Buffer<f32>,
    pub(crate) slopes: Buffer<[f32; 2]>,
}

impl Surface {
    pub(crate) fn new(interop: &Interop, side: usize) -> Result<Self> {
        let vertices = (side + 1) * (side + 1);
        Ok(Self {
            heights: interop.buffer(&vec![f32::NAN; vertices])?,
            slopes: interop.buffer(&vec![[f32::NAN; 2]; vertices])?,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Solid,
    Wires,
    Points,
}

pub(crate) struct Scenery {
    side: usize,
    sky: Program,
    water: Program,
    indices: Buffer<u32>,
    camera: Camera,
    style: Style,
}

impl Scenery {
    pub(crate) fn new(viewer: &Viewer, side: usize) -> Result<Self> {
        let sky = concat!(include_str!("sky.glsl"), include_str!("sky.frag"));
        let water = concat!(include_str!("sky.glsl"), include_str!("water.frag"));
        Ok(Self {
            side,
            sky: viewer.cover_program(sky)?,
            water: viewer.program(include_str!("water.vert"), water)?,
            indices: viewer.interop().buffer(&viewer::grid_indices([side + 1; 2]))?,
            camera: Camera { yaw: 0.0, pitch: 0.22, distance: 22.0 },
            style: Style::Solid,
        })
    }

    pub(crate) fn steer(&mut self, input: Input) {
        let toggled = |style| if self.style == style { Style::Solid } else { style };
        match input {
            Input::Key('w') => self.style = toggled(Style::Wires),
            Input::Key('p') => self.style = toggled(Style::Points),
            other => self.camera.steer(other),
        }
    }

    pub(crate) fn draw(&self, frame: &Frame<'_>, surface: &Surface) -> Result<()> {
        frame.clear([0.0; 3]);
        frame.draw(Draw::cover(&self.sky).camera(self.camera))?;

        let shapes = match self.style {
            Style::Solid => Draw::triangles(&self.water).indices(&self.indices),
            Style::Wires => Draw::lines(&self.water).indices(&self.indices),
            Style::Points => Draw::points(&self.water),
        };
        let patch = shapes
            .attribute("height", &surface.heights)
            .attribute("slope", &surface.slopes)
            .camera(self.camera)
            .uniform("cells", self.side as i32)
            .uniform("patch_side", PATCH)
            .uniform("visibility", (f32::from(REACH) + 0.5) * PATCH);
        for row in -REACH..=REACH {
            for column in -REACH..=REACH {
                frame.draw(patch.clone().uniform("tile", [column, row].map(f32::from)))?;
            }
        }
        Ok(())
    }
}
