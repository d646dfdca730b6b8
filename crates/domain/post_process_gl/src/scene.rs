//! What OpenGL draws for the kernel to blur: a glossy knot among lamps, or a user's picture.

use cust::prelude::*;
use harness::Result;
use kernels::Pixel;
use picture::ColourPicture;
use rand::RngExt;
use viewer::{Buffer, Camera, Draw, Layer, Program, Sampling, Texture, Viewer};

/// The knot's vertices, along its length and around it.
const KNOT: [usize; 2] = [241, 25];

const LAMPS: usize = 900;

pub(crate) struct Scene {
    /// What it is drawn in.
    pub(crate) layer: Layer,
    content: Content,
}

enum Content {
    Knot(Box<Knot>),
    Photo(Texture<Pixel>, Program),
    /// There is no OpenGL, so a picture was copied into the layer.
    Undrawn,
}

struct Knot {
    night: Program,
    metal: Program,
    indices: Buffer<u32>,
    glow: Program,
    lamps: Buffer<[f32; 4]>,
}

impl Scene {
    pub(crate) fn new(viewer: &Viewer, photo: Option<ColourPicture>) -> Result<Self> {
        let mut layer = viewer.layer(viewer.size())?;
        let content = match photo {
            _ if !viewer.has_graphics() => {
                let photo = photo.unwrap_or_else(|| ColourPicture::test_scene(viewer.size()));
                copy_stretched(&photo, &mut layer)?;
                Content::Undrawn
            }
            Some(photo) => Content::Photo(
                viewer.interop().texture(photo.size(), photo.pixels())?,
                viewer.cover_program(include_str!("photo.frag"))?,
            ),
            None => Content::Knot(Box::new(Knot::new(viewer)?)),
        };
        Ok(Self { layer, content })
    }

    pub(crate) fn draw(&mut self, size: [usize; 2], camera: Camera) -> Result<()> {
        self.layer.resize(size)?;
        self.layer.clear([0.0; 4]);
        match &self.content {
            Content::Knot(knot) => knot.draw(&mut self.layer, camera),
            Content::Photo(photo, program) => {
                self.layer.draw(Draw::cover(program).texture("photo", photo, Sampling::Linear))
            }
            Content::Undrawn => Ok(()),
        }
    }

    /// What was drawn, with its top row first.
    pub(crate) fn read(&self) -> Result<ColourPicture> {
        let size = self.layer.size();
        let upwards = self.layer.texture().read()?;
        ColourPicture::new(size, upwards.chunks(size[0]).rev().flatten().copied().collect())
    }
}

impl Knot {
    fn new(viewer: &Viewer) -> Result<Self> {
        let mut rng = harness::rng(1);
        let lamps: Vec<[f32; 4]> = (0..LAMPS).map(|_| rng.random()).collect();
        Ok(Self {
            night: viewer.cover_program(include_str!("night.frag"))?,
            metal: viewer.program(include_str!("knot.vert"), include_str!("knot.frag"))?,
            indices: viewer.interop().buffer(&viewer::grid_indices(KNOT))?,
            glow: viewer.program(include_str!("lamp.vert"), include_str!("lamp.frag"))?,
            lamps: viewer.interop().buffer(&lamps)?,
        })
    }

    fn draw(&self, layer: &mut Layer, camera: Camera) -> Result<()> {
        let knot = Draw::triangles(&self.metal).indices(&self.indices);
        layer.draw(Draw::cover(&self.night).camera(camera))?;
        layer.draw(knot.uniform("grid", KNOT.map(|side| side as f32)).camera(camera))?;
        layer.draw(Draw::points(&self.glow).attribute("lot", &self.lamps).camera(camera))
    }
}

fn copy_stretched(photo: &ColourPicture, layer: &mut Layer) -> Result<()> {
    let [width, height] = layer.size();
    let [its_width, its_height] = photo.size();
    let upwards = ColourPicture::from_fn(layer.size(), |x, y| {
        photo.pixel(x * its_width / width, (height - 1 - y) * its_height / height)
    });
    let texels = DeviceBuffer::from_slice(upwards.pixels())?;
    Ok(layer.map()?.copy_from(&texels)?)
}
