//! The arrays and the launches.

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use kernels::preintegration::{self, ENTRIES};
use kernels::{FILTER_BLOCK, Halves};
use ray_marching::{Scene, TILE};
use simt::texture::{self, Layers};
use simt::{ViewMut, ViewMut2d};
use simt_host::Arg;
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};
use volume_trial::{Palette, Transfer, Volume};

use crate::Settings;
use crate::weights::Weights;

pub(crate) type Voxels = Array<u8, texture::Volume>;
type Table = Array<[f32; 4], Layers>;

pub(crate) struct Device<'a> {
    gpu: &'a Gpu,
    stream: Stream,
    size: [usize; 3],
    original: Voxels,
    /// Passes take turns to read one of these and write the other, which is called *ping-pong*.
    copies: [Voxels; 2],
    /// These three have a layer for each palette.
    transfers: Table,
    pub(crate) integrals: Table,
    pub(crate) means: Table,
}

impl<'a> Device<'a> {
    pub(crate) fn new(gpu: &'a Gpu, volume: &Volume) -> Result<Self> {
        let size = volume.size();
        let blank = vec![0; volume.voxels().len()];
        let entries = ENTRIES as usize;
        let layers = Palette::ALL.len();
        let blank_table = |rows| {
            Array::layers([entries, rows, layers], &vec![[f32::NAN; 4]; entries * rows * layers])
        };
        let transfers = Palette::ALL.map(|palette| palette.transfer().texels().to_vec()).concat();
        let device = Self {
            gpu,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            size,
            original: Array::volume(size, volume.voxels())?,
            copies: [Array::volume(size, &blank)?, Array::volume(size, &blank)?],
            transfers: Array::layers([Transfer::TEXELS, 1, layers], &transfers)?,
            integrals: blank_table(1)?,
            means: blank_table(entries)?,
        };
        device.preintegrate()?;
        Ok(device)
    }

    fn preintegrate(&self) -> Result<()> {
        let layers = Palette::ALL.len() as u32;
        let transfers = Texture::new(&self.transfers, smooth())?;
        let config = LaunchConfig::new((1, 1, layers), ENTRIES);
        let arguments = (&transfers, &mut Surface::new(&self.integrals)?);
        self.gpu.kernel(preintegration::integrate)?.run(config, &self.stream, arguments)?;

        let integrals = Texture::new(&self.integrals, exact())?;
        let config = LaunchConfig::new((1, ENTRIES, layers), ENTRIES);
        let arguments = (&transfers, &integrals, &mut Surface::new(&self.means)?);
        Ok(self.gpu.kernel(preintegration::average)?.run(config, &self.stream, arguments)?)
    }

    /// The array that holds the volume after this many passes, until two more have run.
    pub(crate) fn after(&self, passes: usize) -> &Voxels {
        if passes == 0 { &self.original } else { &self.copies[passes % 2] }
    }

    pub(crate) fn set_weights(&self, weights: &Weights) -> Result<()> {
        self.gpu.set_constant(kernels::WEIGHTS, weights)
    }

    /// Runs one pass. The first is number 0.
    pub(crate) fn filter(&self, pass: usize) -> Result<()> {
        let [x, y, z] = [0, 1, 2].map(|axis| (self.size[axis] as u32).div_ceil(FILTER_BLOCK[axis]));
        let config = LaunchConfig::new((x, y, z), <(u32, u32, u32)>::from(FILTER_BLOCK));
        let source = Texture::new(self.after(pass), exact())?;
        let mut target = Surface::new(self.after(pass + 1))?;
        Ok(self.gpu.kernel(kernels::filter)?.run(config, &self.stream, (&source, &mut target))?)
    }

    /// Draws the volume that the last pass left.
    pub(crate) fn draw(
        &self,
        settings: &Settings,
        scene: Scene,
        pixels: impl Arg<ViewMut<[u8; 4]>>,
        size: [usize; 2],
    ) -> Result<()> {
        let left = Texture::new(self.after(settings.passes_on_the_left()), smooth())?;
        let right = Texture::new(self.after(settings.passes), smooth())?;
        let (march, colours) = if settings.is_preintegrated {
            (self.gpu.kernel(kernels::march_preintegrated)?, &self.means)
        } else {
            (self.gpu.kernel(kernels::march_plain)?, &self.transfers)
        };
        let colours = Texture::new(colours, smooth())?;
        let layer = settings.controls.palette as u32;
        let arguments =
            (Halves::args(&left, &right), &colours, layer, scene, ViewMut2d::args(pixels, size));
        Ok(march.run(LaunchConfig::covering_2d(size, TILE), &self.stream, arguments)?)
    }
}

fn smooth() -> Sampler {
    Sampler::normalized(Filter::Linear, Edge::Clamp)
}

fn exact() -> Sampler {
    Sampler::in_texels(Filter::Nearest, Edge::Clamp)
}
