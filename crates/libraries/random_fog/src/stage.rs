//! Draws the points, which turn slowly so that the eye sees their depth.

use harness::Result;
use viewer::{Blend, Buffer, Camera, Draw, Frame, Input, Program, Viewer};

pub(crate) struct Stage {
    droplets: Program,
    axes: Program,
    camera: Camera,
    is_turning: bool,
    has_axes: bool,
}

impl Stage {
    pub(crate) fn new(viewer: &Viewer) -> Result<Self> {
        Ok(Self {
            droplets: viewer.program(include_str!("droplet.vert"), include_str!("light.frag"))?,
            axes: viewer.program(include_str!("axis.vert"), include_str!("light.frag"))?,
            camera: Camera { yaw: 0.5, pitch: 0.35, distance: 3.0 },
            is_turning: true,
            has_axes: false,
        })
    }

    pub(crate) fn steer(&mut self, input: Input) {
        match input {
            Input::Key(' ') => self.is_turning = !self.is_turning,
            Input::Key('a') => self.has_axes = !self.has_axes,
            other => self.camera.steer(other),
        }
    }

    /// No point is further than `reach` from the origin.
    pub(crate) fn draw(
        &mut self,
        frame: &Frame<'_>,
        points: &Buffer<[f32; 4]>,
        reach: f32,
    ) -> Result<()> {
        if self.is_turning {
            self.camera.yaw += 0.004;
        }
        frame.clear([0.01, 0.01, 0.03]);
        frame.draw(
            Draw::points(&self.droplets)
                .attribute("point", points)
                .camera(self.camera)
                .uniform("points", points.len() as f32)
                .uniform("reach", reach)
                .blend(Blend::Add),
        )?;
        if self.has_axes {
            frame.draw(Draw::lines(&self.axes).range(0..6).camera(self.camera))?;
        }
        Ok(())
    }
}
