//! The arrays, the textures and the launches.

use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use kernels::tuned;
use ray_marching::{Scene, TILE};
use simt::{View3d, ViewMut, ViewMut2d, texture};
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};
use simt_host::{Arg, Timer};
use viewer::{Camera, Input};
use volume_trial::{Controls, Palette, Transfer, Volume};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Method {
    /// Samples every step
    Plain,
    /// Leaps over empty space
    Tuned,
}

/// The settings of one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    pub(crate) camera: Camera,
    pub(crate) controls: Controls,
    pub(crate) filter: Filter,
    pub(crate) method: Method,
}

impl Shot {
    pub(crate) fn steer(&mut self, input: Input) {
        match input {
            Input::Key('f') if self.filter == Filter::Linear => self.filter = Filter::Nearest,
            Input::Key('f') => self.filter = Filter::Linear,
            Input::Key('t') if self.method == Method::Tuned => self.method = Method::Plain,
            Input::Key('t') => self.method = Method::Tuned,
            Input::Key('+' | '=') => self.controls.press('D'),
            Input::Key('-') => self.controls.press('d'),
            Input::Key(key) => self.controls.press(key),
            other => self.camera.steer(other),
        }
    }

    pub(crate) fn scene(&self, volume: &Volume, size: [usize; 2]) -> Scene {
        let Camera { yaw, pitch, distance } = self.camera;
        self.controls.scene(volume, [yaw, pitch, distance], size)
    }
}

/// One volume on the device.
pub(crate) struct Renderer<'a> {
    gpu: &'a Gpu,
    volume: &'a Volume,
    voxels: Array<u8, texture::Volume>,
    /// For the tuned kernel. They hold for one length of step.
    peaks: Array<u8, texture::Volume>,
    /// The transfer function of each palette.
    palettes: Vec<Array<[f32; 4]>>,
    stream: Stream,
}

impl<'a> Renderer<'a> {
    pub(crate) fn new(gpu: &'a Gpu, volume: &'a Volume, controls: &Controls) -> Result<Self> {
        let size = volume.size();
        let voxels = Array::volume(size, volume.voxels())?;
        let upload =
            |palette: Palette| Array::flat([Transfer::TEXELS, 1], palette.transfer().texels());
        let palettes = Palette::ALL.into_iter().map(upload).collect::<Result<_, _>>()?;
        let stream = Stream::new(StreamFlags::DEFAULT, None)?;

        let bricks @ [x, y, z] = tuned::brick_grid(size);
        let peaks = Array::volume(bricks, &vec![0; x * y * z])?;
        let reach = tuned::reach(&controls.scene(volume, [0.0; 3], [1, 1]), size);
        let levels = DeviceBuffer::from_slice(volume.voxels())?;
        gpu.kernel(tuned::find_peaks)?.run(
            LaunchConfig::new((x as u32, y as u32, z as u32), tuned::PEAK_THREADS),
            &stream,
            (View3d::args(&levels, size), reach, &mut Surface::new(&peaks)?),
        )?;
        Ok(Self { gpu, volume, voxels, peaks, palettes, stream })
    }

    /// What `find_peaks` wrote, brick by brick.
    pub(crate) fn peaks(&self) -> Result<Vec<u8>> {
        Ok(self.peaks.to_vec()?)
    }

    /// Draws a picture of `size` in `pixels`, `runs` times over, and gives the kernel's median time.
    pub(crate) fn draw(
        &self,
        shot: &Shot,
        pixels: impl Arg<ViewMut<[u8; 4]>>,
        size: [usize; 2],
        runs: usize,
    ) -> Result<Duration> {
        let palette = shot.controls.palette;
        let colours = &self.palettes[palette as usize];
        let colours = Texture::new(colours, Sampler::normalized(Filter::Linear, Edge::Clamp))?;
        let voxels = Texture::new(&self.voxels, Sampler::normalized(shot.filter, Edge::Clamp))?;
        let peaks = Texture::new(&self.peaks, Sampler::normalized(Filter::Nearest, Edge::Clamp))?;

        let march = self.gpu.kernel(kernels::march)?;
        let march_in_leaps = self.gpu.kernel(tuned::march_in_leaps)?;
        let config = LaunchConfig::covering_2d(size, TILE);
        let scene = shot.scene(self.volume, size);
        let clear_until = palette.transfer().clear_until();
        let stream = &self.stream;
        let mut timer = Timer::new(stream);
        simt_host::scope(|scope| {
            let pixels = scope.lend(pixels);
            for _ in 0..runs {
                let pixels = ViewMut2d::args(pixels, size);
                timer.time(|| match shot.method {
                    Method::Plain => {
                        scope.launch(&march, config, stream, (&voxels, &colours, scene, pixels))
                    }
                    Method::Tuned => {
                        let arguments = (&voxels, &peaks, &colours, clear_until, scene, pixels);
                        scope.launch(&march_in_leaps, config, stream, arguments)
                    }
                })?;
            }
            Ok(())
        })?;
        Ok(timer.median()?)
    }
}
