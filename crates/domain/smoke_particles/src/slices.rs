//! *Half-angle slicing*: draws smoke that casts shadows on itself, with one sort.
//!
//! Blending needs the particles in order as the eye sees them, and shadows need them in order as the
//! light does. An axis halfway between the two directions gives an order that serves both. Each slice of
//! it is drawn twice: for the eye, darkened by the slices so far, and then for the light, to darken the rest.

use harness::Result;
use simt::vector::Vec3;
use viewer::{Blend, Camera, Draw, Frame, Layer, Program, Sampling, Viewer};

use crate::smoke::Vertices;

/// How the smoke is seen.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) camera: Camera,
    pub(crate) light: Camera,
    pub(crate) slices: usize,
    pub(crate) blurs_motion: bool,
    pub(crate) blurs_light: bool,
    pub(crate) shows_shadows: bool,
}

impl Look {
    /// The axis to sort along, which leads away from the light, and how to blend in that order.
    pub(crate) fn half_angle(&self) -> (Vec3<f32>, Blend) {
        let to_eye = Vec3::from(self.camera.position()).normalize();
        let to_light = Vec3::from(self.light.position()).normalize();
        if to_eye.dot(to_light) > 0.0 {
            // The light is behind the eye, so the order is front to back.
            (-(to_light + to_eye).normalize(), Blend::Under)
        } else {
            (-(to_light - to_eye).normalize(), Blend::Over)
        }
    }
}

pub(crate) struct Slicer {
    lit_puffs: Program,
    shading_puffs: Program,
    blur: Program,
    floor: Program,
    /// The smoke as the eye sees it, with premultiplied alpha.
    smoke: Layer<[f32; 4]>,
    /// The *light buffer*: the share of each colour that the slices so far have stopped.
    shadows: Layer<[f32; 4]>,
    spare: Layer<[f32; 4]>,
}

impl Slicer {
    /// `side` is that of the light buffer.
    pub(crate) fn new(viewer: &Viewer, side: usize) -> Result<Self> {
        let light = include_str!("shaders/light.glsl");
        let puff = [light, include_str!("shaders/puff.vert")].concat();
        Ok(Self {
            lit_puffs: viewer.program(&puff, include_str!("shaders/lit_puff.frag"))?,
            shading_puffs: viewer.program(&puff, include_str!("shaders/shading_puff.frag"))?,
            blur: viewer.cover_program(include_str!("shaders/blur.frag"))?,
            floor: viewer.cover_program(&[light, include_str!("shaders/floor.frag")].concat())?,
            smoke: viewer.layer(viewer.size())?,
            shadows: viewer.layer([side, side])?,
            spare: viewer.layer([side, side])?,
        })
    }

    /// The `vertices` are sorted along the look's [`half_angle`](Look::half_angle). Those younger than `glow` burn.
    pub(crate) fn draw(
        &mut self,
        frame: &Frame<'_>,
        vertices: &Vertices,
        look: Look,
        glow: f32,
    ) -> Result<()> {
        let count = vertices.places.len();
        let (_, blend) = look.half_angle();
        self.smoke.resize(frame.size())?;
        self.smoke.clear([0.0; 4]);
        self.shadows.clear([0.0; 4]);

        for slice in 0..look.slices {
            let puffs = |program| {
                Draw::quads(program)
                    .attribute("particle", &vertices.places)
                    .attribute("velocity", &vertices.velocities)
                    .range(count * slice / look.slices..count * (slice + 1) / look.slices)
                    .uniform("count", count as f32)
                    .uniform("glow", glow)
                    .uniform("light", look.light.position())
                    .uniform("shutter", if look.blurs_motion { 0.04f32 } else { 0.0 })
            };
            let for_eye = puffs(&self.lit_puffs).camera(look.camera).blend(blend);
            self.smoke.draw(for_eye.texture(
                "shadows",
                self.shadows.texture(),
                Sampling::Linear,
            ))?;
            self.shadows
                .draw(puffs(&self.shading_puffs).camera(look.light).blend(Blend::Screen))?;
            if look.blurs_light {
                self.scatter_light(look.slices)?;
            }
        }

        if look.shows_shadows {
            return frame.show_layer(&self.shadows);
        }
        frame.draw(
            Draw::cover(&self.floor)
                .camera(look.camera)
                .uniform("light", look.light.position())
                .uniform("height", kernels::FLOOR)
                .texture("shadows", self.shadows.texture(), Sampling::Linear)
                .texture("smoke", self.smoke.texture(), Sampling::Nearest),
        )
    }

    /// Blurs the light buffer a little, as smoke scatters the light that passes through it.
    fn scatter_light(&mut self, slices: usize) -> Result<()> {
        // Blurs add up as their squares do, so the whole is the same for any number of slices.
        let radius = 0.008 / (slices as f32).sqrt();
        let blur = Draw::cover(&self.blur).uniform("radius", radius);
        self.spare.draw(blur.texture("shadows", self.shadows.texture(), Sampling::Linear))?;
        std::mem::swap(&mut self.shadows, &mut self.spare);
        Ok(())
    }
}
