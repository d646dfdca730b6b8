//! Draws the spheres from the lamp, for their shadows, and then from the camera.

use harness::Result;
use viewer::{Buffer, Camera, Draw, Frame, Layer, Program, Sampling, Viewer};

const LAMP: [f32; 3] = [-1.5, 3.3, 1.6];

/// Further from the lamp than anything that casts a shadow.
const FAR: f32 = 100.0;

/// The ends of the box's twelve edges.
const EDGE_ENDS: usize = 24;

pub(crate) struct Scene {
    shadow: Program,
    spheres: Program,
    floor: Program,
    edges: Program,
    /// The *shadow map*: how far the lamp's light gets in each direction.
    reach: Layer<f32>,
}

impl Scene {
    pub(crate) fn new(viewer: &Viewer) -> Result<Self> {
        let vertex = include_str!("shaders/sphere.vert");
        let hit = include_str!("shaders/hit.glsl");
        let lamp = include_str!("shaders/lamp.glsl");
        let side = (2 * viewer.size()[1]).min(2048);
        Ok(Self {
            shadow: viewer.program(vertex, &[hit, include_str!("shaders/shadow.frag")].concat())?,
            spheres: viewer
                .program(vertex, &[hit, lamp, include_str!("shaders/sphere.frag")].concat())?,
            floor: viewer.cover_program(&[lamp, include_str!("shaders/floor.frag")].concat())?,
            edges: viewer
                .program(include_str!("shaders/edge.vert"), include_str!("shaders/edge.frag"))?,
            reach: viewer.layer([side, side])?,
        })
    }

    pub(crate) fn draw(
        &mut self,
        frame: &Frame<'_>,
        vertices: &Buffer<[f32; 4]>,
        camera: Camera,
        shows_points: bool,
    ) -> Result<()> {
        let spheres = |program| {
            Draw::quads(program)
                .attribute("sphere", vertices)
                .uniform("count", vertices.len() as i32 - 1)
                .uniform("shrink", if shows_points { 0.25f32 } else { 1.0 })
        };
        self.reach.clear([FAR; 4]);
        self.reach.draw(spheres(&self.shadow).camera(Camera::at(LAMP)))?;

        frame.clear([0.0; 3]);
        let edges = Draw::lines(&self.edges).range(0..EDGE_ENDS);
        for draw in [Draw::cover(&self.floor), spheres(&self.spheres), edges] {
            let draw = draw.camera(camera).uniform("lamp", LAMP);
            frame.draw(draw.texture("reach", self.reach.texture(), Sampling::Nearest))?;
        }
        Ok(())
    }
}
